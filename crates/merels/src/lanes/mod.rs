//! Many games at once, one to each lane of a vector.
//!
//! The code is written for one game and has no branch, and the compiler vectorises the loops
//! over a [`Block`]. A long chain of dependent instructions leaves the processor idle, so work is
//! cut into short stages, each of which runs over many blocks.

mod block;
mod history;
mod layout;
mod playout;
mod random;
mod steps;
mod width;

pub use self::block::{Block, LaneSet};
pub use self::history::History;
pub use self::layout::{LANES, Words};
pub(crate) use self::playout::RandomGames;
pub use self::random::{Choice, Choices, Search, Searches};
pub use self::steps::{Lane, LaneRules, LaneStep, LaneSteps, LegalSteps, when};
pub use self::width::Width;
