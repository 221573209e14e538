//! Matches between bots.
//!
//! ```
//! use merels::Position;
//! use merels_bots::{Greedy, Random};
//!
//! let score = merels_arena::play_match(&Position::default(), &mut Greedy, &mut Random, 10, 1);
//! assert!(score.wins > score.losses);
//! ```

use std::ops::AddAssign;

use merels::{Game, Position, Side};
use merels_bots::{Bot, Rng};

/// The first bot's results in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Games that it won.
    pub wins: u64,
    /// Games that were drawn.
    pub draws: u64,
    /// Games that it lost.
    pub losses: u64,
}

impl Score {
    /// Its share of the points, from 0 to 1, with a draw as half a win. It needs a game.
    pub fn share(self) -> Option<f64> {
        let games = self.wins + self.draws + self.losses;
        (games > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / games as f64)
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// Plays `games` games from `start`, with colours swapped after each.
pub fn play_match(
    start: &Position,
    first: &mut dyn Bot,
    second: &mut dyn Bot,
    games: u64,
    seed: u64,
) -> Score {
    let mut score = Score::default();
    for index in 0..games {
        score += play_game(start, first, second, index, seed);
    }
    score
}

/// Plays game `index` of a match, in which `first` is White if `index` is even.
///
/// A bot that gives no move, or an illegal one, loses. Under rules without limits, a game that
/// has [stalled](Position::is_stalled) counts as drawn.
pub fn play_game(
    start: &Position,
    first: &mut dyn Bot,
    second: &mut dyn Bot,
    index: u64,
    seed: u64,
) -> Score {
    let first_side = Side::BOTH[(index % 2) as usize];
    let (mut game, mut rng) = (Game::from_position(*start), Rng::stream(seed, index));
    let winner = loop {
        if game.is_over() || game.position().is_stalled() {
            break game.result().winner();
        }
        let side = game.position().side_to_move();
        let bot: &mut dyn Bot = if side == first_side { first } else { second };
        if bot.choose(&game, &mut rng).is_none_or(|mv| game.play(mv).is_err()) {
            break Some(!side);
        }
    };
    let games_won_by = |side| u64::from(winner == side);
    Score {
        wins: games_won_by(Some(first_side)),
        draws: games_won_by(None),
        losses: games_won_by(Some(!first_side)),
    }
}
