//! Pointer handling. Each macro checks one argument, and names it if it is bad.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

use crate::status::{Failure, Result};
use crate::{
    MERELS_BAD_UTF8, MERELS_INTERNAL, MERELS_NULL_POINTER, MERELS_OK, MERELS_SHORT_BUFFER,
    merels_status,
};

/// Runs the body of a function, and turns its failure or its panic into a status.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> merels_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => MERELS_OK,
        Ok(Err(failure)) => failure.report(),
        Err(_) => {
            Failure::new(MERELS_INTERNAL, "internal", "merels has a bug: it panicked").report()
        }
    }
}

#[inline]
pub(crate) fn checked<T>(pointer: *const T, name: &str) -> Result<NonNull<T>> {
    #[cold]
    fn refuse(name: &str, is_null: bool) -> Failure {
        let name = name.trim_start_matches("r#");
        match is_null {
            true => Failure::new(MERELS_NULL_POINTER, "null_pointer", format!("{name} is NULL")),
            false => Failure::argument(format!("{name} is not aligned")),
        }
    }
    NonNull::new(pointer.cast_mut())
        .filter(|pointer| pointer.is_aligned())
        .ok_or_else(|| refuse(name, pointer.is_null()))
}

/// A handle, to read.
macro_rules! shared {
    ($handle:ident) => {{
        let pointer = $crate::ffi::checked($handle, stringify!($handle))?;
        // SAFETY: it is not NULL, so by the contract it is a live handle that nothing is changing.
        unsafe { pointer.as_ref() }
    }};
}

/// A handle, to change.
macro_rules! exclusive {
    ($handle:ident) => {{
        let mut pointer = $crate::ffi::checked($handle, stringify!($handle))?;
        // SAFETY: it is not NULL, so by the contract it is a live handle that nothing else is using.
        unsafe { pointer.as_mut() }
    }};
}

/// Frees a handle, unless it is NULL.
macro_rules! free {
    ($handle:ident) => {
        if !$handle.is_null() {
            // SAFETY: by the contract it came from `Out::set_handle`, and is not used again.
            drop(unsafe { Box::from_raw($handle) })
        }
    };
}

/// A string.
macro_rules! text {
    ($text:ident) => {
        // SAFETY: by the contract it is NULL or ends in a NUL, and lasts for the call.
        unsafe { $crate::ffi::text($text, stringify!($text)) }?
    };
}

/// The bytes of a string, which need not all be UTF-8.
macro_rules! text_bytes {
    ($text:ident) => {{
        let start = $crate::ffi::checked($text, stringify!($text))?;
        // SAFETY: it is not NULL, so by the contract it ends in a NUL, and lasts for the call.
        unsafe { std::ffi::CStr::from_ptr(start.as_ptr()) }.to_bytes()
    }};
}

/// A string, or `None` for NULL.
macro_rules! optional_text {
    ($text:ident) => {
        if $text.is_null() { None } else { Some(text!($text)) }
    };
}

/// A stop, or for NULL one that is never raised.
macro_rules! optional_stop {
    ($stop:ident) => {
        if $stop.is_null() { merels_bots::Stop::new() } else { shared!($stop).0.clone() }
    };
}

/// Somewhere to put a result.
macro_rules! out {
    ($out:ident) => {
        // SAFETY: by the contract it is NULL, or can be written for the length of the call.
        unsafe { $crate::ffi::Out::new($out, stringify!($out)) }?
    };
}

/// A caller's array, with its capacity and where to put the length that is needed.
macro_rules! buffer {
    ($buffer:ident, $capacity:ident, $length:ident) => {{
        let length = out!($length);
        // SAFETY: by the contract it is NULL, or has room for `capacity` elements.
        unsafe { $crate::ffi::Buffer::new($buffer, $capacity, length, stringify!($buffer)) }?
    }};
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    let start = checked(text, name)?;
    // SAFETY: it is not NULL, and the caller promises the rest.
    unsafe { CStr::from_ptr(start.as_ptr()) }.to_str().map_err(|error| {
        let message = format!(
            "{} is not UTF-8 at byte {}",
            name.trim_start_matches("r#"),
            error.valid_up_to()
        );
        Failure::new(MERELS_BAD_UTF8, "bad_utf8", message)
    })
}

/// A pointer that is known to be writable. It is never read, so it may be uninitialised.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    #[inline]
    pub unsafe fn new(out: *mut T, name: &str) -> Result<Out<T>> {
        checked(out, name).map(Out)
    }

    /// It cannot fail, but is most often the last thing that a function does.
    #[inline]
    pub fn set(self, value: T) -> Result<()> {
        // SAFETY: `new` checked the pointer, and its caller promised that it is writable.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl<T> Out<*mut T> {
    pub fn set_handle(self, value: T) -> Result<()> {
        self.set(Box::into_raw(Box::new(value)))
    }
}

/// A caller's array. It is written whole, or not at all.
pub(crate) struct Buffer<T> {
    /// `None` if the caller only asks for the length.
    start: Option<NonNull<T>>,
    pub capacity: usize,
    length: Out<usize>,
}

impl<T> Buffer<T> {
    #[inline]
    pub unsafe fn new(
        start: *mut T,
        capacity: usize,
        length: Out<usize>,
        name: &str,
    ) -> Result<Buffer<T>> {
        let start =
            if start.is_null() && capacity == 0 { None } else { Some(checked(start, name)?) };
        Ok(Buffer { start, capacity, length })
    }

    pub fn set_list(self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        let length = items.len();
        self.set(items, length, length)
    }

    /// Writes items that are known to fit, without counting them first.
    #[inline]
    pub fn set_fitting(self, items: impl Iterator<Item = T>) -> Result<()> {
        let written = self.write(items);
        self.length.set(written)
    }

    fn set(self, items: impl Iterator<Item = T>, needed: usize, length: usize) -> Result<()> {
        let (capacity, is_short) = (self.capacity, self.start.is_some() && self.capacity < needed);
        if !is_short {
            self.write(items);
        }
        self.length.set(length)?;
        let message = || format!("the buffer has room for {capacity}, but {needed} are needed");
        if is_short {
            Err(Failure::new(MERELS_SHORT_BUFFER, "short_buffer", message()))
        } else {
            Ok(())
        }
    }

    #[inline]
    fn write(&self, items: impl Iterator<Item = T>) -> usize {
        let (Some(start), mut written) = (self.start, 0) else { return 0 };
        // Not a `for` loop: `for_each` is the quick way through the legal moves.
        items.for_each(|item| {
            assert!(written < self.capacity, "the items were known to fit");
            // SAFETY: `written` is below the capacity that the caller of `new` promised.
            unsafe { start.add(written).write(item) };
            written += 1;
        });
        written
    }
}

impl Buffer<c_char> {
    /// The length leaves out the closing NUL, which the capacity must allow for.
    pub fn set_text(self, text: impl ToString) -> Result<()> {
        let text = text.to_string();
        self.set(text.bytes().chain([0]).map(|byte| byte as c_char), text.len() + 1, text.len())
    }
}

/// One of our own short texts, for a field of a struct.
pub(crate) fn field<const N: usize>(text: &str) -> [c_char; N] {
    assert!(text.len() < N, "a field is too short for \"{text}\"");
    std::array::from_fn(|at| text.as_bytes().get(at).map_or(0, |&byte| byte as c_char))
}
