//! A record as text, in either format.

use crate::{Error, MAX_BYTES, Problem, Record, json, pgn};

/// A form that records are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// PGN, with Sanmill's tags.
    Pgn,
    /// One line of JSON.
    Json,
}

impl Record {
    /// Reads one JSON object as it stands: unlike a [`Reader`](crate::Reader), this neither plays
    /// nor mends its moves.
    ///
    /// # Errors
    /// If it is damaged, or of a later version.
    pub fn from_json(text: &str) -> Result<Record, Error> {
        json::read_alone(text)
    }

    /// The record as text that ends in a newline. Several can be joined into one file.
    ///
    /// # Errors
    /// If what it wrote could not be read back.
    pub fn write(&self, format: Format) -> Result<String, Error> {
        let game = self.to_game()?;
        let text = match format {
            Format::Pgn => pgn::write(self, &game),
            Format::Json => json::write(self)?,
        };
        if text.len() > MAX_BYTES { Err(Problem::TooLong.into()) } else { Ok(text) }
    }
}
