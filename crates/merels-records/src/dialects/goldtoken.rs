//! GoldToken's rows, such as `7  Place to d6, take a1  d2 -> d3`, and the page around them.

use merels::text::is_dash;
use merels::{Move, Point};

use super::{after, leading_number};
use crate::token::Token;

pub(crate) fn read<'a>(line: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    let (number, cells) = row(line)?;
    // An empty first cell leaves two tabs.
    let gap = &cells[..cells.len() - cells.trim_start().len()];
    tokens.push(Token::Number { number, is_black: gap.matches('\t').count() > 1 });
    let mut rest = cells;
    while let Some((token, after)) = capture(rest).or_else(|| placement_or_shift(rest)) {
        tokens.push(token);
        rest = after;
    }
    Some(rest)
}

/// Whether `line` is a game's first row.
pub(crate) fn is_first_row(line: &str) -> bool {
    row(line.trim_start()).is_some_and(|(number, _)| number == 1)
}

/// Whether `line` begins the part of the page that lies below the game.
pub(crate) fn is_footer(line: &str) -> bool {
    after(line, "Quick Jump").is_some()
}

/// Its number and its cells.
fn row(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = leading_number(line)?;
    let cells = rest.strip_prefix('.').unwrap_or(rest);
    placement_or_shift(cells).map(|_| (number, cells))
}

fn placement_or_shift(text: &str) -> Option<(Token, &str)> {
    if let Some(rest) = after(text, "Place").and_then(|rest| after(rest, "to")) {
        return point(rest).map(|(to, rest)| (Token::Move(Move::place(to)), rest));
    }
    let (from, rest) = point(text)?;
    let arrow = rest.trim_start();
    let rest =
        arrow.strip_prefix('→').or_else(|| arrow.strip_prefix(is_dash)?.strip_prefix('>'))?;
    point(rest).map(|(to, rest)| (Token::Move(Move::shift(from, to)), rest))
}

fn capture(text: &str) -> Option<(Token, &str)> {
    let (taken, rest) = point(after(after(text, ",").unwrap_or(text), "take")?)?;
    Some((Token::Captures(vec![taken]), rest))
}

fn point(text: &str) -> Option<(Point, &str)> {
    let (name, rest) = text.trim_start().split_at_checked(2)?;
    Some((name.parse().ok().filter(|_| !rest.starts_with(char::is_alphanumeric))?, rest))
}
