//! The signs that annotators use for evaluations, and the other spellings of results.

use merels::GameResult::{self, BlackWins, Draw, WhiteWins};
use merels::text::{is_dash, is_space};

use crate::token::Token;

/// Each with the number that PGN has for it.
const MARKS: [(&str, u8); 21] = [
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("+=", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("=/+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("+--", 20),
    ("-+", 19),
    ("--+", 21),
];

const RESULTS: [(&str, GameResult); 13] = [
    ("1-0", WhiteWins),
    ("1:0", WhiteWins),
    ("0-1", BlackWins),
    ("0:1", BlackWins),
    ("1/2-1/2", Draw),
    ("1/2:1/2", Draw),
    ("1/2", Draw),
    ("½-½", Draw),
    ("½:½", Draw),
    ("½", Draw),
    ("0.5-0.5", Draw),
    ("0.5:0.5", Draw),
    ("0,5-0,5", Draw),
];

pub(crate) fn read<'a>(text: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    let result = leading_result(text).map(|(result, rest)| (Token::Result(result), rest));
    let (token, rest) =
        result.or_else(|| mark(text).map(|(mark, rest)| (Token::Mark(mark), rest)))?;
    tokens.push(token);
    Some(rest)
}

/// Whether `text` begins with the sign of an evaluation, which then ends the move before it.
pub(crate) fn is_mark(text: &str) -> bool {
    mark(text).is_some()
}

/// The result that is all of `text`.
pub(crate) fn result(text: &str) -> Option<GameResult> {
    let whole = leading_result(text.trim_matches(is_space)).filter(|(_, rest)| rest.is_empty());
    whole.map(|(result, _)| result).or_else(|| text.parse().ok())
}

fn mark(text: &str) -> Option<(u8, &str)> {
    let is_end = |rest: &str| !rest.starts_with(|c| is_dash(c) || "+=>".contains(c));
    text.starts_with(|c: char| !c.is_ascii_alphanumeric()).then_some(())?;
    let found = MARKS.iter().filter_map(|&(sign, mark)| Some((mark, after(text, sign, false)?)));
    found.min_by_key(|(_, rest)| rest.len()).filter(|(_, rest)| is_end(rest))
}

fn leading_result(text: &str) -> Option<(GameResult, &str)> {
    let is_end = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c));
    text.starts_with(['0', '1', '½']).then_some(())?;
    let mut found = RESULTS.iter().filter_map(|&(sign, it)| Some((it, after(text, sign, true)?)));
    found.next().filter(|(_, rest)| is_end(rest))
}

/// What follows `sign`, in which any dash stands for a hyphen. A `spaced` one may have room around
/// that.
fn after<'a>(text: &'a str, sign: &str, spaced: bool) -> Option<&'a str> {
    let trim = |text: &'a str| text.trim_start_matches(|c| spaced && is_space(c));
    sign.chars().try_fold(text, |rest, c| match c {
        '-' => trim(rest).strip_prefix(is_dash).map(trim),
        _ => rest.strip_prefix(c),
    })
}
