//! Sessions at the two ends of a network.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Error, Event, Game, IllegalMove, Move, Session, SessionError, Side, SteppedGame};

impl Session {
    /// Plays a move that a client claims as move `number`, from 1, of `side`.
    /// Take `side` from who the client is, never from its message. Each session makes forced passes
    /// itself, so the claim of one that has been made is accepted, and has no events.
    ///
    /// # Errors
    /// If the move is illegal, stale, early or out of turn. So one that arrives twice does no harm.
    pub fn play_as(&mut self, side: Side, number: usize, mv: Move) -> Result<Vec<Event>, Error> {
        let (expected, index) = (self.move_number(), number.wrapping_sub(1));
        let is_its_turn = (side == self.game().start().side_to_move()) == index.is_multiple_of(2);
        if mv == Move::PASS && self.game().moves().get(index) == Some(&mv) && is_its_turn {
            return Ok(vec![]);
        }
        if number != expected {
            return Err(SessionError::WrongMoveNumber { expected, given: number }.into());
        }
        if self.game().is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        if side != self.game().position().side_to_move() {
            return Err(SessionError::OutOfTurn(side).into());
        }
        Ok(self.play(mv)?)
    }

    /// Takes the server's `game` for its own, after a reconnect. The events take back what the
    /// server does not have, and play what is new. A half turn survives if no move differs.
    ///
    /// # Errors
    /// If `game` has other rules, or another first position.
    pub fn adopt(&mut self, game: &Game) -> Result<Vec<Event>, Error> {
        if game.start() != self.game().start() {
            return Err(SessionError::OtherGame.into());
        }
        let (mut game, mut events) = (game.clone(), vec![]);
        game.make_forced_passes();
        if game.moves() != self.game().moves() {
            let pairs = game.moves().iter().zip(self.game().moves());
            let shared = pairs.take_while(|(theirs, ours)| theirs == ours).count();
            self.discard_half_turn(&mut events);
            self.undo_to(shared, &mut events);
            events.extend(self.reopen());
            for &mv in &game.moves()[shared..] {
                self.play_whole(mv, SteppedGame::play, &mut events)?;
            }
        }
        events.extend(self.change_game(|ours| {
            *ours = game;
            Ok::<_, Error>(())
        })?);
        Ok(events)
    }
}
