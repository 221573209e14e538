//! Playing a lesson or a puzzle by taps.

use std::time::Duration;

use merels::{Event, Game, Move, Point, PointSet, Position, Prompt, Session, SessionError, Side};
use merels::{Step, View};
use merels_bots::{Clock, system_clock};
use serde::Serialize;

use crate::named::worded_enum;
use crate::puzzle::{Answer, Prover};
use crate::think::for_a_slice;
use crate::{Error, Lesson, LessonStep, Puzzle, Think};

worded_enum! {
    /// Who is to act in an exercise.
    ExerciseStatus as "status" {
        Playing = "playing": "The learner is to move.",
        Waiting = "waiting": "The learner has moved, and the host is to ask for the reply.",
        Solved = "solved": "It is done.",
    }
}

/// How an exercise stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExerciseState {
    /// Who is to act.
    pub status: ExerciseStatus,
    /// A lesson's words for this moment.
    pub text: Option<String>,
    /// How many of the learner's turns are done.
    pub step: usize,
    /// How many there are in all.
    pub steps: usize,
    /// Whether the last reply took back a puzzle's move, since that no longer won in time.
    pub was_wrong: bool,
    /// How many moves have been taken back in that way.
    pub mistakes: usize,
}

#[derive(Clone)]
enum Script {
    Lesson(Lesson),
    Puzzle { prover: Prover, turns: u8 },
}

/// A lesson or a puzzle in play, with a [`Session`]'s views and events. After the learner's move it
/// waits, so that the host can pause before it asks for the [`reply`](Exercise::reply).
///
/// ```
/// use merels::Point;
/// use merels_coach::{Exercise, ExerciseStatus, Lesson};
///
/// let mut exercise = Exercise::from_lesson(Lesson::course().remove(0))?;
/// assert_eq!(exercise.view().targets.to_string(), "d2 d6");
/// exercise.tap(Point::D6);
/// assert_eq!(exercise.state().status, ExerciseStatus::Waiting);
/// exercise.reply();
/// assert_eq!(exercise.view().last_move, Some("f4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Exercise {
    script: Script,
    session: Session,
    status: ExerciseStatus,
    /// The side that made the learner's last move.
    learner: Side,
    /// How many of a lesson's steps are done.
    step: usize,
    was_wrong: bool,
    mistakes: usize,
    clock: Clock,
}

impl Exercise {
    /// The start of `lesson`.
    ///
    /// # Errors
    /// If it cannot be played to its end, whichever allowed moves are chosen.
    pub fn from_lesson(lesson: Lesson) -> Result<Exercise, Error> {
        Ok(Exercise::new(lesson.checked_start()?, Script::Lesson(lesson)))
    }

    /// The start of `puzzle`.
    ///
    /// # Errors
    /// If it is not won in exactly its turns, or has a solution that is illegal or begins wrongly.
    pub fn from_puzzle(puzzle: &Puzzle) -> Result<Exercise, Error> {
        let (start, prover) = puzzle.proved()?;
        Ok(Exercise::new(start, Script::Puzzle { prover, turns: puzzle.turns }))
    }

    fn new(start: Position, script: Script) -> Exercise {
        let mut exercise = Exercise {
            script,
            session: Session::from_game(Game::from_position(start)),
            status: ExerciseStatus::Playing,
            learner: start.side_to_move(),
            step: 0,
            was_wrong: false,
            mistakes: 0,
            clock: system_clock,
        };
        exercise.restart();
        exercise
    }

    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Exercise {
        Exercise { clock, ..self }
    }

    /// The game so far, with any half turn. An analyst takes this.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What to draw now. In a lesson, only what is allowed is lit.
    pub fn view(&self) -> View {
        let mut view = self.session.view();
        let (mut targets, mut movable, mut capturable) =
            <(PointSet, PointSet, PointSet)>::default();
        for step in self.session.turn().legal_steps().filter(|&step| self.allows_step(step)) {
            match step {
                Step::Place(to) if view.held.is_none() => targets.insert(to),
                Step::Shift(from, to) => {
                    movable.insert(from);
                    targets |= PointSet::from(view.held.filter(|&held| held == from).map(|_| to));
                }
                Step::Capture(point) => capturable.insert(point),
                _ => {}
            }
        }
        view.targets &= targets;
        view.movable &= movable;
        view.capturable &= capturable;
        view.prompt = match view.prompt {
            Prompt::PlaceOrPickUp if view.movable.is_empty() => Prompt::Place,
            Prompt::PlaceOrPickUp if view.targets.is_empty() => Prompt::PickUp,
            prompt => prompt,
        };
        view
    }

