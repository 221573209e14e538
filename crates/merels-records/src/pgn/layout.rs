//! Holding moves to their layout, where no number vouches for whose they are.

use merels::text::Excerpt;

use crate::token::{Token, Tokens, Writing};
use crate::{Error, Problem};

/// Looks at the main line after its last number, where a lost move would go unnoticed. It refuses
/// a gap, and doubts each remark that could hide a move or have made one.
pub(super) fn check(tokens: &mut Tokens) -> Result<(), Error> {
    let is_anchor =
        |(_, token): &(u64, Token)| matches!(token, Token::Number { .. } | Token::Close);
    let anchor = tokens.iter().rposition(is_anchor);
    let is_move = |(_, token): &(u64, Token)| matches!(token, Token::Move(_));
    let last_move = tokens.iter().rposition(is_move).unwrap_or_default();
    for at in anchor.map_or(0, |anchor| anchor + 1)..tokens.len() {
        let line = tokens[at].0;
        let follows_opening_move = matches!(&tokens[..at], [.., before, last]
            if is_move(last) && before.0 < line && last.0 == line);
        let Token::Comment(remark) = &mut tokens[at].1 else { continue };
        if remark.writing != Writing::Remark {
            continue;
        }
        let text = &remark.text;
        if at < last_move && text.chars().count() <= 2 {
            let problem = Problem::Syntax { expected: "a move", text: Excerpt::of(text) };
            return Err(Error::at(line, problem));
        }
        remark.is_doubtful |= at < last_move || follows_opening_move && anchor.is_some();
    }
    if anchor.is_some() { Ok(()) } else { check_columns(tokens) }
}

/// Refuses a table of two columns that has an empty cell before its last row. From a pass or
/// a removal on, the columns need not be the sides'.
fn check_columns(tokens: &Tokens) -> Result<(), Error> {
    let keeps_columns = |(_, token): &&(u64, Token)| match token {
        Token::Move(mv) => mv.to().is_some(),
        _ => !matches!(token, Token::UnwrittenPass),
    };
    let in_columns = tokens.iter().take_while(keeps_columns);
    let moves: Vec<_> = in_columns.filter(|it| matches!(it.1, Token::Move(_))).collect();
    let rows = || moves.chunk_by(|a, b| a.0 == b.0);
    let full_rows = rows().filter(|row| row.len() == 2).count();
    let is_table = rows().all(|row| row.len() <= 2) && 2 * full_rows > rows().count();
    match rows().rev().skip(1).filter(|row| row.len() == 1).last() {
        Some(&[(line, alone)]) if is_table => {
            let expected = "two moves, as on the other lines";
            Err(Error::at(*line, Problem::Syntax { expected, text: Excerpt::of(alone) }))
        }
        _ => Ok(()),
    }
}
