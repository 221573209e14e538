//! What makes two positions the same.

use core::cmp::Ordering;

use super::{LineMemory, State, Swing};
use crate::{BySide, PointSet, Side};

/// All of a state but its quiet counter. Repetition compares it, a key hashes it, and the least
/// one among symmetric positions is the canonical one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    /// From the lowest bit: the mover's pieces, the other side's, their hands, and the side.
    pub arrangement: u64,
    pub swings: BySide<Swing>,
    pub lines: BySide<LineMemory>,
    /// The marks, above the forced turns.
    pub regional: u64,
}

impl State {
    #[inline]
    pub fn identity(&self) -> Identity {
        let arrangement = u64::from(self.us.pieces.0)
            | u64::from(self.them.pieces.0) << PointSet::WIDTH
            | u64::from(self.us.hand) << 50
            | u64::from(self.them.hand) << 54
            | (self.side as u64) << 58;
        let swings = BySide::from_fn(|side| self.player(side).swing);
        let regional = u64::from(self.marks.0) << 32 | u64::from(self.forced.0);
        Identity { arrangement, swings, lines: self.lines, regional }
    }
}

impl Identity {
    /// A hash of the memory, which is zero if nothing is remembered.
    pub fn memory_hash(&self) -> u64 {
        self.memory_words().as_flattened().iter().fold(0, |hash, word| mix(hash ^ word))
    }

    /// Orders by the mover's pieces, then by the rest of the arrangement, and last by all else.
    pub fn compare(&self, other: &Identity) -> Ordering {
        let [ours, theirs] = [self, other].map(|it| it.arrangement.rotate_right(PointSet::WIDTH));
        let rest = |it: &Identity| (it.memory_words(), it.regional);
        ours.cmp(&theirs).then_with(|| rest(self).cmp(&rest(other)))
    }

    fn memory_words(&self) -> [[u64; 3]; 2] {
        Side::BOTH.map(|side| {
            let LineMemory { closed, bars } = self.lines[side];
            let rest = u64::from(closed.0) << 16 | u64::from(self.swings[side].0);
            [rest, bars as u64, (bars >> 64) as u64]
        })
    }
}

/// The finaliser of SplitMix64: a bijection in which every bit affects every other.
pub(crate) const fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
