//! The text of several moves, which is read by following them from a position.

use core::iter::Peekable;

use crate::syntax::{is_cross, is_dash, is_space};
use crate::{Move, Position, SyntaxError};

impl Position {
    /// Reads moves that are played from here, with spaces or commas between them. A capture that
    /// stands apart belongs to the move before it if that owes one, and is otherwise a removal.
    /// The moves are not judged. A forced pass may be left out, and none is added.
    ///
    /// ```
    /// use merels::{Position, Rules};
    ///
    /// let count = |rules, text| Position::new(rules).parse_moves(text).count();
    /// assert_eq!(count(Rules::STANDARD, "a7 b6 d7 d6 g7 xb6"), 5);
    /// assert_eq!(count(Rules::EL_FILJA, "a7 b6 d7 d6 g7 xb6"), 6);
    /// ```
    pub fn parse_moves<'a>(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = Result<Move, SyntaxError>> + use<'a> {
        let (mut position, mut words) = (*self, words(text));
        core::iter::from_fn(move || {
            // A pass that is written is then illegal, and so changes nothing.
            position = position.after_forced_passes();
            Some(position.follow(words.next()?, &mut words))
        })
    }

    /// Reads the move that begins with `word`, and plays it if it is legal.
    pub(crate) fn follow<'a>(
        &mut self,
        word: &str,
        rest: &mut Peekable<impl Iterator<Item = &'a str>>,
    ) -> Result<Move, SyntaxError> {
        // Either of two captures may be written first, so any illegal move may be half of one.
        let mv = read_move(word, rest, |mv| !self.is_legal(mv))?;
        _ = self.play(mv);
        Ok(mv)
    }
}

/// The move of `word`, with the captures that follow it for as long as it `takes_more`.
fn read_move<'a>(
    word: &str,
    rest: &mut Peekable<impl Iterator<Item = &'a str>>,
    takes_more: impl Fn(Move) -> bool,
) -> Result<Move, SyntaxError> {
    let mut mv: Move = word.parse()?;
    while let Some(next) = rest.peek().filter(|next| next.starts_with(is_cross)) {
        let mut captures = mv.captures();
        for name in next.split(is_cross).skip(1) {
            captures.insert(name.parse()?);
        }
        let is_new = captures.len() == mv.captures().len() + next.matches(is_cross).count();
        if mv.to().is_none() || captures.len() > 2 || !is_new || !takes_more(mv) {
            break;
        }
        mv = mv.with_captures(captures);
        rest.next();
    }
    Ok(mv)
}

/// Splits `text` at spaces and commas, but not beside a dash or after an `x`.
pub(crate) fn words(mut text: &str) -> Peekable<impl Iterator<Item = &str>> {
    let is_gap = |c: char| is_space(c) || c == ',';
    let words = core::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let mut rest = text.trim_start_matches(|c| !is_gap(c));
        loop {
            let (word, next) =
                (&text[..text.len() - rest.len()], rest.trim_start_matches(is_space));
            let goes_on =
                word.ends_with(is_dash) || word.ends_with(is_cross) || next.starts_with(is_dash);
            if !goes_on || !next.starts_with(|c| !is_gap(c)) {
                text = next;
                return (!word.is_empty()).then_some(word);
            }
            rest = next.trim_start_matches(|c| !is_gap(c));
        }
    });
    words.peekable()
}
