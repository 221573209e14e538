//! Computer players for [`merels`]. Each plays every rule set, and a seed gives the same game
//! on every platform.
//!
//! ```
//! use merels::{Game, Rules};
//! use merels_bots::{Bot, Greedy, Rng};
//!
//! let (mut game, mut rng) = (Game::new(Rules::STANDARD), Rng::new(7));
//! while let Some(mv) = Greedy.choose(&game, &mut rng) {
//!     game.play(mv)?;
//! }
//! assert!(game.is_over());
//! # Ok::<(), merels::Error>(())
//! ```
//!
//! To write your own, implement [`Bot`]. The sources of [`Random`] and [`Greedy`] are short.

mod greedy;
mod name;
mod random;
mod rng;

pub use greedy::Greedy;
use merels::{Game, Move};
pub use name::{BotName, NameError};
pub use random::Random;
pub use rng::Rng;

/// A computer player.
pub trait Bot {
    /// A legal move for the side to move, or `None` if the game is over. All chance comes from
    /// `rng`, so that a seed repeats a game.
    fn choose(&mut self, game: &Game, rng: &mut Rng) -> Option<Move>;
}
