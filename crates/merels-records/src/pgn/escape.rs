//! Keeping users' text intact in tags and comments.
//!
//! PGN has no way to put a brace in a comment or a line break in a tag, so those are written as
//! `&#125;` and the like, which other programs show as harmless text.

use std::fmt::Write;

use merels::text::is_space;

/// Writes `text`, with a numeric reference for each character that `is_special` picks by its
/// byte offset, and for any that reading would change.
fn escape(text: &str, is_special: impl Fn(usize, char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if c.is_control() || c == '\u{a0}' || is_special(at, c) || text[at..].starts_with("&#") {
            let _infallible = write!(escaped, "&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

pub(super) fn escape_comment(text: &str) -> String {
    let is_at_edge = |at, c: char| at == 0 || at + c.len_utf8() == text.len();
    // After its brace, a quote would open a JSON object.
    let is_special = |at, c| matches!((at, c), (_, '{' | '}') | (0, '"'));
    escape(text, |at, c| is_special(at, c) || is_space(c) && is_at_edge(at, c))
}

pub(super) fn escape_tag(text: &str) -> String {
    escape(text, |_, _| false).replace('\\', "\\\\").replace('"', "\\\"")
}

/// Joins wrapped lines, makes non-breaking spaces plain, and resolves numeric references.
pub(super) fn unescape(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii() && !matches!(byte, b'\n' | b'&')) {
        return text.to_owned();
    }
    let mut joined = text.replace('\u{a0}', " ");
    if joined.contains('\n') {
        let lines = joined.lines().map(|line| line.trim_matches(is_space));
        joined = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    }
    let mut pieces = joined.split("&#");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let reference = piece
            .split_once(';')
            .and_then(|(digits, rest)| Some((char::from_u32(digits.parse().ok()?)?, rest)));
        match reference {
            Some((c, rest)) => plain.extend([c].into_iter().chain(rest.chars())),
            None => plain.extend(["&#", piece]),
        }
    }
    plain
}
