//! Judging one move, and saying why it is illegal.

use crate::{IllegalMove, Move, Point, PointSet, Position, Step};

impl Position {
    /// Whether `mv` is legal here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.check(mv).is_ok()
    }

    /// Says why `mv` is illegal here, if it is.
    #[inline]
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.first_capture(mv).map(|_| ())
    }

    /// The steps of a legal move. Two captures come in an order that is legal, which need not
    /// be the order of the move's text.
    pub fn steps(&self, mv: Move) -> Result<impl Iterator<Item = Step> + use<>, IllegalMove> {
        let first = self.first_capture(mv)?;
        let captures = first.iter().chain(mv.captures() - first).map(Step::Capture);
        Ok([mv.first_step()].into_iter().chain(captures))
    }

    /// Checks a whole move, and returns a capture that it can begin with, if it has any.
    #[inline(always)]
    fn first_capture(&self, mv: Move) -> Result<PointSet, IllegalMove> {
        self.check_arrival(mv.from(), mv.to())?;
        let earned = self.captures_earned(mv.from().into(), mv.to().into());
        if earned == 0 && !mv.is_capture() {
            return Ok(PointSet::EMPTY);
        }
        if earned == 1
            && let Some(only) = mv.single_capture()
            && self.first_prey(earned).contains(only)
        {
            return Ok(only.into());
        }
        self.check_captures(mv, earned)
    }

    /// Checks the placement or shift that begins a move.
    #[inline(always)]
    pub(crate) fn check_arrival(&self, from: Option<Point>, to: Point) -> Result<(), IllegalMove> {
        let verdict = self.judge_arrival(from, to);
        if verdict.is_err() && self.detached().is_over() {
            return Err(IllegalMove::GameOver);
        }
        verdict
    }

    #[inline(always)]
    fn judge_arrival(&self, from: Option<Point>, to: Point) -> Result<(), IllegalMove> {
        if self.is_decided() {
            return Err(IllegalMove::GameOver);
        }
        match from {
            None if self.us.hand == 0 => return Err(IllegalMove::EmptyHand),
            None => {}
            Some(from) => self.check_origin(from)?,
        }
        if !self.empty_points().contains(to) {
            return Err(self.off_board_or(to, IllegalMove::Occupied(to)));
        }
        let Some(from) = from else { return Ok(()) };
        if !self.flies(self.us) && !self.board().neighbours(from).contains(to) {
            return Err(IllegalMove::NotAdjacent { from, to });
        }
        self.check_bars(from, to)
    }

    /// Checks that the side to move may shift, and has a piece on `from`.
    #[inline(always)]
    pub(crate) fn check_origin(&self, from: Point) -> Result<(), IllegalMove> {
        if !self.may_shift() {
            Err(IllegalMove::MustPlace)
        } else if self.us.pieces.contains(from) {
            Ok(())
        } else if self.them.pieces.contains(from) {
            Err(IllegalMove::OpponentsPiece(from))
        } else {
            Err(self.off_board_or(from, IllegalMove::NoPiece(from)))
        }
    }

    fn check_captures(&self, mv: Move, earned: u8) -> Result<PointSet, IllegalMove> {
        let (captures, prey) = (mv.captures(), self.first_prey(earned));
        let Some(any) = captures.first() else {
            return if prey.is_empty() { Ok(captures) } else { Err(IllegalMove::CaptureRequired) };
        };
        if earned == 0 {
            return Err(self.why_no_capture(mv));
        }
        let mut refusal = None;
        for first in (captures & prey).iter().map(PointSet::of) {
            let prey = self.second_prey(earned, first);
            refusal = Some(match (captures - first).first() {
                None if prey.is_empty() => return Ok(first),
                None => IllegalMove::SecondCaptureRequired,
                Some(second) if prey.contains(second) => return Ok(first),
                Some(_) if prey.is_empty() => IllegalMove::TooManyCaptures,
                Some(second) => self.why_not_prey(second, first),
            });
        }
        Err(refusal.unwrap_or_else(|| self.why_not_prey(any, PointSet::EMPTY)))
    }

    #[cold]
    fn why_no_capture(&self, mv: Move) -> IllegalMove {
        let pieces = (self.us.pieces - mv.from().into()) | mv.to().into();
        match self.board().has_mill_at(pieces, mv.to()) {
            false => IllegalMove::NoMill,
            true => IllegalMove::RepeatedMill,
        }
    }

    /// Why an earned capture cannot take `point`, when `taken` has gone already.
    #[cold]
    pub(crate) fn why_not_prey(&self, point: Point, taken: PointSet) -> IllegalMove {
        if (self.them.pieces - taken).contains(point) {
            return IllegalMove::Protected(point);
        }
        self.off_board_or(point, IllegalMove::NoEnemy(point))
    }

    #[inline(always)]
    fn off_board_or(&self, point: Point, otherwise: IllegalMove) -> IllegalMove {
        if self.board().points().contains(point) { otherwise } else { IllegalMove::OffBoard(point) }
    }
}
