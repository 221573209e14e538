//! Holding move numbers to the moves, since a misfit means that moves would go to the wrong side.

use std::ops::RangeInclusive;

use merels::{Position, Side};

use super::tags::Header;
use crate::token::{Token, Tokens};
use crate::{Error, Problem, Warning};

/// The number of the move that follows `turns` others. White's move opens each number.
pub(crate) fn move_number(turns: usize, is_black: bool) -> usize {
    1 + (turns + usize::from(!is_black)) / 2
}

/// Takes away the numbers that end a text and have no move, and says whether there were any.
pub(super) fn drop_trailing_numbers(tokens: &mut Tokens) -> bool {
    let is_number = |(_, token): &mut (u64, Token)| matches!(token, Token::Number { .. });
    std::iter::from_fn(|| tokens.pop_if(is_number)).count() > 0
}

/// A line of play that is being read.
#[derive(Default)]
struct Line {
    /// Where its opening bracket is among the tokens.
    opening: usize,
    /// How many moves lead up to the next one.
    turns: usize,
    /// How many came before its latest number.
    numbered: Option<usize>,
    has_misfit: bool,
}

/// Refuses a main line whose numbers do not fit, and makes such a variation a comment. An opening
/// `1...` gives Black the first move, unless the header has said whose it is.
pub(super) fn check(
    tokens: &mut Tokens,
    header: &mut Header,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    let opener = tokens.iter().map(|(_, token)| token).find(|token| !token.is_aside());
    let mut skipped = 0;
    match opener {
        // A game that is set up may be numbered from anywhere.
        Some(Token::Number { number, .. }) if header.is_set_up => {
            skipped = number.saturating_sub(1)
        }
        Some(Token::Number { is_black: true, .. }) => {
            header.start = Position::with_first(header.start.rules(), Side::Black);
        }
        _ => {}
    }
    let black_starts = header.start.side_to_move() == Side::Black;
    let (mut line, mut outer, mut misfits) = (Line::default(), Vec::new(), Vec::new());
    for (at, (file_line, token)) in tokens.iter().enumerate() {
        match *token {
            Token::Move(_) => line.turns += 1,
            Token::Open => {
                let turns = line.turns.saturating_sub(1);
                outer.push(std::mem::replace(
                    &mut line,
                    Line { opening: at, turns, ..Line::default() },
                ));
            }
            Token::Close => {
                let closed = outer.pop().map(|outer| std::mem::replace(&mut line, outer));
                if let Some(Line { opening, has_misfit: true, .. }) = closed {
                    misfits.truncate(
                        misfits.partition_point(|it: &RangeInclusive<_>| *it.end() < opening),
                    );
                    misfits.push(opening..=at);
                }
            }
            Token::Number { number: found, is_black: is_marked_black } => {
                let is_black = line.turns.is_multiple_of(2) == black_starts;
                let expected = move_number(line.turns, is_black).saturating_add(skipped);
                // Before Black's move a plain number can only repeat White's, as in `1. d2 1. d6`.
                let repeats =
                    line.turns == 0 || line.numbered.is_some_and(|at| at + 1 >= line.turns);
                let suits_side =
                    if is_black { is_marked_black || repeats } else { !is_marked_black };
                line.has_misfit |= found != expected || !suits_side;
                line.numbered = Some(line.turns);
                if line.has_misfit && outer.is_empty() {
                    let side = if is_black { Side::Black } else { Side::White };
                    let found = merels::text::Excerpt::of(token);
                    return Err(Error::at(
                        *file_line,
                        Problem::MoveNumber { found, expected, side },
                    ));
                }
            }
            _ => {}
        }
    }
    if let Some(first) = misfits.first() {
        warnings.push(Warning::VariationNumbers(tokens[*first.start()].0));
        quote(tokens, &misfits);
    }
    Ok(())
}

/// Replaces each run of tokens with a comment that spells it out.
fn quote(tokens: &mut Tokens, runs: &[RangeInclusive<usize>]) {
    let (mut runs, mut text) = (runs.iter().peekable(), String::new());
    let mut places = 0..;
    tokens.retain_mut(|(_, token)| {
        let at = places.next().unwrap_or_default();
        if !runs.peek().is_some_and(|run| run.contains(&at)) {
            return true;
        }
        if !(text.is_empty() || text.ends_with('(') || matches!(token, Token::Close)) {
            text.push(' ');
        }
        text += &token.to_string();
        let is_last = runs.next_if(|run| *run.end() == at).is_some();
        if is_last {
            *token = Token::comment(std::mem::take(&mut text));
        }
        is_last
    });
}
