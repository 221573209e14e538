//! PlayOK's notation, which numbers the points from 1 to 24 in reading order.

use merels::text::{is_cross, is_dash};
use merels::{Board, Move, Point};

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
