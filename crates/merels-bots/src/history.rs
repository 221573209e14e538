//! What a search must know of the moves before its root.

use merels::{Game, Position};

use crate::sorted;

/// The positions that would draw the game by repetition if they came once more.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    sorted_keys: Vec<u64>,
}

impl Drawing {
    pub fn of(game: &Game) -> Drawing {
        let rules = game.rules();
        if rules.repetition() == 0 {
            return Drawing::default();
        }
        // Nothing from before a placement or a capture can occur again.
        let recent = game.positions().rev().take(usize::from(game.position().quiet_turns()) + 1);
        let keys = sorted(recent.map(Position::key));
        let runs = keys.chunk_by(|a, b| a == b);
        let drawing = runs.filter(|run| rules.draws_by_repetition(run.len() as u32 + 1));
        Drawing { sorted_keys: drawing.map(|run| run[0]).collect() }
    }

    #[inline]
    pub fn contains(&self, key: u64) -> bool {
        self.sorted_keys.binary_search(&key).is_ok()
    }
}
