//! What every reader of text shares: the characters and names that people type, and its error.

mod error;
mod excerpt;
mod traits;

pub(crate) use self::error::Alternatives;
pub use self::error::SyntaxError;
pub use self::excerpt::Excerpt;
#[cfg(feature = "serde")]
pub(crate) use self::traits::from_text;
pub(crate) use self::traits::{debug_as_text, named_enum, read_by_name, serde_as_text};

/// White space, with the invisible marks that editors and web pages leave behind.
#[inline]
#[doc(hidden)]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A hyphen, or any of the dashes that autocorrection makes of one.
#[inline]
#[doc(hidden)]
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The sign of a capture.
#[inline]
#[doc(hidden)]
pub fn is_cross(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×' | '✕')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Finds `text` among `names`, ignoring case and taking a dash for an underscore.
#[doc(hidden)]
pub fn find_name(
    kind: &'static str,
    names: &'static [&'static str],
    text: &str,
) -> Result<usize, SyntaxError> {
    let text = trim(text);
    let plain = text.chars().map(|c| if is_dash(c) { '_' } else { c.to_ascii_lowercase() });
    names.iter().position(|name| name.chars().eq(plain.clone())).ok_or_else(|| SyntaxError::Name {
        kind,
        text: Excerpt::of(text),
        expected: names,
    })
}
