//! Who can take a seat.

use merels::{Game, Move};
use merels_bots::{Bot, Rng, Stop};

/// What ends a whole match early, such as a full disk or an exception in a caller's player.
pub type Abort = Box<dyn std::error::Error + Send + Sync>;

/// The match's stop was raised.
#[derive(Debug, thiserror::Error)]
#[error("the match was interrupted")]
struct Interrupted;

pub(crate) fn heed(stop: &Stop) -> Result<(), Abort> {
    if stop.is_stopped() { Err(Interrupted.into()) } else { Ok(()) }
}

/// Why a player has no move to give.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// It took too long, and loses the game. The text follows its name: "gave no move in 5 s".
    Late(String),
    /// It failed in another way, and loses the game.
    Failed(String),
    /// The match cannot go on.
    Abort(Abort),
}

/// A contestant. Every [`Bot`] is one.
pub trait Player {
    /// Gets ready for `game`, off the clock.
    ///
    /// # Errors
    /// Why it cannot play this game.
    fn prepare(&mut self, _game: &Game, _stop: &Stop) -> Result<(), Fault> {
        Ok(())
    }

    /// Its move in a game that is not over. A match never asks for a pass. `stop` is raised if it
    /// has been given up.
    ///
    /// # Errors
    /// Why it has no move to give.
    fn play(&mut self, game: &Game, rng: &mut Rng, stop: &Stop) -> Result<Move, Fault>;
}

pub(crate) fn or_fault(mv: Option<Move>, bot: &impl Bot) -> Result<Move, Fault> {
    let forfeit = || Fault::Failed("gave no move".into());
    mv.ok_or_else(|| bot.failure().map_or_else(forfeit, |failure| Fault::Abort(failure.into())))
}

impl<B: Bot> Player for B {
    fn play(&mut self, game: &Game, rng: &mut Rng, _: &Stop) -> Result<Move, Fault> {
        or_fault(self.choose(game, rng), self)
    }
}
