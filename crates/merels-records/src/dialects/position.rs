//! A position outside any tag: Sanmill's FEN, or our own text.

use merels::text::is_space;

use super::after;
use crate::token::Token;

/// Reads a position that stands alone. What follows it on its line may be moves.
pub(crate) fn read<'a>(text: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    let board = text.split(is_space).next().filter(|board| is_board(board))?;
    let mut rest = &text[board.len()..];
    let is_field = |word: &&str| !word.is_empty() && !word.contains(['.', '{', ';', '[']);
    while let Some(field) =
        rest.trim_start_matches(is_space).split(is_space).next().filter(is_field)
        && !field.eq_ignore_ascii_case("moves")
    {
        rest = &rest.trim_start_matches(is_space)[field.len()..];
    }
    tokens.push(Token::Position(text[..text.len() - rest.len()].to_owned()));
    Some(after(rest, "moves").unwrap_or(rest))
}

/// Reads a position after the label `FEN`.
pub(crate) fn read_labelled<'a>(line: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    read(after(line, "FEN")?.trim_start_matches(|c| is_space(c) || ":=".contains(c)), tokens)
}

/// Whether `line` is a command to an engine. It has the engine's last position, which says nothing
/// about the game's first.
pub(crate) fn is_engine_command(line: &str) -> bool {
    let rest = after(line, "position").unwrap_or_default();
    after(rest, "fen").or_else(|| after(rest, "startpos")).is_some()
}

/// Whether `word` is shaped like the first field of either form, even if it is cut or mistyped.
pub(crate) fn is_board(word: &str) -> bool {
    let is_made_of = |marks: &str| word.chars().all(|c| c == '/' || marks.contains(c));
    let (rows, is_long) = (word.split('/').count(), word.len() >= 8);
    is_long && (rows > 1 && is_made_of("*@OoXx0") || rows > 2 && is_made_of(".…WBwbx"))
}
