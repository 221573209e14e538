//! Matches between bots.
//!
//! ```
//! use merels::Position;
//! use merels_bots::{Greedy, Random};
//!
//! let score = merels_arena::play_match(&Position::default(), &mut Greedy, &mut Random, 10, 1);
//! assert!(score.wins > score.losses);
//! ```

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

/// Plays `games` games from `start`, with `first` as White in the even ones and as Black in the
/// odd ones.
///
/// A bot that gives no move, or an illegal one, loses. Under rules without limits, a game that
/// has [stalled](Position::is_stalled) counts as drawn.
pub fn play_match<'a>(
    start: &Position,
    first: &mut (dyn Bot + 'a),
    second: &mut (dyn Bot + 'a),
    games: u64,
    seed: u64,
) -> Score {
    let mut score = Score::default();
    for index in 0..games {
        let first_side = Side::BOTH[(index % 2) as usize];
        let (mut game, mut rng) = (Game::from_position(*start), Rng::stream(seed, index));
        let winner = loop {
            if game.is_over() || game.position().is_stalled() {
                break game.result().winner();
            }
            let side = game.position().side_to_move();
            let bot = if side == first_side { &mut *first } else { &mut *second };
            if bot.choose(&game, &mut rng).is_none_or(|mv| game.play(mv).is_err()) {
                break Some(!side);
            }
        };
        match winner {
            None => score.draws += 1,
            Some(side) if side == first_side => score.wins += 1,
            Some(_) => score.losses += 1,
        }
    }
    score
}
