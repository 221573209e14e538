//! A move built step by step.

use crate::movegen::Arrivals;
use crate::{IllegalMove, Memory, Move, Point, PointSet, Position, Side, Step};

/// A position together with the part of a move that has been made in it, for touch screens and
/// learning agents. When a step completes the move, this becomes the start of the next turn.
///
/// ```
/// use merels::{Point::*, Position, Rules, Step, Turn};
///
/// let position = Position::parse(Rules::STANDARD, "WW./BB./.../....../.../.../... w 7 7 0")?;
/// let mut turn = Turn::new(position);
/// assert_eq!(turn.play(Step::Place(G7))?, None);
/// assert_eq!(turn.capturable().to_string(), "b6 d6");
/// assert_eq!(turn.play(Step::Capture(D6))?, Some("g7xd6".parse()?));
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub(crate) position: Position,
    /// The steps made so far, which leave a capture pending.
    pub(crate) partial: Option<Move>,
}

impl Turn {
    /// The start of the turn in `position`.
    #[inline]
    pub fn new(position: Position) -> Turn {
        Turn { position, partial: None }
    }

    /// The position in which this turn began.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The steps made so far, as a move that still lacks a capture.
    #[inline]
    pub fn partial_move(&self) -> Option<Move> {
        self.partial
    }

    /// The points where `side` has pieces, after the steps made so far.
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> PointSet {
        let Some(partial) = self.partial else { return self.position.pieces(side) };
        let moved = PointSet::from(partial.from()) | partial.to().into();
        self.position.pieces(side)
            ^ if side == self.position.side { moved } else { partial.captures() }
    }

    /// How many pieces `side` has in hand, after the steps made so far.
    #[inline(always)]
    pub fn hand(&self, side: Side) -> u8 {
        let has_placed = self.partial.is_some_and(|partial| partial.from().is_none());
        self.position.hand(side) - u8::from(has_placed && side == self.position.side)
    }

    /// What `side` remembers, after the steps made so far.
    #[inline]
    pub fn memory(&self, side: Side) -> Memory {
        self.preview().memory(side)
    }

    /// The position as it would be if the turn stopped here, which hands over the move.
    #[inline]
    pub(crate) fn preview(&self) -> Position {
        self.partial.map_or(self.position, |partial| self.position.after_legal(partial))
    }

    /// How many captures the closed mills have yet to pay. The turn ends sooner if nothing is
    /// left to take.
    #[inline(always)]
    pub fn captures_pending(&self) -> u8 {
        self.partial.map_or(0, |partial| self.earned(partial) - u8::from(partial.is_capture()))
    }

    /// The pieces that the next step may capture: none, unless a capture is pending.
    #[inline(always)]
    pub fn capturable(&self) -> PointSet {
        self.partial.map_or(PointSet::EMPTY, |partial| self.prey_after(partial))
    }

    /// The steps that may come next: none once the game is over.
    #[inline]
    pub fn legal_steps(&self) -> impl Iterator<Item = Step> + Clone + use<> {
        let may_arrive = self.partial.is_none() && !self.position.is_decided();
        let arrivals = self.position.unbarred_arrivals().take_while(move |_| may_arrive);
        let arrivals =
            arrivals.map(|(from, to)| Move::from_sets(from, to, PointSet::EMPTY).first_step());
        arrivals.chain(self.capturable().iter().map(Step::Capture))
    }

    /// Gives the same steps in groups, which is quicker where sets can be handled whole.
    #[inline(always)]
    #[doc(hidden)]
    pub fn for_each_group(&self, mut give: impl FnMut(StepGroup)) {
        let position = &self.position;
        if self.partial.is_some() || position.is_decided() {
            return give(StepGroup::Points(self.capturable()));
        }
        let Arrivals { targets, mut slides, mut flyers, empty, .. } = position.arrivals();
        give(StepGroup::Points(targets));
        if position.may_have_bars() {
            let position = position.detached();
            for from in position.us.pieces {
                give(StepGroup::Shifts(from, position.destinations(from)));
            }
            return;
        }
        while !slides.is_empty() {
            let ends = slides.take_first();
            give(StepGroup::Shift((ends - empty).only(), (ends & empty).only()));
        }
        while !flyers.is_empty() {
            give(StepGroup::Shifts(flyers.take_first().only(), empty));
        }
    }

    /// Makes one step, and returns the whole move if that completes it. An illegal step changes
    /// nothing.
    #[inline(always)]
    pub fn play(&mut self, step: Step) -> Result<Option<Move>, IllegalMove> {
        let mv = self.extended_by(step)?;
        if !self.prey_after(mv).is_empty() {
            self.partial = Some(mv);
            return Ok(None);
        }
        self.position.play_legal(mv);
        self.partial = None;
        Ok(Some(mv))
    }

    /// The next step on the way to `mv`: `None` if that is illegal, or does not begin with the
    /// steps made so far.
    pub fn step_towards(&self, mv: Move) -> Option<Step> {
        let mut steps = self.position.steps(mv).ok()?;
        let Some(partial) = self.partial else { return steps.next() };
        let continues = steps.next() == Some(partial.first_step())
            && partial.captures().is_subset(mv.captures());
        steps.find(|&step| continues && self.check(step).is_ok())
    }

    /// Says why `step` cannot come next, if it cannot.
    #[inline(always)]
    pub fn check(&self, step: Step) -> Result<(), IllegalMove> {
        self.extended_by(step).map(|_| ())
    }

    #[inline(always)]
    fn extended_by(&self, step: Step) -> Result<Move, IllegalMove> {
        let mv = match (self.partial, step) {
            (None, Step::Place(to)) => Move::place(to),
            (None, Step::Shift(from, to)) => Move::shift(from, to),
            (None, Step::Capture(_)) if self.position.detached().is_over() => {
                Err(IllegalMove::GameOver)?
            }
            (None, Step::Capture(_)) => Err(IllegalMove::NoMill)?,
            (Some(partial), Step::Capture(point)) => {
                if !self.prey_after(partial).contains(point) {
                    return Err(self.position.detached().why_not_prey(point, partial.captures()));
                }
                return Ok(partial.with_captures(partial.captures() | point.into()));
            }
            (Some(partial), _) if partial.is_capture() => Err(IllegalMove::SecondCaptureRequired)?,
            (Some(_), _) => Err(IllegalMove::CaptureRequired)?,
        };
        self.position.check_arrival(mv.from(), mv.to())?;
        Ok(mv)
    }

    #[inline(always)]
    fn earned(&self, mv: Move) -> u8 {
        self.position.captures_earned(mv.from().into(), mv.to().into())
    }

    /// What may be captured once the steps of `mv` have been made.
    #[inline(always)]
    fn prey_after(&self, mv: Move) -> PointSet {
        let mut captures = mv.captures();
        match captures.take_first() {
            PointSet::EMPTY => self.position.first_prey(self.earned(mv)),
            first if captures.is_empty() => self.position.second_prey(self.earned(mv), first),
            _ => PointSet::EMPTY,
        }
    }
}

impl From<Position> for Turn {
    fn from(position: Position) -> Turn {
        Turn::new(position)
    }
}

/// Some legal steps, from [`Turn::for_each_group`]. A set may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum StepGroup {
    /// The points to place on or, while a capture is pending, to capture at.
    Points(PointSet),
    /// One shift, from the first point to the second.
    Shift(Point, Point),
    /// All the shifts of the piece on a point.
    Shifts(Point, PointSet),
}
