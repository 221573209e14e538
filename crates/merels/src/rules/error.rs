//! Why options make no rule set.

use crate::coded::coded_error;
use crate::syntax::Excerpt;
use crate::{Board, RuleOption};

coded_error! {
    /// Options that do not make a rule set.
    pub enum RulesError {
        #[error("{option} must be {}, not \"{value}\"", option.values())]
        BadValue { option: RuleOption, value: Excerpt } = "bad_value",
        #[error("{pieces} pieces a side do not fit on board {board}: set pieces to {} or fewer",
            board.points().len() / 2)]
        PiecesDoNotFit { board: Board, pieces: u8 } = "pieces_do_not_fit",
    }
}
