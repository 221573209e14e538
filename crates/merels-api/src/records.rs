//! Records, which travel in their stored form.

use merels::{Game, Position, Rules};
use merels_records::{Format, Reader, Record};
use serde::Serialize;

use crate::arguments::{Argument, Given};
use crate::call::Json;
use crate::error::{Error, Result};

/// A form that records are written in.
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename_all = "snake_case"))]
pub enum RecordFormat {
    /// PGN.
    Pgn,
    /// One line of JSON.
    Json,
}

impl Argument for RecordFormat {
    fn read(given: Given<'_>) -> Result<RecordFormat> {
        match &*given.text()? {
            "pgn" => Ok(RecordFormat::Pgn),
            "json" => Ok(RecordFormat::Json),
            _ => Err(given.refuse("\"pgn\" or \"json\"")),
        }
    }
}

/// One game of a file, with all its moves checked.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entry {
    /// All that the file says about it.
    record: Json,
    /// The line on which it begins, from 1.
    line: u64,
    /// What was untidy, and was read all the same.
    warnings: Vec<String>,
}

impl TryFrom<merels_records::Entry> for Entry {
    type Error = Error;

    fn try_from(entry: merels_records::Entry) -> Result<Entry> {
        let warnings = entry.warnings.iter().map(ToString::to_string).collect();
        Ok(Entry { record: Json(entry.record.write(Format::Json)?), line: entry.line, warnings })
    }
}

/// A game of a file, or why it cannot be read.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Found {
    /// A good game.
    Entry(Entry),
    /// A bad one.
    Error(Error),
}

fn reader(text: &str, rules: Option<Rules>) -> Reader<Box<dyn std::io::Read + Send + '_>> {
    // Boxed as C's reader is, so that its library holds the reader's code only once.
    let input: Box<dyn std::io::Read + Send> = Box::new(text.as_bytes());
    Reader::new(input).with_fallback(Position::new(rules.unwrap_or_default()))
}

pub(crate) fn read_only(text: &str, rules: Option<Rules>) -> Result<Entry> {
    reader(text, rules).only()?.try_into()
}

pub(crate) fn read_all(text: &str, rules: Option<Rules>) -> Vec<Found> {
    let entries = reader(text, rules).map(|entry| Entry::try_from(entry?));
    entries.map(|entry| entry.map_or_else(Found::Error, Found::Entry)).collect()
}

pub(crate) fn following(game: &Game, earlier: Option<Json>) -> Result<Json> {
    let mut record = match earlier {
        Some(earlier) => Record::from_json(&earlier.0)?,
        None => Record::from_game(game),
    };
    record.follow(game);
    Ok(Json(record.write(Format::Json)?))
}

pub(crate) fn write(record: &Json, format: RecordFormat) -> Result<String> {
    Ok(Record::from_json(&record.0)?.write(match format {
        RecordFormat::Pgn => Format::Pgn,
        RecordFormat::Json => Format::Json,
    })?)
}
