//! Structs that begin with their size, and so can grow without breaking a compiled caller.

use std::mem::MaybeUninit;
use std::ptr::NonNull;

use crate::MERELS_BAD_ARGUMENT;
use crate::ffi::checked;
use crate::status::{Failure, Result};

/// A caller's struct that begins with its size, to fill.
macro_rules! sized_out {
    ($out:ident) => {
        // SAFETY: by the contract it is NULL, or has its size set and is that many bytes long.
        unsafe { $crate::sized::SizedOut::new($out, stringify!($out)) }?
    };
}

/// A copy of a caller's struct that begins with its size.
macro_rules! sized_in {
    ($input:ident) => {
        // SAFETY: by the contract it is NULL, or is as long as its size says and is filled in.
        unsafe { $crate::sized::read_sized($input, stringify!($input)) }?
    };
}

/// A larger size is more likely one that was never set.
const LARGEST_SIZE: usize = 4096;

/// A `#[repr(C)]` struct whose first field is `size: u32`, and which has only numbers in it. A
/// field that is added goes past the old size, and must mean "as before" when it is zero.
pub(crate) trait Growable: Copy {
    /// Its size in the first release that had it.
    const FIRST_SIZE: usize;
}

macro_rules! first_sizes {
    ($($type:ident: $size:literal,)+) => {
        $(impl Growable for crate::$type {
            const FIRST_SIZE: usize = $size;
        }

        const _: () = assert!(size_of::<crate::$type>() >= $size);)+
    };
}

first_sizes! {
    merels_preset: 164,
    merels_option: 340,
    merels_position_info: 64,
    merels_game_info: 40,
    merels_view: 128,
    merels_event: 224,
    merels_title: 96,
    merels_standing: 64,
    merels_match: 24,
    merels_awards: 40,
    merels_hint: 40,
}

/// A caller's struct, which may be older or newer than ours.
pub(crate) struct SizedOut<T> {
    start: NonNull<T>,
    size: u32,
}

impl<T: Growable> SizedOut<T> {
    pub unsafe fn new(pointer: *const T, name: &str) -> Result<SizedOut<T>> {
        let start = checked(pointer, name)?;
        // SAFETY: it is not NULL and is aligned, and the caller promises that `size` is set.
        let size = unsafe { start.cast::<u32>().read() };
        if !(T::FIRST_SIZE..=LARGEST_SIZE).contains(&(size as usize)) {
            let message = format!("{name}->size is {size}: set it to sizeof *{name}");
            return Err(Failure::new(MERELS_BAD_ARGUMENT, "bad_size", message));
        }
        Ok(SizedOut { start, size })
    }

    /// How many bytes both versions of the struct have.
    fn shared_size(&self) -> usize {
        size_of::<T>().min(self.size as usize)
    }

    /// `value` is given the caller's own size, to keep.
    pub fn set(self, value: impl FnOnce(u32) -> T) -> Result<()> {
        let value = value(self.size);
        // SAFETY: both have `shared_size` bytes, and the caller of `new` promised that its are writable.
        unsafe {
            self.start.cast::<u8>().copy_from(NonNull::from(&value).cast(), self.shared_size())
        };
        Ok(())
    }
}

/// A copy of a caller's struct, with zeros for the fields that it is too old to have.
pub(crate) unsafe fn read_sized<T: Growable>(input: *const T, name: &str) -> Result<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: the caller promises as many readable bytes as `size` says, no more than both have
    // are copied, and any bytes are a `T`.
    unsafe {
        let input = SizedOut::new(input, name)?;
        value.as_mut_ptr().cast::<u8>().copy_from(input.start.as_ptr().cast(), input.shared_size());
        Ok(value.assume_init())
    }
}
