//! The session, and the calls with which a host drives it.

use alloc::vec;
use alloc::vec::Vec;

use super::identity::Identities;
use crate::{
    BySide, Error, Event, Game, GameError, IllegalMove, Move, Outcome, Phase, Piece, Point,
    PointSet, Rules, Side, Step, SteppedGame, Turn,
};

/// A game as a touch screen plays it. Send it taps, animate the [`Event`]s that come back, and
/// draw its [`view`](Session::view).
///
/// ```
/// use merels::{Event, Point, Rules, Session};
///
/// let mut session = Session::new(Rules::STANDARD);
/// assert_eq!(session.view().targets.len(), 24);
///
/// let events = session.tap(Point::D6);
/// assert!(matches!(events[..], [Event::Placed { .. }, Event::TurnEnded { number: 1, .. }]));
///
/// let [Event::Ignored { reason, .. }] = &session.tap(Point::D6)[..] else { panic!() };
/// assert_eq!(reason.code(), "occupied");
/// ```
///
/// A call that fails, and a tap that is ignored, change nothing. Forced passes are made for the
/// players, so one call can end several turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub(super) stepped: SteppedGame,
    pub(super) held: Option<Point>,
    pub(super) locked: BySide<bool>,
    pub(super) identities: Identities,
    /// The identities before each move that has been played or begun.
    earlier_identities: Vec<Identities>,
}

/// What a host is told of whenever it changes, whatever changed it.
#[derive(Clone, Copy)]
struct Status {
    phases: BySide<Phase>,
    marks: PointSet,
    offer: Option<Side>,
    outcome: Option<Outcome>,
}

impl Session {
    /// A session on the empty board, with White to move.
    pub fn new(rules: Rules) -> Session {
        Session::from_game(Game::new(rules))
    }

    /// A session that goes on with `game`, after any passes that are forced in it.
    pub fn from_game(mut game: Game) -> Session {
        game.make_forced_passes();
        Session::showing(game)
    }

    /// A session that stands exactly where `game` does.
    pub(crate) fn showing(game: Game) -> Session {
        let mut identities = Identities::at_start(game.start());
        let mut earlier_identities = vec![];
        for (position, mv) in game.positions().zip(game.moves()) {
            earlier_identities.push(identities);
            for step in mv.written_steps() {
                identities.follow(position.side_to_move(), step);
            }
        }
        let (stepped, locked) = (SteppedGame::new(game), BySide::default());
        Session { stepped, held: None, locked, identities, earlier_identities }
    }

    /// The game, without any half turn. Bots choose from this, and records are made of it.
    pub fn game(&self) -> &Game {
        self.stepped.game()
    }

    /// The number, from 1, of the move that is being made.
    pub fn move_number(&self) -> usize {
        self.game().moves().len() + 1
    }

    /// Locks `side` against taps and drags, or unlocks it. Lock a side that a bot or a remote
    /// player moves: its turns then light nothing up.
    pub fn set_locked(&mut self, side: Side, locked: bool) {
        self.locked[side] = locked;
    }

    /// Whether `side` is locked against taps and drags.
    pub fn is_locked(&self, side: Side) -> bool {
        self.locked[side]
    }

