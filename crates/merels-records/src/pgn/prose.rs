//! Telling plain words from moves: a title above a game, or a remark after a move.

use merels::text::{is_cross, is_dash, is_space};
use merels::{Move, RuleOption};

use super::tags;
use crate::dialects::{leading_number, playok, position, signs};
use crate::token::Token;

pub(super) struct Prose {
    /// Whether it names a move.
    pub has_moves: bool,
    /// Whether it has a number that could be one of PlayOK's moves.
    pub has_numbers: bool,
}

impl Prose {
    /// Takes `text` for prose if plain words outweigh moves in it. A word that is merely shaped
    /// like a move counts as one, so that a typing error is reported.
    pub fn of(text: &str) -> Option<Prose> {
        if text.starts_with('[') || opens_with_numbered_move(text) {
            return None;
        }
        // A tag can follow moves on their line, where files have been joined.
        let before_comment = text.split(['{', ';', '[']).next().unwrap_or_default();
        let (mut plain, mut moves, mut numbers, mut has_moves) = (0, 0, 0, false);
        let mut opens_plainly = None;
        for word in words(before_comment).filter(|word| !is_neutral(word)) {
            if is_numeric(word) || signs::result(word).is_some() {
                numbers += 1;
            } else if is_move_shaped(word) {
                moves += 1;
                has_moves |= names_points(word);
            } else {
                plain += 1;
            }
            opens_plainly.get_or_insert(plain > 0);
        }
        let is_prose = match opens_plainly? {
            true => plain >= moves && plain + 1 >= numbers,
            false => plain > moves + numbers / 2,
        };
        is_prose.then_some(Prose { has_moves, has_numbers: numbers > 0 })
    }
}

/// Whether a title may say something about its game that the reader should have heeded.
pub(super) fn speaks_of_the_game(title: &str) -> bool {
    let lower = title.to_ascii_lowercase();
    ["variant", "rules", "morabaraba", "lasker", "twelve men", "six men", "three men"]
        .iter()
        .any(|word| lower.contains(word))
        || tags::mentions_a_regional_game(&lower)
        || RuleOption::ALL.iter().any(|option| lower.contains(&format!("{option}=")))
        || title.split(is_space).any(position::is_board)
}

/// Whether a remark says how its game ended.
pub(super) fn names_an_ending(remark: &str) -> bool {
    let lower = remark.to_ascii_lowercase();
    ["resign", "win", "won", "draw", "result"].iter().any(|word| lower.contains(word))
}

/// Whether the rest of a line can be a remark: it does not open with a word like a move, and no
/// numbered moves follow in it. If it `may_count`, it can open as `3 points to Ada` does.
pub(super) fn may_be_remark(text: &str, may_count: bool) -> bool {
    let is_count =
        |(_, rest): (usize, &str)| rest.starts_with(is_space) && Prose::of(rest).is_some();
    let first = words(text).find(|word| !is_pass(word)).unwrap_or_default();
    let is_capture = first.strip_prefix(is_cross).is_some_and(str::is_empty);
    let mut word_starts = text.match_indices(is_space).map(|(at, space)| &text[at + space.len()..]);
    let is_notation = is_capture
        || is_numeric(first) && !(may_count && leading_number(text).is_some_and(is_count))
        || is_move_shaped(first)
        || first.eq_ignore_ascii_case("TXT");
    !is_notation && !word_starts.any(opens_with_numbered_move)
}

/// Whether `text` begins as `3. d6` does, or `3. 5` in PlayOK's notation.
pub(super) fn opens_with_numbered_move(text: &str) -> bool {
    let Some((_, rest)) = leading_number(text) else { return false };
    let after_dots = rest.trim_start_matches(['.', '…', ')']);
    let is_end = |c: char| is_space(c) || "/,{(!?".contains(c);
    let word = after_dots.trim_start_matches(is_space).split(is_end).next().unwrap_or_default();
    let is_playok = || playok::to_letters(word).is_some_and(|it| names_points(&it));
    names_points(word) || after_dots.len() < rest.len() && (is_pass(word) || is_playok())
}

/// Whether `word` is play other than a pass, which is a plain word too.
pub(super) fn names_points(word: &str) -> bool {
    !is_pass(word) && Token::of_play(word).is_ok()
}

fn is_pass(word: &str) -> bool {
    word.parse() == Ok(Move::PASS)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // A version or a date, such as 3.7.0, is one word.
    let is_dotted =
        |word: &str| word.split('.').filter(|it| leading_number(it).is_some()).count() > 2;
    let spaced = text.split(|c| is_space(c) || "…,()!?\u{1a}".contains(c));
    let parts = spaced.flat_map(move |word| {
        let is_whole = is_dotted(word) || signs::result(word).is_some() || word.contains(':');
        word.split(move |c| !is_whole && matches!(c, '.' | '/'))
    });
    parts.filter(|word| !word.is_empty())
}

/// Whether `word` could be a move number or one of PlayOK's moves, rather than a date or a rule.
fn is_numeric(word: &str) -> bool {
    let is_sign = |c: char| is_dash(c) || is_cross(c);
    word.chars().all(|c| c.is_ascii_digit() || is_sign(c) || c == '$')
        && word.contains(|c: char| c.is_ascii_digit())
        && word.split(is_sign).all(|part| part.len() <= 3)
        && word.matches(is_dash).count() <= 1
}

/// Whether `word` has digits, and never more than a point's letter and an `x` between them.
fn is_move_shaped(word: &str) -> bool {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_short = |letters: &str| {
        letters.chars().filter(|&c| c != '>').count() <= 2
            && letters.chars().all(|c| c.is_alphabetic() || is_dash(c) || is_cross(c) || c == '>')
    };
    // A point may have been typed with a Cyrillic or a full-width keyboard.
    let mut chars = word.chars();
    let is_lookalike = chars.next().is_some_and(char::is_alphabetic)
        && chars.next().is_some_and(char::is_numeric)
        && chars.next().is_none_or(|c| is_dash(c) || is_cross(c));
    is_lookalike
        || word.contains(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_alphabetic() || is_cross(c))
            && word.split(|c: char| c.is_ascii_digit()).all(is_short)
}

/// A word that could belong to either: `pass`, PlayOK's stray `TXT`, a letter that may be a file,
/// or a sign.
fn is_neutral(word: &str) -> bool {
    let is_part =
        |c: char| matches!(c.to_ascii_lowercase(), 'a'..='g') || is_dash(c) || is_cross(c);
    word.parse().is_ok_and(is_part)
        || word.eq_ignore_ascii_case("TXT")
        || signs::is_mark(word)
        || is_pass(word)
}
