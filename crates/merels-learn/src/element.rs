//! The types that arrays are made of.

use std::hint::select_unpredictable;

/// What observations are made of: `f32` from 0 to 1, or `u8` with the counts themselves.
pub trait Element: Sealed + Default + Send {
    /// The element for a `count` that can be `most` at most.
    fn count(count: u8, most: u8) -> Self;
}

impl Element for f32 {
    #[inline]
    fn count(count: u8, most: u8) -> f32 {
        f32::from(count) / f32::from(most)
    }
}

impl Element for u8 {
    #[inline]
    fn count(count: u8, _: u8) -> u8 {
        count
    }
}

/// It is not exported, which seals [`Element`].
pub trait Sealed: Copy + 'static {}

impl Sealed for f32 {}
impl Sealed for u8 {}

/// Writes `value` for each of `cells` whose bit is in `set`, and zero for the others.
#[inline(always)]
pub(crate) fn expand<T: Copy + Default>(set: u32, value: T, cells: &[u32], out: &mut [T]) {
    for (out, cell) in out.iter_mut().zip(cells) {
        *out = select_unpredictable(set & cell != 0, value, T::default());
    }
}