    /// How it stands.
    pub fn state(&self) -> ExerciseState {
        let Exercise { status, was_wrong, mistakes, .. } = *self;
        let (text, step, steps) = match &self.script {
            Script::Lesson(lesson) => {
                let captures = self.session.turn().awaits_capture();
                let text = lesson.steps.get(self.step).map_or(&lesson.conclusion, |step| {
                    step.capture_text.as_ref().filter(|_| captures).unwrap_or(&step.text)
                });
                (Some(text.clone()), self.step, lesson.steps.len())
            }
            Script::Puzzle { turns, .. } => {
                let steps = usize::from(turns.div_ceil(2));
                let is_solved = status == ExerciseStatus::Solved;
                (None, if is_solved { steps } else { self.session.game().moves().len() / 2 }, steps)
            }
        };
        ExerciseState { status, text, step, steps, was_wrong, mistakes }
    }

    /// A tap, as in a session. One that a lesson does not allow is ignored as `not_allowed`.
    pub fn tap(&mut self, point: Point) -> Vec<Event> {
        let is_lit = |view: View| (view.targets | view.movable | view.capturable).contains(point);
        let is_barred = is_lit(self.session.view()) && !is_lit(self.view());
        self.touch(point, is_barred, |session| session.tap(point))
    }

    /// The same for a drag.
    pub fn drag(&mut self, from: impl Into<Option<Point>>, to: Point) -> Vec<Event> {
        let from = from.into();
        if from == Some(to) {
            return self.tap(to);
        }
        let step = from.map_or(Step::Place(to), |from| Step::Shift(from, to));
        let is_barred = self.session.turn().check(step).is_ok() && !self.allows_step(step);
        self.touch(to, is_barred, |session| session.drag(from, to))
    }

