//! A move built step by step.

use super::family::{Any, Family, NoLines, Standard, regional_apart};
use super::refusal::why_capture;
use crate::kernel::{State, Victims};
use crate::speed::out_of_line;
use crate::{IllegalMove, Memory, Move, PointSet, Position, Side, Step, StepSets, Symmetry};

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

    /// The steps made so far, as a move that still lacks a capture. A removal has no such part:
    /// see [`awaits_capture`](Turn::awaits_capture).
    #[inline]
    pub fn partial_move(&self) -> Option<Move> {
        self.partial
    }

    /// The points where `side` has pieces, after the steps made so far.
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> PointSet {
        self.state().player(side).pieces
    }

    /// How many pieces `side` has in hand, after the steps made so far.
    #[inline(always)]
    pub fn hand(&self, side: Side) -> u8 {
        self.state().player(side).hand
    }

    /// What `side` remembers, after the steps made so far.
    #[inline]
    pub fn memory(&self, side: Side) -> Memory {
        self.state().memory(side)
    }

    /// The marked points, after the steps made so far.
    #[inline(always)]
    pub fn marks(&self) -> PointSet {
        self.state().marks
    }

    /// Whether the next step takes a piece, to finish a move or as a removal.
    #[inline(always)]
    pub fn awaits_capture(&self) -> bool {
        self.partial.is_some() || !self.position.removable().is_empty()
    }

    /// Whether the steps made so far are an intervention.
    pub fn is_intervention(&self) -> bool {
        self.state().captures.victims != Victims::Exposed
    }

    /// How many captures this move has earned and has yet to make. It ends sooner if nothing is
    /// left to take. A third is [a removal](Turn::removals_owed).
    #[inline(always)]
    pub fn captures_pending(&self) -> u8 {
        self.state().captures.owed
    }

    /// How many removals `side` has ahead of it, after the steps made so far.
    pub fn removals_owed(&self, side: Side) -> u8 {
        let (movers, others) = match self.partial {
            Some(_) => (self.state().captures.has_third.into(), 0),
            None => self.position.forced_turns().count_removals(),
        };
        if side == self.position.side_to_move() { movers } else { others }
    }

    /// Whether the steps made so far have placed the last piece, under regional rules, where more
    /// may follow from that.
    #[doc(hidden)]
    pub fn ends_placing(&self) -> bool {
        self.state().captures.ends_placing
    }

    /// The pieces that the next step may take: none, unless it
    /// [awaits a capture](Turn::awaits_capture).
    #[inline(always)]
    pub fn capturable(&self) -> PointSet {
        match self.partial {
            Some(_) => self.state().capturable(self.position.rules),
            None => self.position.removable(),
        }
    }

    /// The steps that may come next: none once the game is over.
    pub fn legal_steps(&self) -> impl Iterator<Item = Step> + Clone + use<> {
        let sets = self.step_sets();
        let first_steps = sets.first_steps().map(|(from, to)| Step::from_sets(from, to));
        first_steps
            .chain(sets.captures.iter().map(Step::Capture))
            .chain(sets.pass.then_some(Step::Pass))
    }

    /// The same steps as sets.
    #[inline(always)]
    pub fn step_sets(&self) -> StepSets {
        self.state().legal_steps(self.position.rules)
    }

    /// Makes one step, and returns the whole move if that completes it.
    ///
    /// # Errors
    /// Why the step is illegal. The turn is then unchanged.
    #[inline(always)]
    pub fn play(&mut self, step: Step) -> Result<Option<Move>, IllegalMove> {
        match NoLines::includes(self.position.rules) {
            true => self.play_in::<NoLines>(step),
            false => self.play_under_any_rules(step),
        }
    }

    #[inline(never)]
    fn play_under_any_rules(&mut self, step: Step) -> Result<Option<Move>, IllegalMove> {
        self.play_in::<Any>(step)
    }

    #[inline(always)]
    fn play_in<F: Family>(&mut self, step: Step) -> Result<Option<Move>, IllegalMove> {
        let position @ Position { rules, .. } = F::pinned(&self.position);
        let mut next = Turn { position, ..*self }.state();
        if !next.legal_steps(rules).contains(step) {
            return Err(out_of_line(self).why_not(step));
        }
        next.apply(rules, step);
        let mv = Some(match (step, self.partial) {
            (Step::Capture(at), Some(mv)) => mv.with_captures(mv.captures() | at.into()),
            _ => step.to_move(),
        });
        self.partial = mv.filter(|_| next.is_mid_turn());
        if next.is_mid_turn() {
            return Ok(None);
        }
        self.position.set_state(next);
        Ok(mv)
    }

    /// Makes the [passes that are forced](Position::forced_passes), if there are any.
    #[inline(always)]
    pub fn make_forced_passes(&mut self) {
        self.position = self.position.after_forced_passes();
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
    ///
    /// # Errors
    /// The first rule that the step breaks.
    #[inline(always)]
    pub fn check(&self, step: Step) -> Result<(), IllegalMove> {
        if self.step_sets().contains(step) { Ok(()) } else { Err(out_of_line(self).why_not(step)) }
    }

    /// This turn, with the steps made in it, turned by `symmetry`.
    pub fn transformed(&self, symmetry: Symmetry) -> Turn {
        let partial = self.partial.map(|mv| mv.transformed(self.position.board(), symmetry));
        Turn { position: self.position.transformed(symmetry), partial }
    }

    /// The state after the steps made so far. They are few and seldom there, so making them
    /// again costs less than carrying a second state.
    #[inline(always)]
    pub(crate) fn state(&self) -> State {
        let Position { mut state, rules } = self.position;
        if let Some(partial) = self.partial {
            state.place_or_shift(rules, partial.from().into(), partial.to().into());
            if partial.is_capture() {
                state.capture(rules, partial.captures());
            }
        }
        state
    }

    #[cold]
    fn why_not(&self, step: Step) -> IllegalMove {
        match (self.partial, step) {
            (None, _) => self.position.why_not_step(step),
            (Some(_), Step::Capture(point)) => self.position.why_not_capture(&self.state(), point),
            (Some(partial), _) => why_capture(&self.state(), partial.is_capture()),
        }
    }

    /// Calls `work` with this turn, compiling it again with the standard rules as constants.
    /// That helps a hot loop only if all of `work` is inlined.
    #[doc(hidden)]
    #[inline(always)]
    pub fn specialised<T>(&self, work: impl FnOnce(Turn) -> T) -> T {
        match Standard::includes(self.position.rules) {
            true => work(Turn { position: Standard::pinned(&self.position), ..*self }),
            false => regional_apart(
                &self.position,
                #[inline(always)]
                |position| work(Turn { position, ..*self }),
            ),
        }
    }
}

impl From<Position> for Turn {
    fn from(position: Position) -> Turn {
        Turn::new(position)
    }
}