    /// Plays a whole move from a bot or the network, with the events that taps would give. It
    /// replaces any half turn.
    ///
    /// # Errors
    /// Why the move is illegal.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Event>, IllegalMove> {
        self.game().check(mv)?;
        let mut events = vec![];
        self.play_whole(mv, SteppedGame::play, &mut events)?;
        self.make_forced_passes(&mut events);
        Ok(events)
    }

    /// Takes back the half turn, if a piece is held or a capture is pending, and otherwise the
    /// last move, as [`Game::undo`] does, with the passes that followed it. There are no events
    /// if there is nothing to take back.
    pub fn undo(&mut self) -> Vec<Event> {
        let mut events = vec![];
        self.discard_half_turn(&mut events);
        if events.is_empty()
            && let Some(chosen) = self.game().moves().iter().rposition(|&mv| mv != Move::PASS)
        {
            self.undo_to(chosen, &mut events);
        }
        events
    }

    /// Plays again the move that was undone last. There are no events if there is none.
    pub fn redo(&mut self) -> Vec<Event> {
        let mut events = vec![];
        if let Some(&mv) = self.game().undone_moves().first() {
            let redone = self.play_whole(mv, SteppedGame::redo, &mut events);
            debug_assert!(redone.is_ok(), "an undone move is legal");
            self.make_forced_passes(&mut events);
        }
        events
    }

    /// `side` resigns. Like every ending, this discards a half turn.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, side: Side) -> Result<Vec<Event>, GameError> {
        self.change_game(|game| game.resign(side))
    }

    /// `side` loses on time.
    ///
    /// # Errors
    /// If the game is over.
    pub fn time_out(&mut self, side: Side) -> Result<Vec<Event>, GameError> {
        self.change_game(|game| game.time_out(side))
    }

    /// `side` has left, and loses.
    ///
    /// # Errors
    /// If the game is over.
    pub fn abandon(&mut self, side: Side) -> Result<Vec<Event>, GameError> {
        self.change_game(|game| game.abandon(side))
    }

    /// `side` offers a draw, as in [`Game::offer_draw`].
    ///
    /// # Errors
    /// If the game is over.
    pub fn offer_draw(&mut self, side: Side) -> Result<Vec<Event>, GameError> {
        self.change_game(|game| game.offer_draw(side))
    }

    /// `side` accepts the other side's offer.
    ///
    /// # Errors
    /// If the game is over, or the other side has no offer standing.
    pub fn accept_draw(&mut self, side: Side) -> Result<Vec<Event>, GameError> {
        self.change_game(|game| game.accept_draw(side))
    }

    /// `side` turns down the other side's offer.
    ///
    /// # Errors
    /// If the game is over, or the other side has no offer standing.
    pub fn decline_draw(&mut self, side: Side) -> Result<Vec<Event>, GameError> {
        self.change_game(|game| game.decline_draw(side))
    }

    /// Withdraws an ending that was declared. There are no events if there is none.
    pub fn reopen(&mut self) -> Vec<Event> {
        self.change_game(|game| Ok::<_, Error>(game.reopen())).unwrap_or_default()
    }

    /// Makes a change to the game that leaves its moves as they are.
    pub(super) fn change_game<T, E>(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<T, E>,
    ) -> Result<Vec<Event>, E> {
        let (before, mut events) = (self.status(), vec![]);
        let turn = *self.stepped.turn();
        self.stepped.update(change)?;
        if self.game().is_over() {
            self.hold(None, &mut events);
            if let Some(partial) = turn.partial_move() {
                self.take_back(partial, &turn, &mut events);
            }
        }
        self.report_changes(before, &mut events);
        self.make_forced_passes(&mut events);
        Ok(events)
    }

    pub(super) fn make_forced_passes(&mut self, events: &mut Vec<Event>) {
        for _ in 0..self.game().position().forced_passes() {
            let is_undone = !self.game().undone_moves().is_empty();
            let play = if is_undone { SteppedGame::redo } else { SteppedGame::play };
            if self.step(Step::Pass, play, events).is_err() {
                // The game has ended.
                break;
            }
        }
    }

    /// Makes the steps of `mv`, each by `play`.
    pub(super) fn play_whole(
        &mut self,
        mv: Move,
        play: Play,
        events: &mut Vec<Event>,
    ) -> Result<(), IllegalMove> {
        let mut steps = self.game().position().steps(mv)?;
        if self.stepped.turn().partial_move().is_some() {
            self.discard_half_turn(events);
        }
        steps.try_for_each(|step| self.step(step, play, events))
    }

    /// Makes one step, picking up or putting down a piece first as a finger would have to.
    pub(crate) fn step(
        &mut self,
        step: Step,
        play: Play,
        events: &mut Vec<Event>,
    ) -> Result<(), IllegalMove> {
        let side = self.game().position().side_to_move();
        let (before, number) = (self.status(), self.move_number());
        let turn = *self.stepped.turn();
        let finished = play(&mut self.stepped, step)?;
        if turn.partial_move().is_none() {
            self.earlier_identities.push(self.identities);
        }
        match step {
            Step::Place(to) => self.arrive(side, None, to, events),
            Step::Shift(from, to) => self.arrive(side, Some(from), to, events),
            Step::Capture(point) => {
                let captured =
                    |Piece { id: piece, side, point }| Event::Captured { piece, side, point };
                events.extend(self.identities.at(point).map(captured));
                self.identities.follow(side, step);
            }
            Step::Pass => events.push(Event::Passed { side }),
        }
        let lost =
            self.identities.in_hand(!side, self.stepped.turn().hand(!side)..turn.hand(!side));
        events.extend(lost.rev().map(|piece| Event::CapturedFromHand { piece, side: !side }));
        if let Some(mv) = finished {
            events.push(Event::TurnEnded { side, mv, number });
            self.report_changes(before, events);
        }
        Ok(())
    }

    /// Follows the placement or shift that the turn has just taken.
    fn arrive(&mut self, side: Side, from: Option<Point>, to: Point, events: &mut Vec<Event>) {
        self.hold(from, events);
        self.held = None;
        self.identities.follow(side, Step::from_sets(from.into(), to.into()));
        let piece = self.identities.id(to);
        events.push(match from {
            Some(from) => Event::Moved { piece, side, from, to },
            None => Event::Placed { piece, side, point: to },
        });
        let lines = self.game().rules().board().mills_at(self.stepped.turn().pieces(side), to);
        if !lines.is_empty() {
            events.push(Event::MillClosed { side, lines });
        }
    }

    /// Changes which piece is held.
    pub(super) fn hold(&mut self, piece_on: Option<Point>, events: &mut Vec<Event>) {
        if piece_on != self.held {
            let [old, new] = [self.held, piece_on].map(|point| self.identities.at(point?));
            let put_down = |Piece { id: piece, side, point }| Event::PutDown { piece, side, point };
            let pick_up = |Piece { id: piece, side, point }| Event::PickedUp { piece, side, point };
            events.extend(old.map(put_down).into_iter().chain(new.map(pick_up)));
            self.held = piece_on;
        }
    }

    pub(super) fn discard_half_turn(&mut self, events: &mut Vec<Event>) {
        self.hold(None, events);
        let turn = *self.stepped.turn();
        if let Some(partial) = self.stepped.drop_half_turn() {
            self.take_back(partial, &turn, events);
        }
    }

    /// Takes back whole moves until `played` are left.
    pub(super) fn undo_to(&mut self, played: usize, events: &mut Vec<Event>) {
        while self.game().moves().len() > played {
            let (before, turn) = (self.status(), *self.stepped.turn());
            let Some(mv) = self.stepped.update(Game::undo) else { break };
            self.take_back(mv, &turn, events);
            self.report_changes(before, events);
        }
    }

    /// Returns the pieces to the game's position from `reached`, where the steps of `mv` left them.
    fn take_back(&mut self, mv: Move, reached: &Turn, events: &mut Vec<Event>) {
        let (position, number) = (*self.game().position(), self.move_number());
        let (side, moved) = (position.side_to_move(), mv.to().map(|to| self.identities.id(to)));
        self.identities = self.earlier_identities.pop().unwrap_or(self.identities);
        let restored = mv.captures().iter().filter_map(|point| self.identities.at(point)).collect();
        events.push(match moved {
            Some(piece) => Event::Undone { piece, side, mv, number, restored },
            None => Event::ForcedTurnUndone { side, mv, number, restored },
        });
        let returned = self.identities.in_hand(!side, reached.hand(!side)..position.hand(!side));
        events.extend(returned.map(|piece| Event::ReturnedToHand { piece, side: !side }));
    }

    fn status(&self) -> Status {
        let phases = BySide::from_fn(|side| self.game().position().phase(side));
        let marks = self.game().position().marks();
        Status { phases, marks, offer: self.game().draw_offer(), outcome: self.game().outcome() }
    }

    fn report_changes(&self, before: Status, events: &mut Vec<Event>) {
        let now = self.status();
        if before.outcome.is_some() && now.outcome != before.outcome {
            events.push(Event::Reopened);
        }
        for side in Side::BOTH.into_iter().filter(|&side| now.phases[side] != before.phases[side]) {
            events.push(Event::PhaseChanged { side, phase: now.phases[side] });
        }
        if now.marks != before.marks {
            events.push(Event::MarksChanged { marks: now.marks });
        }
        if now.offer != before.offer && now.outcome.is_none() {
            events.extend(before.offer.map(|side| Event::DrawOfferEnded { side }));
            events.extend(now.offer.map(|side| Event::DrawOffered { side }));
        }
        if now.outcome != before.outcome {
            events.extend(now.outcome.map(|outcome| Event::GameOver { outcome }));
        }
    }
}

/// Makes a step, and plays or redoes the move that it completes.
type Play = fn(&mut SteppedGame, Step) -> Result<Option<Move>, IllegalMove>;

impl Default for Session {
    fn default() -> Session {
        Session::new(Rules::STANDARD)
    }
}
