//! Taking memory so that a lack of it is an error, where Rust would abort the process.
//!
//! A list can grow fallibly, but a box or a game's history cannot. For those, we first see that
//! there is room, and then take only a little before we look again.

use std::fmt;
use std::hint::black_box;
use std::marker::PhantomData;
use std::mem::needs_drop;

use serde::de::{Deserialize, Deserializer, Error as _, SeqAccess, Visitor};

use crate::Error;

/// What must stay free for small things, and for reporting the error.
const SPARE: usize = 4 << 20;
/// How many small things may be made between two looks.
const BETWEEN_LOOKS: usize = 32;
/// A list of fewer bytes is a small thing.
const SMALL: usize = SPARE / BETWEEN_LOOKS / 8;
/// A system that overcommits may refuse one huge request, though it would never be used.
const LARGEST_REQUEST: usize = 1 << 28;

/// Fails unless `bytes` could be taken now, with some to spare.
pub fn check_room(bytes: usize) -> Result<(), Error> {
    let (mut left, mut held) = (bytes.saturating_add(SPARE), Vec::new());
    while left > 0 {
        let (mut piece, size) = (Vec::<u8>::new(), left.min(LARGEST_REQUEST));
        held.try_reserve(1).and(piece.try_reserve_exact(size)).map_err(|_| Error::OutOfMemory)?;
        // The optimiser would remove an allocation that nothing uses.
        held.push(black_box(piece));
        left -= size;
    }
    Ok(())
}

/// For a loop that makes a small thing each time round, and has made `count`.
#[inline]
pub fn check_now_and_then(count: usize) -> Result<(), Error> {
    if count % BETWEEN_LOOKS == BETWEEN_LOOKS - 1 { check_room(0) } else { Ok(()) }
}

/// Makes room for `more` items.
#[inline]
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
    #[cold]
    fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
        list.try_reserve(more).map_err(|_| Error::OutOfMemory)?;
        if list.capacity() * size_of::<T>() < SMALL { Ok(()) } else { check_room(0) }
    }
    if list.capacity() - list.len() < more { grow(list, more) } else { Ok(()) }
}

/// Adds an item, which may own a little memory itself.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    if needs_drop::<T>() {
        check_now_and_then(list.len())?;
    }
    reserve(list, 1)?;
    list.push(item);
    Ok(())
}

/// The items as a list.
pub fn collect<T>(mut items: impl Iterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    reserve(&mut list, items.size_hint().0)?;
    items.try_for_each(|item| push(&mut list, item))?;
    Ok(list)
}

/// A list of `count` copies of `item`.
pub fn repeat<T: Copy>(item: T, count: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    reserve(&mut list, count)?;
    list.resize(count, item);
    Ok(list)
}

/// Reads a stored list.
pub(crate) fn deserialize_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a sequence")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                push(&mut list, item).map_err(A::Error::custom)?;
            }
            Ok(list)
        }
    }

    deserializer.deserialize_seq(List(PhantomData))
}
