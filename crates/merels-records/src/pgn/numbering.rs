//! Holding move numbers to the moves, since a misfit means that moves would go to the wrong side.

use std::ops::RangeInclusive;

use merels::text::Excerpt;
use merels::{Move, Position, Side};

use super::counting::{Count, Way};
use super::tags::Header;
use crate::token::{Token, Tokens};
use crate::{Error, Problem, Warning};

/// Takes away the numbers that end a text and have no move, and says whether there were any.
pub(super) fn drop_trailing_numbers(tokens: &mut Tokens) -> bool {
    let is_number = |(_, token): &mut (u64, Token)| matches!(token, Token::Number { .. });
    std::iter::from_fn(|| tokens.pop_if(is_number)).count() > 0
}

/// Whether the last number has no move, as in `9. c5 e3 10. *`. A pass that is due is then to come.
pub(super) fn ends_in_a_number(tokens: &Tokens) -> bool {
    let is_play = |token: &&Token| !token.is_aside() && !matches!(token, Token::Result(_));
    matches!(tokens.iter().map(|(_, token)| token).rfind(is_play), Some(Token::Number { .. }))
}

/// Reads the number that opens a game, and says how many come before it. `1...` gives Black the
/// first move, unless the header has said whose it is.
pub(super) fn read_opener(tokens: &Tokens, header: &mut Header) -> usize {
    match tokens.iter().map(|(_, token)| token).find(|token| !token.is_aside()) {
        // A game that is set up may be numbered from anywhere.
        Some(Token::Number { number, .. }) if header.is_set_up => return number.saturating_sub(1),
        Some(Token::Number { is_black: true, .. }) => {
            header.start = Position::with_first(header.start.rules(), Side::Black);
        }
        _ => {}
    }
    0
}

/// A line of play that is being read.
struct Line {
    /// Where its opening bracket is among the tokens.
    opening: usize,
    /// Each way of counting that all its numbers have fitted: now, and before the last move.
    counts: Vec<(Count, Count)>,
}

impl Line {
    fn new(opening: usize, counts: impl Iterator<Item = Count>) -> Line {
        Line { opening, counts: counts.map(|count| (count, count)).collect() }
    }

    /// The main line, whose numbers begin with the first move that is written.
    fn main(tokens: &Tokens, start: &Position) -> Line {
        let (passes, first) = next_move(tokens);
        let mover = if passes % 2 == 0 { start.side_to_move() } else { !start.side_to_move() };
        let ways: &[Way] = match start.rules().is_regional() {
            true => &[Way::Turns, Way::Words, Way::Moves],
            false => &[Way::Turns],
        };
        // Sanmill begins in White's column with a removal, whoever makes it.
        let is_sideless = mover == Side::Black && first.is_some_and(|mv| mv.to().is_none());
        let sideless = is_sideless.then(|| Count::new(Way::Words, mover, Side::White));
        Line::new(0, ways.iter().map(|&way| Count::new(way, mover, mover)).chain(sideless))
    }

    #[inline]
    fn add(&mut self, mv: Move, is_written: bool) {
        for (now, before) in &mut self.counts {
            *before = *now;
            now.add(mv, is_written);
        }
    }
}

/// How many unwritten passes come before the next move, and that move.
#[inline]
fn next_move<'a>(tokens: impl IntoIterator<Item = &'a (u64, Token)>) -> (usize, Option<Move>) {
    let mut passes = 0;
    for (_, token) in tokens {
        match token {
            Token::UnwrittenPass => passes += 1,
            Token::Move(mv) => return (passes, Some(*mv)),
            _ => {}
        }
    }
    (passes, None)
}

/// Refuses a main line whose numbers fit no one way of counting, and makes such a variation a
/// comment. `skipped` numbers come before the first.
pub(super) fn check(
    tokens: &mut Tokens,
    start: &Position,
    skipped: usize,
    warnings: &mut Vec<Warning>,
) -> Result<(), Error> {
    let (mut line, mut outer, mut misfits) = (Line::main(tokens, start), Vec::new(), Vec::new());
    let mut has_begun = false;
    for (at, (file_line, token)) in tokens.iter().enumerate() {
        match *token {
            Token::Move(mv) => {
                line.add(mv, true);
                has_begun = true;
            }
            Token::UnwrittenPass if has_begun => line.add(Move::PASS, false),
            Token::Open => {
                let counts = line.counts.iter().flat_map(|(_, before)| before.branched());
                let variation = Line::new(at, counts);
                outer.push(std::mem::replace(&mut line, variation));
            }
            Token::Close => {
                let closed = outer.pop().map(|outer| std::mem::replace(&mut line, outer));
                if let Some(Line { opening, .. }) = closed.filter(|line| line.counts.is_empty()) {
                    misfits.truncate(
                        misfits.partition_point(|it: &RangeInclusive<_>| *it.end() < opening),
                    );
                    misfits.push(opening..=at);
                }
            }
            Token::Number { number, is_black } => {
                let number = number.saturating_sub(skipped);
                // Nearly every number of a large file needs no look at what follows it.
                if let [(only, _)] = &mut line.counts[..]
                    && only.accepts(number, is_black, 0)
                {
                    continue;
                }
                let is_near = |(_, token): &&(u64, Token)| {
                    has_begun && !matches!(token, Token::Number { .. } | Token::Open | Token::Close)
                };
                let (passes, _) = next_move(tokens[at + 1..].iter().take_while(is_near));
                let due = line.counts.first().map(|(now, _)| now.expected());
                line.counts.retain_mut(|(now, _)| now.accepts(number, is_black, passes));
                if let (Some((due, side)), [], []) = (due, &line.counts[..], &outer[..]) {
                    let (found, expected) = (Excerpt::of(token), due.saturating_add(skipped));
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
