//! Random moves, uniform at each step.

use crate::board::Edges;
use crate::kernel::State;
use crate::speed::{nth_bit, out_of_line};
use crate::{Move, PointSet, Position, Rules, Step, StepSets, Turn};

/// Makes uniform choices from the caller's random words.
pub(crate) struct Picker<R, S> {
    pub random: R,
    /// Keeps only the `n`th lowest bit of a word. Some processors have an instruction for it.
    pub nth_bit: S,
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

    /// A legal placement or shift as `(from, to)`, at the start of a turn.
    #[inline(always)]
    fn first_step(&mut self, state: &State, rules: Rules) -> Option<(PointSet, PointSet)> {
        let steps = state.legal_steps(rules);
        if state.may_have_bars(rules) {
            let mut steps = out_of_line(&steps).first_steps();
            let n = self.below(steps.clone().count() as u32);
            return steps.nth(n as usize);
        }
        let (StepSets { placements, flyers, empty, .. }, slides) = (steps, steps.edges());
        if !flyers.is_empty() && !empty.is_empty() {
            // The hand, if it holds a piece, is one more origin after the last flyer.
            let n = self.below(flyers.len() as u32 + u32::from(!placements.is_empty()));
            let from = self.nth_point(flyers, n);
            return Some((from, self.one_of(if from.is_empty() { placements } else { empty })));
        }
        let count = slides.len() + placements.len() as u32;
        if count == 0 {
            return None;
        }
        let n = self.below(count);
        if !placements.is_empty() && n >= slides.len() {
            return Some((PointSet::EMPTY, self.nth_point(placements, n - slides.len())));
        }
        let ends = Edges((self.nth_bit)(slides.0, n)).take_first();
        Some((ends - empty, ends & empty))
    }

    /// Plays one whole turn in `state`, and gives its move.
    #[inline(always)]
    pub fn play_turn(&mut self, state: &mut State, rules: Rules) -> Option<Move> {
        if state.is_decided(rules) {
            return None;
        }
        if !state.forced_turns(rules).is_empty() {
            let piece = self.one_of(state.legal_steps(rules).captures);
            state.remove_or_pass(rules, piece);
            return Some(Move::PASS.with_captures(piece));
        }
        let ((from, to), mut taken) = (self.first_step(state, rules)?, PointSet::EMPTY);
        state.place_or_shift(rules, from, to);
        while state.is_mid_turn() {
            let piece = self.one_of(state.capturable(rules));
            state.capture(rules, piece);
            taken |= piece;
        }
        Some(Move::from_sets(from, to, taken))
    }
}

impl Position {
    /// A legal move, chosen uniformly at each step: first the placement or shift, then each
    /// capture. It is `None` once the game is over.
    ///
    /// `random` supplies 32 random bits at each call, as in `|| rng.next_u32()`. The same words
    /// give the same move on every platform.
    pub fn random_move(&self, random: impl FnMut() -> u32) -> Option<Move> {
        Picker { random, nth_bit }.play_turn(&mut { self.state }, self.rules)
    }
}

impl Turn {
    /// One of the legal steps, chosen uniformly, or `None` once the game is over. `random` is as
    /// for [`Position::random_move`].
    #[inline(always)]
    pub fn random_step(&self, random: impl FnMut() -> u32) -> Option<Step> {
        let mut picker = Picker { random, nth_bit };
        if self.awaits_capture() {
            return picker.one_of(self.capturable()).first().map(Step::Capture);
        }
        let first_step = picker.first_step(&self.position.state, self.position.rules);
        let Some((from, to)) = first_step else {
            return self.position.must_pass().then_some(Step::Pass);
        };
        Some(Step::from_sets(from, to))
    }
}

/// How one random game went.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playout {
    /// How it ended, or `None` if it [stalled](Position::is_stalled) and was given up.
    pub outcome: Option<crate::Outcome>,
    /// How many moves were played.
    pub turns: u32,
}
