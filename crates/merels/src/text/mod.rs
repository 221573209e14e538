//! The text forms, and the helpers that read them as people type them.

mod diagram;
mod move_list;
mod moves;
mod rules;

use core::fmt::{self, Write};

use arrayvec::ArrayString;

pub use self::diagram::Diagram;
pub use self::move_list::parse_moves;
#[cfg(feature = "alloc")]
pub(crate) use self::move_list::words;
use crate::SyntaxError;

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

/// The start of some text, kept in an error without an allocator. Control characters are
/// escaped, so it is safe to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Excerpt(ArrayString<36>);

impl Excerpt {
    /// The start of what `text` prints.
    #[cold]
    pub fn of(text: impl fmt::Display) -> Excerpt {
        struct Capped(ArrayString<36>);

        impl Write for Capped {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().try_for_each(|c| match c.is_control() {
                    // Leave room for the longest escape, and for an ellipsis.
                    _ if self.0.remaining_capacity() < 9 => Err(fmt::Error),
                    true => write!(self.0, "{}", c.escape_default()),
                    false => self.0.write_char(c),
                })
            }
        }

        let mut capped = Capped(ArrayString::new());
        if write!(capped, "{text}").is_err() {
            capped.0.push('…');
        }
        Excerpt(capped.0)
    }

    /// The text that was kept.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Prints names as "a, b or c".
pub(crate) struct Alternatives<'a>(pub &'a [&'a str]);

impl fmt::Display for Alternatives<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, name) in self.0.iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == self.0.len() => " or ",
                _ => ", ",
            };
            write!(f, "{joint}{name}")?;
        }
        Ok(())
    }
}

/// Implements `Debug` as the name of the type, and its text.
macro_rules! debug_as_text {
    ($($type:ident),+) => {$(
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }
    )+};
}

/// Implements serde for a type through its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty, $kind:literal) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::stored::from_text(deserializer, $kind, str::parse)
            }
        }
    };
}

pub(crate) use {debug_as_text, serde_as_text};
