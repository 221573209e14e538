//! The rules, stated once: which steps are legal, what a step does, and when the game ends.
//!
//! Moves, turns, the checker, perft and playouts all drive [`State::legal_steps`],
//! [`State::apply`] and [`State::ending`]. Points travel as sets of one, and an empty `from` is
//! the hand. `lanes` states the steps of the commonest rules again, for vectors.

mod captures;
mod forced;
mod identity;
mod memory;
mod steps;

pub(crate) use self::captures::{Captures, Victims};
#[cfg(feature = "alloc")]
pub(crate) use self::identity::Identity;
pub(crate) use self::identity::mix;
pub use self::memory::Memory;
pub(crate) use self::memory::{LineMemory, Swing};
pub(crate) use self::steps::FirstSteps;
pub use self::steps::StepSets;
use crate::{
    Blocked, BoardFull, BySide, ForcedTurns, Outcome, PointSet, Reason, RemovalCause, Rules, Side,
    Step,
};

/// A side has lost below this total.
pub(crate) const FEWEST_PIECES: u8 = 3;

/// What one side has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Player {
    pub pieces: PointSet,
    pub hand: u8,
    /// Kept rather than counted, since many processors count bits slowly.
    pub total: u8,
    pub swing: Swing,
}

/// A game between two steps. Its rules are passed beside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The side to move.
    pub us: Player,
    pub them: Player,
    pub side: Side,
    pub captures: Captures,
    pub quiet_turns: u16,
    /// The points that are out of play until placing ends.
    pub marks: PointSet,
    /// The forced turns that earlier moves have left.
    pub forced: ForcedTurns,
    pub lines: BySide<LineMemory>,
}

impl State {
    /// The steps that may come next: none once the game is over.
    #[inline(always)]
    pub fn legal_steps(&self, rules: Rules) -> StepSets {
        if self.is_mid_turn() {
            StepSets { captures: self.capturable(rules), ..StepSets::default() }
        } else if self.is_decided(rules) {
            StepSets { board: rules.board(), ..StepSets::default() }
        } else if let Some(turn) = self.forced_turns(rules).next() {
            let captures = self.removable(rules, turn);
            StepSets { captures, pass: captures.is_empty(), ..StepSets::default() }
        } else {
            self.placements_and_shifts(rules)
        }
    }

    /// Makes a legal step. The other side is to move once nothing more is owed.
    #[inline(always)]
    pub fn apply(&mut self, rules: Rules, step: Step) {
        match step {
            Step::Place(to) => self.place_or_shift(rules, PointSet::EMPTY, to.into()),
            Step::Shift(from, to) => self.place_or_shift(rules, from.into(), to.into()),
            Step::Capture(point) if rules.is_regional() && !self.is_mid_turn() => {
                self.remove_or_pass(rules, point.into());
            }
            Step::Capture(point) => self.capture(rules, point.into()),
            Step::Pass => self.remove_or_pass(rules, PointSet::EMPTY),
        }
    }

    /// How the game has ended at the start of this turn, if it has.
    #[inline(always)]
    pub fn ending(&self, rules: Rules) -> Option<Outcome> {
        if self.us.total < FEWEST_PIECES {
            Some(Outcome::win(!self.side, Reason::TwoPieces))
        } else if self.stays_full(rules) {
            let winner = (rules.board_full() == BoardFull::Loss).then_some(!self.side);
            Some(Outcome { winner, reason: Reason::BoardFull })
        } else if self.placements_and_shifts(rules).is_empty()
            && self.forced_turns(rules).is_empty()
        {
            let winner = (rules.blocked() == Blocked::Loss).then_some(!self.side);
            Some(Outcome { winner, reason: Reason::Blocked })
        } else if self.quiet_turns > self.last_quiet_turn(rules) {
            Some(Outcome::draw(Reason::QuietLimit))
        } else {
            None
        }
    }

    /// The steps that could begin a turn, whether or not the game has ended.
    #[inline(always)]
    fn placements_and_shifts(&self, rules: Rules) -> StepSets {
        let empty = self.empty_points(rules);
        let mut steps = StepSets { empty, board: rules.board(), ..StepSets::default() };
        if self.us.hand > 0 {
            steps.placements = empty;
        }
        if self.may_shift(rules) {
            match self.us.flies(rules) {
                true => steps.flyers = self.us.pieces,
                false => steps.sliders = self.us.pieces,
            }
            if self.may_have_bars(rules) {
                steps.barred = self.memory(self.side).barred(rules.board(), self.us.pieces, empty);
            }
        }
        steps
    }

    #[inline(always)]
    pub fn place_or_shift(&mut self, rules: Rules, from: PointSet, to: PointSet) {
        let lines = self.lines_earned(rules, from, to);
        self.remember_move(rules, from, to);
        self.us.pieces ^= from | to;
        self.us.hand -= u8::from(from.is_empty());
        self.quiet_turns = if from.is_empty() { 0 } else { self.quiet_turns.saturating_add(1) };
        match self.claim(rules, from.is_empty(), to.only(), lines) {
            0 => self.end_move(rules),
            captures => self.owe(rules, captures),
        }
    }

    /// Ends a turn that began with a placement or shift.
    #[inline(always)]
    fn end_move(&mut self, rules: Rules) {
        if rules.is_regional() {
            self.leave_forced_turns(rules);
        }
        self.end_turn();
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        // Field by field, or the optimiser packs each player into a word and unpacks it again.
        (self.us, self.them) = (Player { ..self.them }, Player { ..self.us });
        (self.side, self.captures) = (!self.side, Captures::default());
    }

    /// Whether the side to move has placed or shifted, and has yet to capture.
    #[inline]
    pub fn is_mid_turn(&self) -> bool {
        self.captures.owed > 0
    }

    /// Whether either side has a piece in hand.
    #[inline]
    pub fn is_placing(&self) -> bool {
        self.us.hand | self.them.hand != 0
    }

    /// Whether the game is over although the side to move may have a step to make.
    #[inline(always)]
    pub fn is_decided(&self, rules: Rules) -> bool {
        (self.us.total < FEWEST_PIECES)
            | (self.quiet_turns > self.last_quiet_turn(rules))
            | (rules.is_regional() && self.stays_full(rules))
    }

    /// Whether no point is empty, and no removal is coming to change that.
    #[inline(always)]
    fn stays_full(&self, rules: Rules) -> bool {
        self.empty_points(rules).is_empty()
            && !rules.has_removals(RemovalCause::BoardFull)
            && self.forced.cause().is_none()
    }

    /// The highest quiet count at which play goes on.
    #[inline]
    pub fn last_quiet_turn(&self, rules: Rules) -> u16 {
        rules.last_quiet_turn((self.us.total == FEWEST_PIECES) | (self.them.total == FEWEST_PIECES))
    }

    /// Whether the side to move may shift a piece, as opposed to having to place one.
    #[inline]
    pub fn may_shift(&self, rules: Rules) -> bool {
        (self.us.hand == 0) | rules.move_while_placing()
    }

    #[inline]
    pub fn empty_points(&self, rules: Rules) -> PointSet {
        rules.board().points() - (self.us.pieces | self.them.pieces | self.marks)
    }

    #[inline]
    pub fn player(&self, side: Side) -> Player {
        if side == self.side { self.us } else { self.them }
    }
}

impl Player {
    #[inline]
    pub fn flies(&self, rules: Rules) -> bool {
        rules.flying() & (FEWEST_PIECES..=rules.fly_at()).contains(&self.total)
    }
}
