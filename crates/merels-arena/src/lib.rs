//! Matches between bots, and both sides of the engine protocol.
//!
//! ```
//! use merels::Position;
//! use merels_arena::{Arena, Played, Player};
//! use merels_bots::{Greedy, Random};
//!
//! let seat = || -> [Box<dyn Player>; 2] { [Box::new(Greedy), Box::new(Random)] };
//! let print = |played: Played| Ok(println!("{}", played.game.result()));
//! let score = Arena::new(Position::default()).games(10).threads(2).play(seat, print)?;
//! assert!(score.wins > score.losses);
//! # Ok::<(), merels_arena::Abort>(())
//! ```

#![deny(clippy::missing_errors_doc)]

mod arena;
mod effort;
mod entrant;
mod opening;
mod played;
mod player;
mod score;
pub mod uci;

pub use arena::{Arena, Observer};
pub use effort::Effort;
pub use entrant::{Entrant, EntrantError};
pub use played::{Forfeit, Played};
pub use player::{Abort, Fault, Player};
pub use score::{EloDifference, Score};
