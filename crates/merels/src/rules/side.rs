//! The two sides, and pairs of values indexed by them.

use core::ops::{Index, IndexMut, Not};

use crate::syntax::named_enum;

named_enum! {
    /// White or Black. `!side` is the opponent.
    pub enum Side as "side" {
        /// Starts, unless the game is set up otherwise.
        White = "white",
        /// The other side.
        Black = "black",
    }
}

impl Side {
    /// White, then Black.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

/// One value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct BySide<T> {
    /// White's value.
    pub white: T,
    /// Black's value.
    pub black: T,
}

impl<T> BySide<T> {
    /// Asks `value_of` for White's value and then for Black's.
    #[inline]
    pub fn from_fn(mut value_of: impl FnMut(Side) -> T) -> Self {
        BySide { white: value_of(Side::White), black: value_of(Side::Black) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
        }
    }
}
