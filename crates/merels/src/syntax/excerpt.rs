//! Quoting bad input in an error.

use core::fmt::{self, Write};

use arrayvec::ArrayString;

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
