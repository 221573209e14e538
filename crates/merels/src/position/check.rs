//! Judging and playing one move: each of its steps must be among the legal ones.

use super::family::{Any, Classic, Family, NoLines, NoMemory, Standard};
use crate::kernel::State;
use crate::speed::out_of_line;
use crate::{IllegalMove, Move, PointSet, Position, Rules, Step};

impl Position {
    /// Whether `mv` is legal here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.check(mv).is_ok()
    }

    /// Says why `mv` is illegal here, if it is.
    ///
    /// # Errors
    /// The first rule that the move breaks.
    #[inline]
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.after(mv).map(drop)
    }

    /// The position after `mv`.
    ///
    /// # Errors
    /// Why the move is illegal.
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Result<Position, IllegalMove> {
        if Standard::includes(self.rules) {
            self.after_in::<Standard>(mv)
        } else if NoMemory::includes(self.rules) {
            self.after_in::<NoMemory>(mv)
        } else {
            self.after_under_any_rules(mv)
        }
    }

    /// Plays `mv` in place.
    ///
    /// # Errors
    /// Why the move is illegal. The position is then unchanged.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.after(mv).map(|next| self.set_state(next.state))
    }

    /// The steps of `mv`. Two captures come in an order that is legal, which need not be the
    /// order of the move's text.
    ///
    /// # Errors
    /// Why the move is illegal.
    pub fn steps(&self, mv: Move) -> Result<impl Iterator<Item = Step> + use<>, IllegalMove> {
        let first = self.walk(mv, &mut { self.state }).ok_or_else(|| self.why_not_move(mv))?;
        let captures = first.iter().chain(mv.captures() - first).map(Step::Capture);
        Ok(mv.written_steps().take_while(|step| !matches!(step, Step::Capture(_))).chain(captures))
    }

    /// Takes on `state`, without copying what these rules cannot change.
    #[inline(always)]
    pub(super) fn set_state(&mut self, state: State) {
        let State { us, them, side, quiet_turns, marks, forced, lines, .. } = &mut self.state;
        (*us, *them, *side, *quiet_turns) = (state.us, state.them, state.side, state.quiet_turns);
        (*marks, *forced) = (state.marks, state.forced);
        if self.rules.remembers_lines() {
            *lines = state.lines;
        }
    }

    #[inline(never)]
    fn after_under_any_rules(&self, mv: Move) -> Result<Position, IllegalMove> {
        if NoLines::includes(self.rules) {
            self.after_in::<NoLines>(mv)
        } else if Classic::includes(self.rules) {
            self.after_in::<Classic>(mv)
        } else {
            self.after_in::<Any>(mv)
        }
    }

    #[inline(always)]
    fn after_in<F: Family>(&self, mv: Move) -> Result<Position, IllegalMove> {
        let pinned = F::pinned(self);
        let mut state = pinned.state;
        pinned.walk(mv, &mut state).ok_or_else(|| out_of_line(self).why_not_move(mv))?;
        Ok(Position { state, rules: self.rules })
    }

    /// Makes the steps of `mv` in a copy of this state, and gives the capture that came first.
    #[inline(always)]
    fn walk(&self, mv: Move, state: &mut State) -> Option<PointSet> {
        let (rules, steps) = (self.rules, state.legal_steps(self.rules));
        let Some(to) = mv.to() else {
            let is_legal = steps.contains(mv.first_step()) && mv == mv.first_step().to_move();
            return is_legal
                .then(|| state.remove_or_pass(rules, mv.captures()))
                .map(|()| mv.captures());
        };
        // Apart, so that the compiler knows in each what the step changes.
        match mv.from() {
            None if steps.placements.contains(to) => state.apply(rules, Step::Place(to)),
            Some(from) if steps.contains_shift(from, to) => {
                state.place_or_shift(rules, from.into(), to.into());
            }
            _ => return None,
        }
        if !mv.is_capture() {
            return (!state.is_mid_turn()).then_some(PointSet::EMPTY);
        }
        let mut rest = mv.captures();
        let first = match rest == rest.lowest() {
            true => rest,
            false => first_of_two(&out_of_line(state), rules, rest),
        };
        let mut next = first;
        while !(next & state.capturable(rules)).is_empty() {
            state.capture(rules, next);
            rest ^= next;
            next = rest;
        }
        (!state.is_mid_turn() && rest.is_empty()).then_some(first)
    }
}

/// The one of two captures to begin with. Taking one may protect or expose the other.
fn first_of_two(moved: &State, rules: Rules, mut both: PointSet) -> PointSet {
    let (lower, mut taken) = (both.take_first(), *moved);
    if lower.is_subset(moved.capturable(rules)) {
        taken.capture(rules, lower);
        if both.is_subset(taken.capturable(rules)) {
            return lower;
        }
    }
    both
}
