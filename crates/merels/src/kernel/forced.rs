//! What each side owes: when passes and removals fall due, and what they may take.

use core::iter::repeat_n;

use super::{FEWEST_PIECES, State, Swing};
use crate::ForcedTurn::{self, Pass, Removal};
use crate::{Blocked, BoardFull, ForcedTurns, PlacingMill, PointSet, RemovalCause, Rules};

impl State {
    /// The forced turns from this one on: those that earlier moves have left, or else those that a
    /// full board or a blockade brings.
    #[inline(always)]
    pub fn forced_turns(&self, rules: Rules) -> ForcedTurns {
        let none = ForcedTurns::NONE;
        if !rules.is_regional() {
            return none;
        }
        if !self.forced.is_empty() {
            return self.forced;
        }
        if self.empty_points(rules).is_empty() {
            let removals = match rules.board_full() {
                BoardFull::Draw | BoardFull::Loss => 0,
                BoardFull::Remove => 1,
                BoardFull::BothRemove => 2,
            };
            return none.and(repeat_n(Removal(RemovalCause::BoardFull), removals));
        }
        let removal = Removal(RemovalCause::Blocked);
        match rules.blocked() {
            Blocked::Loss | Blocked::Draw => none,
            _ if !self.placements_and_shifts(rules).is_empty() => none,
            _ if self.removable(rules, removal).is_empty() => none.and([Pass]),
            Blocked::Pass => none.and([Pass]),
            Blocked::Remove => none.and([removal]),
            Blocked::RemoveAndMove => none.and([removal, Pass]),
        }
    }

    /// The pieces that the side to move may take in `turn`. If there are none, it passes.
    #[inline(always)]
    pub(super) fn removable(&self, rules: Rules, turn: ForcedTurn) -> PointSet {
        match turn {
            Pass => PointSet::EMPTY,
            Removal(RemovalCause::NoMills) if self.us.total == FEWEST_PIECES => PointSet::EMPTY,
            Removal(RemovalCause::NoMills) => self.us.pieces,
            Removal(RemovalCause::Blocked) => {
                self.them.pieces & rules.board().adjacent(self.us.pieces)
            }
            Removal(_) => self.them.exposed(rules),
        }
    }

    /// Plays the forced turn that is due: the removal of `piece`, or with none a pass.
    #[inline(always)]
    pub fn remove_or_pass(&mut self, rules: Rules, piece: PointSet) {
        self.forced = self.forced_turns(rules);
        self.forced.next();
        self.us.swing = Swing::NONE;
        self.quiet_turns = self.quiet_turns.saturating_add(1);
        if !piece.is_disjoint(self.them.pieces) {
            self.take(rules, piece);
        }
        self.end_turn();
        // The sides have changed places, so this is a piece of the remover's own.
        if !piece.is_disjoint(self.them.pieces) {
            self.take(rules, piece);
        }
    }

    /// Leaves the forced turns that a finished placement or shift brings.
    #[inline(always)]
    pub(super) fn leave_forced_turns(&mut self, rules: Rules) {
        if self.captures.has_third && !self.them.exposed(rules).is_empty() {
            self.forced = self.forced.and([Pass, Removal(RemovalCause::ThirdLine)]);
        }
        if !self.captures.ends_placing {
            return;
        }
        self.marks = PointSet::EMPTY;
        let mut from_starter = [self.them.pieces, self.us.pieces];
        if rules.last_placer_starts() {
            self.forced = self.forced.and([Pass]);
            from_starter.reverse();
        }
        if rules.placing_mill() == PlacingMill::Count {
            let mills = from_starter.map(|pieces| rules.board().mills(pieces).len());
            self.forced = pay_for_mills(self.forced, mills);
        }
    }
}

/// Adds the removals that the starter's mills and the other side's have earned.
fn pay_for_mills(forced: ForcedTurns, [starter, other]: [usize; 2]) -> ForcedTurns {
    if starter + other == 0 {
        return forced.and([Removal(RemovalCause::NoMills); 2]);
    }
    let (each, removal) = (starter.min(other).max(1), Removal(RemovalCause::CountedMills));
    let turns =
        |has_more| repeat_n([Pass, removal], each + usize::from(has_more)).flatten().skip(1);
    forced.and(turns(starter > other).chain(turns(other > starter)))
}
