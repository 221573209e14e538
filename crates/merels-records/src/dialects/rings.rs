//! Points as `(ring,seat)`, as NineChess and Sanmill's old logs write them.

use merels::text::{Excerpt, is_dash};
use merels::{Move, Point};

use super::{after, leading_number};
use crate::Problem;
use crate::fen::squares;
use crate::token::Token;

/// Reads `(3,1)`, `(3,1)->(3,2)` or `-(2,4)`, and keeps the time after it as a comment.
pub(crate) fn read<'a>(text: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    let (step, rest) = step(text)?;
    tokens.push(step);
    let word = rest.trim_start();
    let after_time = word.trim_start_matches(|c: char| c.is_ascii_digit() || ":.".contains(c));
    let time = &word[..word.len() - after_time.len()];
    if !time.contains(':') {
        return Some(rest);
    }
    tokens.push(Token::comment(time));
    Some(after_time)
}

/// Reads NineChess's first line, such as `r3 s000 t00`, which gives its rules by a number.
pub(crate) fn read_heading<'a>(line: &'a str, tokens: &mut Vec<Token>) -> Option<&'a str> {
    let field = |rest, letter| Some(leading_number(after(rest, letter)?)?.1);
    let rest = ["r", "s", "t"].into_iter().try_fold(line, field)?;
    tokens.push(Token::UnknownRules(line[..line.len() - rest.len()].to_owned()));
    Some(rest)
}

fn step(text: &str) -> Option<(Token, &str)> {
    let (token, rest) = match text.strip_prefix(is_dash) {
        Some(rest) => {
            point(rest).map(|(taken, rest)| (taken.map(|it| Token::Captures(vec![it])), rest))?
        }
        None => {
            let (first, rest) = point(text)?;
            let (mv, rest) =
                match rest.trim_start().strip_prefix(is_dash).and_then(|it| it.strip_prefix('>')) {
                    Some(rest) => point(rest.trim_start()).map(|(to, rest)| {
                        (first.zip(to).map(|(from, to)| Move::shift(from, to)), rest)
                    })?,
                    None => (first.map(Move::place), rest),
                };
            (mv.map(Token::Move), rest)
        }
    };
    let (expected, text) =
        ("rings from 1 to 3 and seats from 1 to 8", &text[..text.len() - rest.len()]);
    Some((
        token.unwrap_or_else(|| Problem::Syntax { expected, text: Excerpt::of(text) }.into()),
        rest,
    ))
}

/// Reads a pair of numbers, which may name no point.
fn point(text: &str) -> Option<(Option<Point>, &str)> {
    let (ring, rest) = leading_number(text.strip_prefix('(')?.trim_start())?;
    let (seat, rest) = leading_number(after(rest, ",")?.trim_start())?;
    let point = || squares().get(ring.checked_sub(1)?)?.get(seat.checked_sub(1)?).copied();
    Some((point(), after(rest, ")")?))
}
