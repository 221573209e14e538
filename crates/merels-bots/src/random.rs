//! The simplest bot.

use merels::{Game, Move};

use crate::{Bot, Rng};

/// Picks uniformly at each step: first a placement or shift, then each capture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Bot for Random {
    fn choose(&mut self, game: &Game, rng: &mut Rng) -> Option<Move> {
        // A position cannot see a resignation or a repetition, so ask the game.
        if game.is_over() {
            return None;
        }
        game.position().random_move(|| rng.next_u32())
    }
}
