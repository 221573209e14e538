//! What a tag may be called, and which tags state facts of the game, in any format.

use merels::text::Excerpt;
use merels::{GameResult, Reason};

use crate::Problem;

/// The tags that a [`Record`](crate::Record) holds in fields of its own.
pub(crate) const RESERVED: [&str; 6] = ["Variant", "Rules", "SetUp", "FEN", "Position", "Result"];

/// Those, and `Termination`.
pub(crate) const MOST_RESERVED: usize = RESERVED.len() + 1;

/// The values of `Termination` that name an ending. Those that we write come first.
pub(crate) const TERMINATIONS: [(&str, Reason); 6] = [
    ("resignation", Reason::Resignation),
    ("time forfeit", Reason::Timeout),
    ("abandoned", Reason::Abandonment),
    ("agreement", Reason::Agreement),
    ("timeout", Reason::Timeout),
    ("abandonment", Reason::Abandonment),
];

/// Whether two names match in their letters and digits, whatever the case and the apostrophe.
pub(crate) fn is_alike(a: &str, b: &str) -> bool {
    let plain = |c: char| c.is_alphanumeric().then(|| c.to_ascii_lowercase());
    a.chars().filter_map(plain).eq(b.chars().filter_map(plain))
}

/// The ending that a tag names, if it is a `Termination` that suits `result`.
pub(crate) fn ending_of((name, value): &(String, String), result: GameResult) -> Option<Reason> {
    let mut named = TERMINATIONS.iter().filter(|_| name.eq_ignore_ascii_case("Termination"));
    let &(_, reason) = named.find(|(known, _)| is_alike(known, value))?;
    let suits = match reason {
        Reason::Agreement => result == GameResult::Draw,
        _ => result.winner().is_some(),
    };
    suits.then_some(reason)
}

/// Refuses a tag that would not come back as an ordinary one from a file with this `result`.
pub(crate) fn check_ordinary_tag(
    tag: &(String, String),
    result: GameResult,
) -> Result<(), Problem> {
    let (name, text) = (&tag.0, || Excerpt::of(&tag.0));
    if name.is_empty() || !name.chars().all(is_in_tag_name) {
        let expected = "a tag name of letters, digits and underscores";
        return Err(Problem::Syntax { expected, text: text() });
    }
    if is_reserved(name) || ending_of(tag, result).is_some() {
        let expected = "a tag other than those for the rules, start, result and ending";
        return Err(Problem::Syntax { expected, text: text() });
    }
    Ok(())
}

pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(crate) fn is_in_tag_name(c: char) -> bool {
    c.is_alphanumeric() || "_+#=:-".contains(c)
}

/// Whether `line` begins with a tag. What is left unclosed stops there, to spare the next game.
pub(crate) fn is_tag(line: &str) -> bool {
    let name_and_value = line.strip_prefix('[').and_then(|tag| tag.split_once(" \""));
    name_and_value.is_some_and(|(name, _)| name.chars().all(is_in_tag_name))
}
