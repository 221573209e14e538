//! The text forms of points, moves and rules, and a diagram of a board.

mod diagram;
mod moves;
mod rules;

pub use self::diagram::Diagram;
pub use crate::syntax::Excerpt;
#[doc(hidden)]
pub use crate::syntax::{find_name, is_cross, is_dash, is_space};
