//! What makes two positions the same, and a hash of it.

use crate::{Position, Side};

/// The finaliser of SplitMix64: a bijection in which every bit affects every other.
#[inline]
pub(crate) const fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Position {
    /// A 64-bit hash of what the repetition rule compares: the pieces, the hands, the side to
    /// move and what the options remember. The quiet counter and the rules are left out.
    ///
    /// It is the same on every platform. Positions that remember nothing never collide.
    #[inline]
    pub fn key(&self) -> u64 {
        let key = mix(self.arrangement());
        if !(self.rules.remembers_lines() | self.rules.no_swing) {
            return key;
        }
        key ^ self.memory_words().into_iter().fold(0, |hash, word| mix(hash ^ word))
    }

    /// The pieces, hands and side to move, exactly, in the low 59 bits.
    #[inline(always)]
    pub(crate) fn arrangement(&self) -> u64 {
        u64::from(self.us.pieces.bits())
            | u64::from(self.them.pieces.bits()) << 25
            | u64::from(self.us.hand) << 50
            | u64::from(self.them.hand) << 54
            | (self.side as u64) << 58
    }

    /// Both memories, exactly. All words are zero if nothing is remembered.
    pub(crate) fn memory_words(&self) -> [u64; 6] {
        let [[a, b, c], [d, e, f]] = Side::BOTH.map(|side| {
            let memory = self.memory(side);
            let bars = memory.bars().fold(0, |bars: u128, (line, piece)| {
                bars | (piece as u128 + 1) << (5 * line.index())
            });
            let rest = u64::from(memory.lines.closed.0) << 16 | u64::from(memory.swing.0);
            [rest, bars as u64, (bars >> 64) as u64]
        });
        [a, b, c, d, e, f]
    }
}
