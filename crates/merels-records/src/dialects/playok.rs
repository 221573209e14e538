//! PlayOK's notation, which numbers the points from 1 to 24 in reading order.
//!
//! A bare number is a point there and a move number elsewhere, so this reads a whole game's words.

use merels::text::{Excerpt, is_cross, is_dash};
use merels::{Board, Move, Point};

use crate::token::{Token, Tokens};
use crate::{Error, Problem};

/// Turns each word into what it means, and says whether the game is in this notation.
pub(crate) fn read(tokens: &mut Tokens) -> Result<bool, Error> {
    let is_playok = is_notation_of(tokens);
    if is_playok {
        mark_dotless_numbers(tokens);
    }
    if !tokens.iter().any(|(_, token)| matches!(token, Token::Word(_))) {
        return Ok(false);
    }
    for (line, token) in std::mem::take(tokens) {
        match token {
            Token::Word(word) => explain(&word, is_playok, |token| tokens.push((line, token)))
                .map_err(|problem| Error::at(line, problem))?,
            _ => tokens.push((line, token)),
        }
    }
    Ok(is_playok)
}

/// The last word of a text, if it could be the start of another, as `1` is of `19`.
pub(crate) fn open_ended(tokens: &Tokens) -> Option<Excerpt> {
    let Some((_, Token::Word(word))) = tokens.last() else { return None };
    let last_point = word.rsplit(|c| is_dash(c) || is_cross(c)).next();
    (matches!(last_point, Some("1" | "2")) && is_notation_of(tokens)).then(|| Excerpt::of(word))
}

fn is_notation_of(tokens: &Tokens) -> bool {
    !tokens.iter().any(|(_, token)| match token {
        Token::Move(mv) => *mv != Move::PASS,
        _ => matches!(token, Token::Captures(_)),
    })
}

/// Gives `add` the tokens that `word` stands for.
fn explain(word: &str, is_playok: bool, mut add: impl FnMut(Token)) -> Result<(), Problem> {
    let expected = |expected| Problem::Syntax { expected, text: Excerpt::of(word) };
    let letters = is_playok.then(|| to_letters(word)).flatten();
    if letters.is_none() && word.starts_with(|c: char| c.is_ascii_digit()) {
        match word.parse() {
            _ if is_playok => return Err(expected("a move, with points from 1 to 24")),
            Ok(number) => add(Token::Number { number, is_black: false }),
            Err(_) => return Err(expected("a move")),
        }
    } else {
        Token::of_play(letters.as_deref().unwrap_or(word))?.for_each(add);
    }
    Ok(())
}

/// Finds the move numbers of a game that has no dots: words that count 1, 2, 3 and on, and either
/// begin each line or are every third word.
fn mark_dotless_numbers(tokens: &mut Tokens) {
    let is_word = |&at: &usize| {
        matches!(tokens[at].1, Token::Word(_) | Token::Number { .. } | Token::Move(Move::PASS))
    };
    let words: Vec<usize> = (0..tokens.len()).filter(is_word).collect();
    let lines = words.chunk_by(|&a, &b| tokens[a].0 == tokens[b].0);
    let is_in_rows =
        lines.clone().all(|line| line.len() <= 4) && lines.clone().any(|it| it.len() > 1);
    let firsts: Vec<usize> = lines.map(|line| line[0]).collect();
    let thirds: Vec<usize> = words.iter().copied().step_by(3).collect();
    let counts_up = |places: &[usize]| {
        let is = |at: usize, number| matches!(&tokens[at].1, Token::Word(it) if it.parse() == Ok(number));
        places.iter().zip(1_usize..).all(|(&at, number)| is(at, number))
    };
    let numbers = match () {
        _ if is_in_rows && firsts.len() >= 2 && counts_up(&firsts) => firsts,
        _ if thirds.len() >= 3 && counts_up(&thirds) => thirds,
        _ => return,
    };
    for (at, number) in numbers.into_iter().zip(1..) {
        tokens[at].1 = Token::Number { number, is_black: false };
    }
}

/// `word` with each number replaced by the name of its point, if it is in this notation.
pub(crate) fn to_letters(word: &str) -> Option<String> {
    let mut letters = String::new();
    for part in word.split_inclusive(|c| is_dash(c) || is_cross(c)) {
        let (digits, sign) =
            part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
        if !digits.is_empty() {
            let index = digits.parse::<usize>().ok()?.checked_sub(1)?;
            letters.push_str(Board::Nine.reading_order().get(index)?.name());
        }
        sign.chars().all(|c| is_dash(c) || is_cross(c)).then(|| letters.push_str(sign))?;
    }
    Some(letters)
}

/// `mv` in this notation, which has no pass.
pub(crate) fn write_move(mv: Move) -> Option<String> {
    let number =
        |point: Point| 1 + Board::Nine.reading_order().iter().take_while(|&&p| p != point).count();
    let from = mv.from().map(|from| format!("{}-", number(from))).unwrap_or_default();
    let captures: String =
        mv.captures().iter().map(|point| format!("x{}", number(point))).collect();
    let to = mv.to().map(|to| number(to).to_string()).unwrap_or_default();
    (mv != Move::PASS).then(|| format!("{from}{to}{captures}"))
}
