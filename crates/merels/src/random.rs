//! Random moves, uniform at each step.

use crate::movegen::Arrivals;
use crate::shape::Edges;
use crate::{Move, PointSet, Position, Step, Turn};

/// Makes uniform choices from the caller's random words.
pub(crate) struct Picker<R, S> {
    pub random: R,
    /// Keeps only the `n`th lowest bit of a word. Some processors have an instruction for it.
    pub nth_bit: S,
}

/// For each `n` and byte, where the byte's `n`th lowest bit is.
static NTH_IN_BYTE: [[u8; 256]; 8] = {
    let (mut table, mut byte) = ([[0; 256]; 8], 0);
    while byte < 256 {
        let (mut rest, mut n) = (byte as u8, 0);
        while rest != 0 {
            table[n][byte] = rest.trailing_zeros() as u8;
            (rest, n) = (rest & (rest - 1), n + 1);
        }
        byte += 1;
    }
    table
};

/// The portable way to keep only the `n`th lowest bit of `word`, or none if it has just `n`.
/// It has no loop, since one of random length is mispredicted every time.
#[inline(always)]
pub(crate) fn nth_bit(word: u64, n: u32) -> u64 {
    const BYTES: u64 = u64::MAX / 0xff;
    let pairs = word - (word >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    // Each byte of this counts the bits up to its own end.
    let counts = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
    let passed = ((u64::from(n | 0x80) * BYTES) - counts) >> 7 & BYTES;
    let shift = (passed.wrapping_mul(BYTES) >> 56) as u32 * 8;
    let within = n.wrapping_sub((counts << 8).wrapping_shr(shift) as u32) % 8;
    let bit = NTH_IN_BYTE[within as usize][usize::from(word.wrapping_shr(shift) as u8)];
    1_u64.unbounded_shl(shift + u32::from(bit))
}

impl<R: FnMut() -> u32, S: Fn(u64, u32) -> u64> Picker<R, S> {
    /// A number below `count`. With at most 650 choices, the bias is below one in six million.
    #[inline(always)]
    fn below(&mut self, count: u32) -> u32 {
        ((u64::from((self.random)()) * u64::from(count)) >> 32) as u32
    }

    #[inline(always)]
    fn nth_point(&self, set: PointSet, n: u32) -> PointSet {
        PointSet((self.nth_bit)(set.0.into(), n) as u32)
    }

    #[inline(always)]
    fn one_of(&mut self, set: PointSet) -> PointSet {
        let n = self.below(set.len() as u32);
        self.nth_point(set, n)
    }

    /// A placement or shift as `(from, to)`, or `None` if the side to move has none.
    #[inline(always)]
    pub fn arrival(&mut self, position: &Position) -> Option<(PointSet, PointSet)> {
        if position.may_have_bars() {
            let mut arrivals = position.detached().unbarred_arrivals();
            let n = self.below(arrivals.clone().count() as u32);
            return arrivals.nth(n as usize);
        }
        let Arrivals { targets, slides, flyers, empty, .. } = position.arrivals();
        if !flyers.is_empty() && !empty.is_empty() {
            // The hand, if it holds a piece, is one more origin after the last flyer.
            let n = self.below(flyers.len() as u32 + u32::from(!targets.is_empty()));
            return Some((self.nth_point(flyers, n), self.one_of(empty)));
        }
        let count = slides.len() + targets.len() as u32;
        if count == 0 {
            return None;
        }
        let n = self.below(count);
        if !targets.is_empty() && n >= slides.len() {
            return Some((PointSet::EMPTY, self.nth_point(targets, n - slides.len())));
        }
        let ends = Edges((self.nth_bit)(slides.0, n)).take_first();
        Some((ends - empty, ends & empty))
    }

    /// The pieces that a placement or shift goes on to capture.
    #[inline(always)]
    pub fn captures(&mut self, position: &Position, from: PointSet, to: PointSet) -> PointSet {
        let earned = position.captures_earned(from, to);
        if earned == 0 {
            return PointSet::EMPTY;
        }
        let prey = position.first_prey(earned);
        if prey.is_empty() {
            return prey;
        }
        let first = self.one_of(prey);
        let prey = position.second_prey(earned, first);
        if prey.is_empty() { first } else { first | self.one_of(prey) }
    }
}

impl Position {
    /// A legal move, chosen uniformly at each step: first the placement or shift, then each
    /// capture. It is `None` once the game is over.
    ///
    /// `random` supplies 32 random bits at each call, as in `|| rng.next_u32()`. The same words
    /// give the same move on every platform.
    pub fn random_move(&self, random: impl FnMut() -> u32) -> Option<Move> {
        if self.is_decided() {
            return None;
        }
        let mut picker = Picker { random, nth_bit };
        let (from, to) = picker.arrival(self)?;
        Some(Move::from_sets(from, to, picker.captures(self, from, to)))
    }
}

impl Turn {
    /// One of the legal steps, chosen uniformly, or `None` once the game is over. `random` is as
    /// for [`Position::random_move`].
    #[inline(always)]
    pub fn random_step(&self, random: impl FnMut() -> u32) -> Option<Step> {
        let mut picker = Picker { random, nth_bit };
        if self.partial_move().is_some() {
            return picker.one_of(self.capturable()).first().map(Step::Capture);
        }
        let (from, to) =
            picker.arrival(self.position()).filter(|_| !self.position().is_decided())?;
        Some(Move::from_sets(from, to, PointSet::EMPTY).first_step())
    }
}
