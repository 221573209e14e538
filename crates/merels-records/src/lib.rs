//! Game records for [`merels`]: PGN and JSON in and out, other programs' dialects in, and
//! Sanmill's FEN.
//!
//! ```
//! use merels_records::{Format, Reader};
//!
//! let file = "[White \"Ada\"]\n\n1. d6 {the centre} f4 (1... d2) 2. b4! *";
//! for entry in Reader::new(file.as_bytes()) {
//!     let entry = entry?;
//!     assert_eq!(entry.record.tag("White"), Some("Ada"));
//!     assert_eq!(entry.game.moves().len(), 3);
//!     println!("{}", entry.record.write(Format::Json)?);
//! }
//! # Ok::<(), merels_records::Error>(())
//! ```
//!
//! A [`Reader`] streams, tells the formats apart, and checks every move. `docs/records.md` in
//! the repository defines each form.

#![deny(clippy::missing_errors_doc)]

mod check;
#[cfg(feature = "encoding")]
mod decode;
mod dialects;
mod draft;
mod error;
pub mod fen;
#[cfg(feature = "file")]
mod file;
mod format;
mod json;
mod passes;
mod pgn;
mod reader;
mod record;
mod source;
mod tag_names;
mod token;

#[cfg(feature = "encoding")]
pub use decode::{Decoded, Encoding};
pub use draft::Entry;
pub use error::{Error, Problem, Warning};
#[cfg(feature = "file")]
pub use file::RecordFile;
pub use format::Format;
pub use reader::{Reader, read_one};
pub use record::{Node, Record, Variation};

/// The most moves in one game, with its variations.
pub const MAX_MOVES: usize = 100_000;

/// The most tags, comments, marks and variations in one game.
pub const MAX_NOTES: usize = 400_000;

/// The most bytes of text in one game.
pub const MAX_BYTES: usize = 16_000_000;

/// How deep variations may nest.
pub const MAX_DEPTH: usize = 100;
