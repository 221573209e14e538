//! Saying why a step or move is illegal, once the kernel has refused it.

use crate::kernel::{State, Victims};
use crate::{IllegalMove, Move, PlacingMill, Point, PointSet, Position, RemovalCause, Step};

impl Position {
    #[cold]
    pub(super) fn why_not_move(&self, mv: Move) -> IllegalMove {
        let (rules, step, captures) = (self.rules, mv.first_step(), mv.captures());
        if !self.state.legal_steps(rules).contains(step) {
            return self.why_not_step(step);
        }
        let Some(to) = mv.to() else { return IllegalMove::TooManyCaptures };
        let mut now = self.state;
        now.apply(rules, step);
        let Some(named) = captures.first() else { return why_capture(&now, false) };
        let Some(first) = (captures & now.capturable(rules)).iter().last() else {
            let mills = self.board().mills_at(now.player(self.state.side).pieces, to);
            let is_deferred =
                matches!(rules.placing_mill(), PlacingMill::Hand | PlacingMill::Count);
            return match self.memory(self.state.side).count_new(mills) {
                _ if now.is_mid_turn() => self.why_not_capture(&now, named),
                _ if mills.is_empty() => IllegalMove::NoMill,
                0 => IllegalMove::RepeatedMill,
                _ if is_deferred && mv.from().is_none() => IllegalMove::NotFromBoard,
                _ => self.why_not_capture(&now, named),
            };
        };
        now.apply(rules, Step::Capture(first));
        match (captures - first.into()).first() {
            None => why_capture(&now, true),
            Some(_) if !now.is_mid_turn() => IllegalMove::TooManyCaptures,
            Some(second) => self.why_not_capture(&now, second),
        }
    }

    /// Why a turn cannot begin with `step`.
    #[cold]
    pub(super) fn why_not_step(&self, step: Step) -> IllegalMove {
        let occupied = |to| match self.marks().contains(to) {
            true => IllegalMove::Marked(to),
            false => self.off_board_or(to, IllegalMove::Occupied(to)),
        };
        match step {
            _ if self.is_over() => IllegalMove::GameOver,
            _ if self.must_pass() => IllegalMove::MustPass,
            Step::Pass => IllegalMove::CannotPass,
            Step::Capture(point) => self.why_not_removal(point),
            _ if self.removal_due().is_some() => IllegalMove::RemovalRequired,
            Step::Place(_) if self.state.us.hand == 0 => IllegalMove::EmptyHand,
            Step::Place(to) => occupied(to),
            Step::Shift(from, to) => self.why_not_origin(from).unwrap_or_else(|| {
                if !self.empty_points().contains(to) {
                    occupied(to)
                } else if !self.state.us.flies(self.rules)
                    && !self.board().neighbours(from).contains(to)
                {
                    IllegalMove::NotAdjacent { from, to }
                } else if self.memory(self.state.side).swing() == Some((to, from)) {
                    IllegalMove::NoSwing { from, to }
                } else {
                    IllegalMove::NoComeback { from, to }
                }
            }),
        }
    }

    /// Why the side to move cannot pick up a piece from `from`, if it cannot.
    pub(crate) fn why_not_origin(&self, from: Point) -> Option<IllegalMove> {
        match self.piece_at(from) {
            _ if !self.state.may_shift(self.rules) => Some(IllegalMove::MustPlace),
            Some(side) => (side != self.state.side).then_some(IllegalMove::OpponentsPiece(from)),
            None => Some(self.off_board_or(from, IllegalMove::NoPiece(from))),
        }
    }

    /// Why a capture that has been earned cannot take `point`, with the board as it is `now`.
    #[cold]
    pub(super) fn why_not_capture(&self, now: &State, point: Point) -> IllegalMove {
        let enemy = now.player(!self.state.side).pieces;
        let is_in_pair = |pair: PointSet| pair.contains(point) && pair.is_subset(enemy);
        match now.captures.victims {
            _ if !enemy.contains(point) => self.off_board_or(point, IllegalMove::NoEnemy(point)),
            Victims::Flanking(middle) if !self.board().flanks(middle).any(is_in_pair) => {
                IllegalMove::NotFlanking(point)
            }
            Victims::Partner(_) => IllegalMove::NotFlanking(point),
            _ => IllegalMove::Protected(point),
        }
    }

    fn why_not_removal(&self, point: Point) -> IllegalMove {
        match (self.removal_due(), self.piece_at(point)) {
            (None, _) if self.rules.is_regional() => IllegalMove::NoRemovalDue,
            (None, _) => IllegalMove::NoMill,
            (Some(RemovalCause::NoMills), Some(_)) => IllegalMove::OpponentsPiece(point),
            (Some(RemovalCause::NoMills), None) => {
                self.off_board_or(point, IllegalMove::NoPiece(point))
            }
            (Some(RemovalCause::Blocked), Some(side)) if side != self.state.side => {
                IllegalMove::NotBlocking(point)
            }
            _ => self.why_not_capture(&self.state, point),
        }
    }

    fn off_board_or(&self, point: Point, otherwise: IllegalMove) -> IllegalMove {
        if self.board().points().contains(point) { otherwise } else { IllegalMove::OffBoard(point) }
    }
}

/// Why a move cannot end where it stands `now`, before its first capture or its second.
pub(super) fn why_capture(now: &State, is_second: bool) -> IllegalMove {
    match now.captures.victims {
        Victims::Exposed if is_second => IllegalMove::SecondCaptureRequired,
        Victims::Exposed => IllegalMove::CaptureRequired,
        _ => IllegalMove::InterventionCaptures,
    }
}
