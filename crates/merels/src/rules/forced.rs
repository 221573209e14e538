//! Forced turns: the passes and removals that come before anything else.

use core::fmt;

use crate::syntax::named_enum;

named_enum! {
    /// Why a side removes a piece.
    #[non_exhaustive]
    pub enum RemovalCause as "cause of a removal" {
        /// It closed three lines at once, under `max_captures=3`.
        ThirdLine = "third_line",
        /// The mills have been counted, under `placing_mill=count`.
        CountedMills = "counted_mills",
        /// That count found no mill, so the piece is one of its own.
        NoMills = "no_mills",
        /// No point is empty.
        BoardFull = "board_full",
        /// It cannot move, and takes an enemy piece next to one of its own.
        Blocked = "blocked",
    }
}

/// A turn in which a side may neither place nor shift. Its text is `pass` or `remove:CAUSE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ForcedTurn {
    /// It does nothing.
    Pass,
    /// It removes a piece, or passes if there is none to take.
    Removal(RemovalCause),
}

/// What each side owes: the forced turns ahead, from that of the side to move. Sides alternate,
/// so one that has two turns running has the other's pass between them.
///
/// It is an iterator that is cheap to copy. It holds up to 28 turns, whose removals share a cause.
///
/// ```
/// use merels::{ForcedTurn::*, Game, RemovalCause::ThirdLine};
///
/// let game: Game = "da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2".parse()?;
/// assert!(game.position().forced_turns().eq([Pass, Removal(ThirdLine)]));
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ForcedTurns(pub(crate) u32);

/// The cause is in the lowest bits. Above it is a bit for each turn, set for a removal, and then
/// a one that ends the list. No turns at all are zero.
const CAUSE_BITS: u32 = 3;

impl ForcedTurns {
    /// None.
    pub const NONE: ForcedTurns = ForcedTurns(0);

    /// The most that it holds. Play needs 27, when each side has seven mills to be paid for.
    pub const CAPACITY: usize = (u32::BITS - CAUSE_BITS - 1) as usize;

    /// These turns and then `turn`, or `None` if it is full or has removals of another cause.
    #[inline]
    pub fn then(self, turn: ForcedTurn) -> Option<ForcedTurns> {
        let (len, mut cause) = (self.len(), self.cause());
        let mut removals = self.removals();
        if let ForcedTurn::Removal(new) = turn {
            cause.replace(new).is_none_or(|old| old == new).then_some(())?;
            removals |= 1 << len;
        }
        (len < Self::CAPACITY).then(|| ForcedTurns::pack(len + 1, removals, cause))
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == ForcedTurns::NONE
    }

    /// Why its removals are due, if it has any.
    #[inline]
    pub fn cause(self) -> Option<RemovalCause> {
        (self.removals() != 0).then(|| RemovalCause::nth((self.0 % (1 << CAUSE_BITS)) as usize))
    }

    /// How many removals the side to move owes, and how many the other side does.
    #[inline]
    #[doc(hidden)]
    pub fn count_removals(self) -> (u8, u8) {
        let count = |turns: u32| (self.removals() & turns).count_ones() as u8;
        (count(0x5555_5555), count(0xaaaa_aaaa))
    }

    /// Adds turns that are known to fit.
    #[inline]
    pub(crate) fn and(self, turns: impl IntoIterator<Item = ForcedTurn>) -> ForcedTurns {
        let all = turns.into_iter().try_fold(self, ForcedTurns::then);
        debug_assert!(all.is_some());
        all.unwrap_or(self)
    }

    #[inline]
    fn removals(self) -> u32 {
        self.0 >> CAUSE_BITS & !(1 << self.len())
    }

    #[inline]
    fn pack(len: usize, removals: u32, cause: Option<RemovalCause>) -> ForcedTurns {
        let cause = cause.filter(|_| removals != 0).map_or(0, |cause| cause as u32);
        ForcedTurns(if len == 0 { 0 } else { (1 << len | removals) << CAUSE_BITS | cause })
    }
}

impl Iterator for ForcedTurns {
    type Item = ForcedTurn;

    #[inline]
    fn next(&mut self) -> Option<ForcedTurn> {
        let (left, removals, cause) = (self.len().checked_sub(1)?, self.removals(), self.cause());
        *self = ForcedTurns::pack(left, removals >> 1, cause);
        Some(cause.filter(|_| removals % 2 == 1).map_or(ForcedTurn::Pass, ForcedTurn::Removal))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = (self.0 >> CAUSE_BITS).checked_ilog2().unwrap_or(0) as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for ForcedTurns {}

impl fmt::Display for ForcedTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ForcedTurn::Pass => f.write_str("pass"),
            ForcedTurn::Removal(cause) => write!(f, "remove:{cause}"),
        }
    }
}

impl fmt::Debug for ForcedTurns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}
