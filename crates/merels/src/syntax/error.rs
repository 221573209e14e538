//! Why text cannot be read.

use core::fmt;

use super::Excerpt;
use crate::Board;
use crate::coded::coded_error;

coded_error! {
    /// Text that cannot be read, as opposed to text that means something illegal.
    pub enum SyntaxError {
        #[error("\"{0}\" is not a point")]
        Point(Excerpt) = "bad_point",
        #[error("\"{0}\" is not a move: write d6, d6-d5, d6xa1, d6-d5xa1, xa1 or pass")]
        Move(Excerpt) = "bad_move",
        #[error("unknown {kind} \"{text}\": expected {}", Alternatives(expected))]
        Name { kind: &'static str, text: Excerpt, expected: &'static [&'static str] } = "bad_name",
        #[error("row {rank} of board {board} is {points} points of W, B, x or a dot, not \"{text}\"")]
        Row { board: Board, rank: u8, points: u8, text: Excerpt } = "bad_row",
        #[error("a position on board {board} has {expected} rows between slashes, not {found}")]
        Rows { board: Board, expected: u8, found: usize } = "bad_rows",
        #[error("expected {expected}, not \"{text}\"")]
        Unexpected { expected: &'static str, text: Excerpt } = "unexpected_text",
        #[error("the text ends before {0}")]
        Missing(&'static str) = "missing_text",
    }
}

/// Prints names as "a, b or c".
pub(crate) struct Alternatives<'a>(pub &'a [&'a str]);

impl fmt::Display for Alternatives<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, name) in self.0.iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == self.0.len() => " or ",
                _ => ", ",
            };
            write!(f, "{joint}{name}")?;
        }
        Ok(())
    }
}
