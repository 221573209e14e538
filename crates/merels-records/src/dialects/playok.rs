//! PlayOK's notation, which numbers the points from 1 to 24 in reading order.

use merels::text::{is_cross, is_dash};
use merels::{Board, Move, Point};

use super::lexer::Token;

/// Takes every third word for a move number, if without dots they count 1, 2, 3 and on to the end.
pub(super) fn mark_dotless_numbers(tokens: &mut [(u64, Token)]) {
    let is_word =
        |token: &Token| matches!(token, Token::Word(_) | Token::Move(_) | Token::Number { .. });
    let is_number =
        |token: &Token, number| matches!(token, Token::Word(word) if word.parse() == Ok(number));
    let thirds = || tokens.iter().filter(|(_, token)| is_word(token)).step_by(3);
    if thirds().zip(1_usize..).all(|((_, token), number)| is_number(token, number))
        && thirds().count() >= 3
    {
        let thirds = tokens.iter_mut().filter(|(_, token)| is_word(token)).step_by(3);
        thirds
            .zip(1..)
            .for_each(|((_, token), number)| *token = Token::Number { number, is_black: false });
    }
}

/// `word` with each number replaced by the name of its point, if it is in this notation.
pub(super) fn to_letters(word: &str) -> Option<String> {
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

pub(crate) fn write_move(mv: Move) -> String {
    let number =
        |point: Point| 1 + Board::Nine.reading_order().iter().take_while(|&&p| p != point).count();
    let from = mv.from().map(|from| format!("{}-", number(from))).unwrap_or_default();
    let captures: String =
        mv.captures().iter().map(|point| format!("x{}", number(point))).collect();
    format!("{from}{}{captures}", number(mv.to()))
}
