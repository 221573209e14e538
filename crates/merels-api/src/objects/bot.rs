//! The calls of a [`SeededBot`]: start it, let it think, and ask for its move.

use std::time::Duration;

use merels::{Game, Move};
use merels_bots::{Bot as _, Rng, Thinker};

use crate::call::calls;

/// A bot with its own chance, which runs on from move to move.
pub struct SeededBot {
    pub(super) thinker: Thinker,
    pub(super) rng: Rng,
}

impl merels_coach::Think for SeededBot {
    fn think(&mut self, slice: Duration) -> bool {
        self.thinker.think(slice)
    }

    fn progress(&self) -> f64 {
        self.thinker.progress()
    }

    fn nodes(&self) -> u64 {
        self.thinker.nodes()
    }
}

calls! {
    thinking bot: SeededBot;
    /// Begins to choose the next move of `game`.
    "start" { game: Game } -> () => bot.thinker.start(&game, &mut bot.rng);
    /// Its best move so far, or null if the game is over.
    "best_move" {} -> Option<Move>
        => bot.thinker.failure().map_or(Ok(bot.thinker.best_move()), Err)?;
}
