//! The session, and the calls with which a host drives it.

use alloc::vec;
use alloc::vec::Vec;

use super::identity::Identities;
use crate::{
    BySide, Error, Event, Game, GameError, IllegalMove, Move, Point, Rules, Side, SteppedGame, Turn,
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
    pub(super) earlier_identities: Vec<Identities>,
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

    /// The game's position, and the steps made in it.
    pub fn turn(&self) -> &Turn {
        self.stepped.turn()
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

    /// Goes back to the last choice of `side`, for an undo against a bot: its half turn if it has
    /// one, and otherwise its last move, with all that followed. If it has made none, nothing
    /// changes and there are no events.
    pub fn undo_to_turn(&mut self, side: Side) -> Vec<Event> {
        let (game, mut events) = (self.game(), vec![]);
        let has_begun = self.held.is_some() || self.stepped.turn().partial_move().is_some();
        let played = if has_begun && game.position().side_to_move() == side {
            Some(game.moves().len())
        } else {
            let mut moves = game.positions().zip(game.moves());
            moves.rposition(|(before, &mv)| before.side_to_move() == side && mv != Move::PASS)
        };
        if let Some(played) = played {
            self.discard_half_turn(&mut events);
            self.undo_to(played, &mut events);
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
}

impl Default for Session {
    fn default() -> Session {
        Session::new(Rules::STANDARD)
    }
}
