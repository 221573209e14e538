//! PGN, and PlayOK's dialect of it.
//!
//! Reading has three stages: [`lexer`] makes tokens, [`split`] gathers one game's worth, and
//! [`tags`] and [`movetext`] give them meaning. So a bad game never disturbs the next.

mod escape;
mod lexer;
mod movetext;
pub(crate) mod playok;
mod split;
mod tags;
mod title;
mod write;

pub(crate) use split::Splitter;
pub(crate) use tags::check_ordinary_tag;
pub(crate) use write::write;

/// The marks that have signs, from number 1 on.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The number of the move that follows `turns` others. White's move opens each number.
pub(crate) fn move_number(turns: usize, is_black: bool) -> usize {
    1 + (turns + usize::from(!is_black)) / 2
}
