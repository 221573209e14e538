//! How many captures a move earns, and which pieces they may take.

use crate::position::FEWEST_PIECES;
use crate::{PointSet, Position, Protection, Side};

impl Position {
    /// The pieces of `side` that a mill could take now, as `protection` has it.
    #[inline]
    pub fn unprotected(&self, side: Side) -> PointSet {
        self.unprotected_among(self.pieces(side))
    }

    #[inline(always)]
    pub(crate) fn unprotected_among(&self, pieces: PointSet) -> PointSet {
        if self.rules.protection == Protection::None {
            return pieces;
        }
        let loose = pieces - self.rules.board.shape().closers(pieces);
        let all_exposed = loose.is_empty() & (self.rules.protection == Protection::UnlessAll);
        if all_exposed { pieces } else { loose }
    }

    /// How many captures a placement (`from` is empty) or shift earns, be there prey or not.
    #[inline(always)]
    pub(crate) fn captures_earned(&self, from: PointSet, to: PointSet) -> u8 {
        let (board, pieces, to) = (self.rules.board, self.us.pieces ^ (from | to), to.only());
        if !board.has_mill_at(pieces, to) {
            return 0;
        }
        let lines = match self.rules.different_mills {
            true => self.detached().new_mills(pieces, to).len() as u8,
            false if self.rules.max_captures == 1 => return 1,
            false => board.count_mills_at(pieces, to),
        };
        lines.min(self.rules.max_captures)
    }

    /// What the first of `earned` captures may take.
    #[inline(always)]
    pub(crate) fn first_prey(&self, earned: u8) -> PointSet {
        if earned == 0 { PointSet::EMPTY } else { self.unprotected_among(self.them.pieces) }
    }

    /// What may be taken after `first`. Protection is judged afresh, and a won game stops.
    #[inline(always)]
    pub(crate) fn second_prey(&self, earned: u8, first: PointSet) -> PointSet {
        if earned < 2 || self.them.total == FEWEST_PIECES {
            return PointSet::EMPTY;
        }
        self.unprotected_among(self.them.pieces ^ first)
    }

    /// The different sets of pieces that `earned` captures can take.
    #[inline(always)]
    pub(crate) fn capture_choices(&self, earned: u8) -> CaptureChoices {
        CaptureChoices { earned, firsts: self.first_prey(earned), ..CaptureChoices::default() }
    }
}

/// Walks through the ways to finish a move that has closed a mill.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CaptureChoices {
    earned: u8,
    firsts: PointSet,
    first: PointSet,
    seconds: PointSet,
}

impl CaptureChoices {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.firsts | self.seconds).is_empty()
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position) -> Option<PointSet> {
        if self.is_empty() {
            return None;
        }
        if self.earned < 2 {
            return Some(self.firsts.take_first());
        }
        let mut copy = *self;
        let next = copy.next_of_two(&position.detached());
        *self = copy;
        next
    }

    #[inline(never)]
    fn next_of_two(&mut self, position: &Position) -> Option<PointSet> {
        let could_be_first = position.first_prey(self.earned);
        while !self.is_empty() {
            if self.seconds.is_empty() {
                self.first = self.firsts.take_first();
                self.seconds = position.second_prey(self.earned, self.first);
                if self.seconds.is_empty() {
                    return Some(self.first);
                }
            }
            let second = self.seconds.take_first();
            let given_in_other_order = second.is_subset(could_be_first - self.firsts)
                && self.first.is_subset(position.second_prey(self.earned, second));
            if !given_in_other_order {
                return Some(self.first | second);
            }
        }
        None
    }
}
