//! Other programs' ways to write a game. Each yields the tokens that PGN would.
//!
//! A dialect's `read` is given the rest of a line. If it knows what stands first there, it adds
//! the tokens and returns the text that is left. Otherwise it returns `None`, and adds nothing.

pub(crate) mod goldtoken;
pub(crate) mod playok;
pub(crate) mod position;
pub(crate) mod rings;
pub(crate) mod settings;
pub(crate) mod signs;

use crate::token::Token;

pub(crate) type Read = for<'a> fn(&'a str, &mut Vec<Token>) -> Option<&'a str>;

/// Those that are asked at the start of a line, before it is taken for a title.
pub(crate) const LINES: [Read; 6] = [
    goldtoken::read,
    settings::read,
    position::read_labelled,
    position::read,
    rings::read_heading,
    rings::read,
];

/// Those that are asked anywhere.
pub(crate) const WORDS: [Read; 3] = [position::read, rings::read, signs::read];

/// What follows `word` at the start of `text`, in any case.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The digits at the start of `text` as a number, and what follows them.
pub(crate) fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
