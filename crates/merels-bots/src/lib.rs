//! Computer players for [`merels`]. Each plays every rule set, and unless it has a time limit, a
//! seed gives the same game on every platform.
//!
//! ```
//! use merels::{Game, Rules};
//! use merels_bots::{Bot, BotName, Rng};
//!
//! let mut bot = "level:3".parse::<BotName>()?.build();
//! let (mut game, mut rng) = (Game::new(Rules::STANDARD), Rng::new(7));
//! while let Some(mv) = bot.choose(&game, &mut rng) {
//!     game.play(mv)?;
//! }
//! assert!(game.is_over());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Choosing a bot | [`BotName`], [`Level`], [`SearchOptions`], [`MctsOptions`] |
//! | Thinking in slices, or on another thread | [`Thinker`], [`Stop`] |
//! | Scores and lines, to which `merels-coach` adds reasons | [`Analyst`], [`Hint`], [`Review`] |
//! | Writing your own | [`Bot`], and the short sources of [`Random`] and [`Greedy`] |

#![deny(clippy::missing_errors_doc)]

mod analysis;
mod analyst;
mod evaluate;
mod greedy;
mod history;
mod level;
mod mcts;
mod name;
mod options;
mod pace;
#[cfg(feature = "tables")]
mod perfect;
mod random;
mod review;
mod rng;
mod search;
mod thinker;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;

pub use analysis::{Analysis, Evaluation, Hint, Request};
pub use analyst::Analyst;
pub use greedy::Greedy;
pub use level::Level;
use merels::{Game, Move};
pub use name::{BotName, NameError};
pub use options::{MctsOptions, SearchOptions};
pub use pace::{Clock, Stop, system_clock};
#[cfg(feature = "tables")]
pub use perfect::SharedTables;
pub use random::Random;
pub use review::{Review, Slip};
pub use rng::Rng;
pub use thinker::Thinker;

/// A computer player.
pub trait Bot {
    /// A legal move for the side to move, or `None` if the game is over. All chance comes from
    /// `rng`, so that a seed repeats a game.
    fn choose(&mut self, game: &Game, rng: &mut Rng) -> Option<Move>;

    /// Why it has just given no move in a game that goes on, such as tables that are damaged.
    /// A built-in bot that was refused its memory says so from the start.
    fn failure(&self) -> Option<Failure> {
        None
    }
}

/// Why a bot cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// The stable name of the cause, which every binding carries.
    pub code: &'static str,
    /// The cause in words.
    pub message: String,
}

impl Failure {
    fn out_of_memory(bytes: usize) -> Failure {
        let message = format!("cannot get {} MiB of memory to think in", bytes.div_ceil(1 << 20));
        Failure { code: "out_of_memory", message }
    }
}

/// A heap sort, since each use of a slice's sort adds some 15 kB to the libraries that games ship.
fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BinaryHeap<T>>().into_sorted_vec()
}
