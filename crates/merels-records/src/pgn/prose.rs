//! Telling a title above a game from its first moves.

use merels::text::{is_cross, is_dash, is_space};
use merels::{GameResult, Move};

pub(super) struct Title {
    /// It names a move or speaks of rules, so the user should hear that it is passed over.
    pub is_doubtful: bool,
}

/// Takes `line` for a title if prose outweighs moves in it. A word that is merely shaped like a
/// move counts as one, so that a typing error is reported and not passed over.
pub(super) fn as_title(line: &str) -> Option<Title> {
    if line.starts_with(['[', '%']) {
        return None;
    }
    // A tag can follow moves on their line, where files have been joined.
    let before_comment = line.split(['{', ';', '[']).next().unwrap_or_default();
    let words = before_comment.split(|c| is_space(c) || ".…,()!?".contains(c));
    let (mut prose, mut moves, mut numbers, mut names_a_move) = (0, 0, 0, false);
    let mut opens_with_prose = None;
    for word in words.filter(|word| !is_neutral(word)) {
        let is_sign = |c: char| is_dash(c) || is_cross(c);
        let is_numeric = word.chars().all(|c| c.is_ascii_digit() || is_sign(c) || c == '$');
        // PlayOK's longest move is `10-11x12x13`, and no part of one has three digits.
        let is_date_or_rule =
            word.split(is_sign).any(|part| part.len() > 3) || word.matches(is_dash).count() > 1;
        if is_numeric && !is_date_or_rule || word.parse::<GameResult>().is_ok() {
            numbers += 1;
        } else if is_move_shaped(word) {
            moves += 1;
            names_a_move |= word.parse::<Move>().is_ok();
        } else {
            prose += 1;
        }
        opens_with_prose.get_or_insert(prose > 0);
    }
    let is_title = if opens_with_prose? {
        prose >= moves && prose + 1 >= numbers
    } else {
        prose > moves + numbers / 2
    };
    let names_rules =
        ["variant", "rules"].iter().any(|word| line.to_ascii_lowercase().contains(word));
    is_title.then_some(Title { is_doubtful: names_a_move || names_rules })
}

/// Whether `word` has digits, and never more than a point's letter and an `x` between them.
fn is_move_shaped(word: &str) -> bool {
    let is_short = |letters: &str| {
        letters.chars().count() <= 2
            && letters.chars().all(|c| c.is_alphabetic() || is_dash(c) || is_cross(c))
    };
    word.contains(|c: char| c.is_ascii_digit())
        && word.starts_with(char::is_alphabetic)
        && word.split(|c: char| c.is_ascii_digit()).all(is_short)
}

/// A word that could belong to either: PlayOK's stray `TXT`, or a letter that may be a file.
fn is_neutral(word: &str) -> bool {
    let is_file = |c: char| matches!(c.to_ascii_lowercase(), 'a'..='g');
    word.len() <= 1 && word.chars().all(is_file) || word.eq_ignore_ascii_case("TXT")
}
