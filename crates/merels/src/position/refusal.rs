//! Saying why a step or move is illegal, once the kernel has refused it.

use crate::kernel::State;
use crate::{IllegalMove, Move, Point, Position, Step};

impl Position {
    #[cold]
    pub(super) fn why_not_move(&self, mv: Move) -> IllegalMove {
        let (rules, step, captures) = (self.rules, mv.first_step(), mv.captures());
        if !self.state.legal_steps(rules).contains(step) {
            return self.why_not_step(step);
        }
        let mut now = self.state;
        now.apply(rules, step);
        let Some(named) = captures.first() else { return IllegalMove::CaptureRequired };
        let Some(first) = (captures & now.capturable(rules)).iter().last() else {
            let mills = self.board().mills_at(now.player(self.state.side).pieces, mv.to());
            return match self.memory(self.state.side).count_new(mills) {
                _ if mills.is_empty() => IllegalMove::NoMill,
                0 => IllegalMove::RepeatedMill,
                _ => self.why_not_capture(&now, named),
            };
        };
        now.apply(rules, Step::Capture(first));
        match (captures - first.into()).first() {
            None => IllegalMove::SecondCaptureRequired,
            Some(_) if !now.is_mid_turn() => IllegalMove::TooManyCaptures,
            Some(second) => self.why_not_capture(&now, second),
        }
    }

    /// Why a turn cannot begin with `step`.
    #[cold]
    pub(super) fn why_not_step(&self, step: Step) -> IllegalMove {
        let occupied = |to| self.off_board_or(to, IllegalMove::Occupied(to));
        match step {
            _ if self.is_over() => IllegalMove::GameOver,
            Step::Capture(_) => IllegalMove::NoMill,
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
        match now.player(!self.state.side).pieces.contains(point) {
            true => IllegalMove::Protected(point),
            false => self.off_board_or(point, IllegalMove::NoEnemy(point)),
        }
    }

    fn off_board_or(&self, point: Point, otherwise: IllegalMove) -> IllegalMove {
        if self.board().points().contains(point) { otherwise } else { IllegalMove::OffBoard(point) }
    }
}