    /// Plays a whole move for the learner.
    ///
    /// # Errors
    /// If it is illegal or not allowed, or the learner is not to move.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Event>, merels::Error> {
        let side = self.session.game().position().side_to_move();
        if self.status != ExerciseStatus::Playing && !self.session.game().is_over() {
            return Err(SessionError::Locked(side).into());
        }
        self.session.game().check(mv)?;
        if !self.lesson_step().is_none_or(|step| step.allows(mv)) {
            return Err(SessionError::NotAllowed.into());
        }
        let events = self.session.play(mv)?;
        self.after_move(side);
        Ok(events)
    }

    /// Answers the learner's move: with the lesson's reply, with the longest defence, or by taking
    /// back a move that no longer wins in time. There are no events unless it is waiting.
    pub fn reply(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while self.status == ExerciseStatus::Waiting {
            match self.answer(u64::MAX) {
                Some(Answer::Defence(mv)) => match self.session.play(mv) {
                    Ok(played) => events.extend(played),
                    // A repetition has ended a lesson's game.
                    Err(_) => self.end_step(),
                },
                Some(Answer::Wrong) => {
                    events.extend(self.session.undo_to_turn(self.learner));
                    (self.was_wrong, self.mistakes) = (true, self.mistakes + 1);
                    self.set_status(ExerciseStatus::Playing);
                }
                _ => self.end_step(),
            }
        }
        events
    }

    /// A move that is right, if the learner is to move. It finishes any half turn that can be right.
    pub fn hint(&mut self) -> Option<Move> {
        let (position, turn, left) =
            (*self.session.game().position(), *self.session.turn(), self.turns_left());
        let right: Vec<_> = match &mut self.script {
            _ if self.status != ExerciseStatus::Playing => return None,
            Script::Lesson(lesson) => {
                position.legal_moves().filter(|&mv| lesson.steps[self.step].allows(mv)).collect()
            }
            Script::Puzzle { prover, .. } => {
                prover.allow(u64::MAX);
                prover.winning_moves(&position, left?, usize::MAX)?
            }
        };
        right.iter().find(|&&mv| turn.step_towards(mv).is_some()).or(right.first()).copied()
    }

    /// Goes back to its start, and forgets the mistakes.
    pub fn restart(&mut self) -> Vec<Event> {
        let undos = std::iter::repeat_with(|| self.session.undo());
        let events = undos.take_while(|events| !events.is_empty()).flatten().collect();
        (self.step, self.was_wrong, self.mistakes) = (0, false, 0);
        // A puzzle may begin with the solver's pass.
        let waits = self.turns_left().is_some_and(|left| left.is_multiple_of(2));
        self.set_status(if waits { ExerciseStatus::Waiting } else { ExerciseStatus::Playing });
        events
    }

    fn touch(
        &mut self,
        point: Point,
        is_barred: bool,
        act: impl FnOnce(&mut Session) -> Vec<Event>,
    ) -> Vec<Event> {
        if is_barred && self.status == ExerciseStatus::Playing {
            return vec![Event::Ignored { point, reason: SessionError::NotAllowed.into() }];
        }
        let (side, number) =
            (self.session.game().position().side_to_move(), self.session.move_number());
        let events = act(&mut self.session);
        if self.session.move_number() != number {
            self.after_move(side);
        }
        events
    }

    fn after_move(&mut self, side: Side) {
        (self.learner, self.was_wrong) = (side, false);
        let game = self.session.game();
        let waits = match self.lesson_step() {
            Some(step) => !game.is_over() && step.awaits_reply(side, game.position()),
            None => game.result().winner() != Some(side) || self.turns_left().is_none(),
        };
        if waits { self.set_status(ExerciseStatus::Waiting) } else { self.end_step() }
    }

    fn end_step(&mut self) {
        let is_over = self.session.game().is_over();
        let is_solved = match &self.script {
            Script::Lesson(lesson) => {
                self.step = if is_over { lesson.steps.len() } else { self.step + 1 };
                self.step == lesson.steps.len()
            }
            Script::Puzzle { .. } => is_over,
        };
        self.set_status(if is_solved { ExerciseStatus::Solved } else { ExerciseStatus::Playing });
    }

    fn set_status(&mut self, status: ExerciseStatus) {
        self.status = status;
        for side in Side::BOTH {
            self.session.set_locked(side, status != ExerciseStatus::Playing);
        }
    }

    /// What to do next while it waits, or `None` if that takes more than `nodes` to find.
    fn answer(&mut self, nodes: u64) -> Option<Answer> {
        let (game, left) = (self.session.game(), self.turns_left());
        match (&mut self.script, left) {
            (Script::Lesson(lesson), _) => {
                let step = &lesson.steps[self.step];
                let awaits = step.awaits_reply(self.learner, game.position());
                let reply = step.reply_in(game.position()).filter(|_| awaits);
                Some(reply.map_or(Answer::MoveAgain, Answer::Defence))
            }
            (Script::Puzzle { prover, .. }, Some(left))
                if game.outcome() == game.position().outcome() =>
            {
                prover.allow(nodes);
                prover.answer(game.position(), left)
            }
            (Script::Puzzle { .. }, _) => Some(Answer::Wrong),
        }
    }

    /// How many turns a puzzle has left, unless they are overdrawn.
    fn turns_left(&self) -> Option<u8> {
        let Script::Puzzle { turns, .. } = self.script else { return None };
        turns.checked_sub(self.session.game().moves().len().try_into().ok()?)
    }

    fn lesson_step(&self) -> Option<&LessonStep> {
        let Script::Lesson(lesson) = &self.script else { return None };
        lesson.steps.get(self.step)
    }

    /// Whether a legal `step` is on the way to a move that is allowed.
    fn allows_step(&self, step: Step) -> bool {
        let (Some(asked), mut turn) = (self.lesson_step(), *self.session.turn()) else {
            return true;
        };
        let mut allowed = turn.position().legal_moves().filter(|&mv| asked.allows(mv));
        match turn.play(step) {
            Ok(Some(mv)) => asked.allows(mv),
            _ => allowed.any(|mv| turn.step_towards(mv).is_some()),
        }
    }
}

/// It thinks about the reply that it is waiting to give, so that [`Exercise::reply`] need not.
impl Think for Exercise {
    fn think(&mut self, slice: Duration) -> bool {
        let is_waiting = self.status == ExerciseStatus::Waiting;
        !is_waiting || for_a_slice(self.clock, slice, |_| self.answer(Prover::STEP).is_some())
    }

    fn progress(&self) -> f64 {
        let ExerciseState { step, steps, .. } = self.state();
        step as f64 / steps as f64
    }

    fn nodes(&self) -> u64 {
        if let Script::Puzzle { prover, .. } = &self.script { prover.nodes } else { 0 }
    }
}
