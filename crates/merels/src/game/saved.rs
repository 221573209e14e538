//! The parts of a game that are stored, which its text and serde forms share.

use alloc::vec::Vec;

use crate::{Error, FormatError, Game, Move, Outcome, Position, Side};

pub(crate) const VERSION: u32 = 1;

/// A draw offer that was made, or with no side declined, after some number of moves.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct OfferChange {
    pub after: usize,
    pub by: Option<Side>,
}

pub(crate) struct SavedGame {
    pub start: Position,
    /// With the undone ones.
    pub moves: Vec<Move>,
    pub undone: usize,
    pub offers: Vec<OfferChange>,
    /// What was declared after the last move.
    pub ending: Option<Outcome>,
}

impl SavedGame {
    pub fn of(game: &Game) -> SavedGame {
        let mut offers = Vec::new();
        let mut carried = None;
        for (after, state) in game.states.iter().enumerate() {
            if state.offer != carried && state.outcome.is_none() {
                offers.push(OfferChange { after, by: state.offer });
            }
            carried = state.lasting_offer();
        }
        let last = game.states[game.moves.len()];
        SavedGame {
            start: *game.start(),
            moves: game.moves.clone(),
            undone: game.undone_moves().len(),
            offers,
            ending: last.outcome.filter(|outcome| outcome.reason.is_declared()),
        }
    }

    /// Refuses a list of moves, or of changes to the offer, that is too long to store.
    pub fn check_length(length: usize) -> Result<(), FormatError> {
        if length > Game::MAX_SAVED_MOVES { Err(FormatError::TooLong) } else { Ok(()) }
    }

    /// Plays the game again, so that nothing stored is taken on trust.
    pub fn replay(&self) -> Result<Game, Error> {
        let mut game = Game::from_position(self.start);
        let mut offers = self.offers.iter().peekable();
        for played in 0..=self.moves.len() {
            while let Some(offer) = offers.next_if(|offer| offer.after == played) {
                game.set_offer(offer.by)?;
            }
            if let Some(&mv) = self.moves.get(played) {
                let refused = |reason| FormatError::IllegalMove { number: played + 1, mv, reason };
                game.play(mv).map_err(refused)?;
            }
        }
        if offers.next().is_some() {
            return Err(FormatError::Corrupt("its draw offers do not follow its moves").into());
        }
        if let Some(ending) = self.ending {
            game.declare(ending)?;
        }
        for _ in 0..self.undone {
            game.step_back().ok_or(FormatError::Corrupt("more moves are undone than it has"))?;
        }
        Ok(game)
    }
}
