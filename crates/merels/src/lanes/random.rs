//! Random steps: from the same random words, the same as [`Turn::random_step`](crate::Turn).

use core::hint::select_unpredictable as select;

use super::layout::in_lanes;
use super::steps::{Lane, LaneRules, LaneStep, LegalSteps, PIECES, hand, when};
use crate::board::Edges;

in_lanes! {
    /// A random step, half chosen.
    pub struct Choice, in Choices {
        /// The piece that flies, if one does.
        flyer,
        /// The first four of eight bytes with a bit for each candidate: three of slides round the
        /// squares, two of slides across them, and three of points.
        low,
        /// The last four.
        high,
        /// The random word that chooses among them.
        random,
    }
}

impl LegalSteps {
    /// Whether a random step takes two random words, for an origin and then a destination.
    #[inline(always)]
    pub fn takes_two_words(&self) -> bool {
        !self.flyers.is_empty()
    }
}

impl LaneRules {
    /// Chooses the piece that flies, if any may, and lists the candidates that are left.
    #[inline(always)]
    pub fn candidates(&self, lane: Lane, [first, second]: [u32; 2]) -> Choice {
        let steps = self.legal_steps(lane);
        let (flies, LegalSteps { round, inwards, .. }) = (steps.takes_two_words(), steps);
        // Each of the three pieces is an origin, but two in the hand are only one.
        let first_share = select(hand(lane.us) == 2, u32::MAX / 2, u32::MAX / 3);
        let mut flyers = steps.flyers.0;
        flyers &= flyers.wrapping_add(when(first > first_share));
        flyers &= flyers.wrapping_add(when(first > u32::MAX / 3 * 2));
        let points = select(flies, steps.empty.0, steps.points.0);
        Choice {
            flyer: flyers & flyers.wrapping_neg(),
            low: round | inwards << 24,
            high: inwards >> 8 | points << 8,
            random: select(flies, second, first),
        }
    }
}

in_lanes! {
    /// The half of a [`Choice`] that has the chosen candidate, with its bits counted.
    pub struct Search, in Searches {
        /// The piece that flies, if one does.
        flyer,
        /// Ones if it is the high half.
        is_high,
        /// How many of its candidates come before the chosen one.
        rank,
        /// The candidates.
        ones,
        /// How many there are in each two bits.
        twos,
        /// In each four.
        fours,
        /// In each eight.
        eights,
    }
}

impl Choice {
    /// Counts the candidates, and draws the rank of one.
    #[inline(always)]
    pub fn counted(self) -> Search {
        let ((low, in_low), (high, in_high)) = (count(self.low), count(self.high));
        let rank = ((u64::from(self.random) * u64::from(in_low + in_high)) >> 32) as u32;
        let is_high = rank as i32 >= in_low as i32;
        let of = |stage: usize| select(is_high, high[stage], low[stage]);
        let (ones, twos, fours, eights) = (of(0), of(1), of(2), of(3));
        let (flyer, is_high) = (self.flyer, when(is_high));
        Search { flyer, is_high, rank: rank - (in_low & is_high), ones, twos, fours, eights }
    }
}

impl Search {
    /// Finds the candidate by a binary search down the counts, and gives its step in `lane`.
    #[inline(always)]
    pub fn step(self, lane: Lane) -> LaneStep {
        let Search { flyer, is_high, mut rank, ones, twos, fours, eights } = self;
        let (sixteens, mut at) = (eights + (eights >> 8), 0);
        for (counts, width) in [(sixteens, 16), (eights, 8), (fours, 4), (twos, 2), (ones, 1)] {
            let lower = counts.wrapping_shr(at) & ((1 << width.min(8)) - 1);
            let goes_up = when(rank as i32 >= lower as i32);
            (rank, at) = (rank - (lower & goes_up), at | width & goes_up);
        }
        let bit = ones & 1_u32.wrapping_shl(at);
        let (low, high) = (bit & !is_high, bit & is_high);
        let ends = Edges::new(low & PIECES, low >> 24 | (high & 0xff) << 8).ends().0;
        LaneStep { from: flyer | ends & lane.us, to: high >> 8 | ends & !lane.us }
    }
}

/// The bits of `word` in each one, two, four and eight of its places, and in all.
#[inline(always)]
fn count(word: u32) -> ([u32; 4], u32) {
    let twos = word - (word >> 1 & 0x5555_5555);
    let fours = (twos & 0x3333_3333) + (twos >> 2 & 0x3333_3333);
    let eights = (fours + (fours >> 4)) & 0x0f0f_0f0f;
    let sixteens = eights + (eights >> 8);
    ([word, twos, fours, eights], (sixteens + (sixteens >> 16)) & 0xff)
}
