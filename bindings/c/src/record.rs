//! Game records, for files that people share.

use std::ffi::c_char;
use std::io::Read;

use merels::text::Excerpt;
use merels_records::{Entry, Format, Reader, Record, Warning};

use crate::ffi::guard;
use crate::position::start;
use crate::status::Failure;
use crate::values::{numbered, of_result};
use crate::{MERELS_NOT_FOUND, merels_game, merels_result, merels_status};

/// A form that records are written in.
pub type merels_format = i32;

/// PGN.
pub const MERELS_FORMAT_PGN: merels_format = 0;
/// One line of JSON.
pub const MERELS_FORMAT_JSON: merels_format = 1;

/// A game with its tags, comments and variations.
pub struct merels_record {
    record: Record,
    warnings: Vec<Warning>,
}

impl From<Entry> for merels_record {
    fn from(Entry { record, warnings, .. }: Entry) -> merels_record {
        merels_record { record, warnings }
    }
}

/// Reads one game of some text, by its index from 0. For all of them, use a merels_reader, whose
/// rules and statuses this shares.
/// The caller owns *out, and frees it with merels_record_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_read(
    text: *const c_char,
    rules: *const c_char,
    index: usize,
    out: *mut *mut merels_record,
) -> merels_status {
    guard(|| {
        let fallback = start(optional_text!(rules).unwrap_or("standard"), None)?;
        // As a merels_reader has it, so that the library holds the reader's code only once.
        let input: Box<dyn Read + Send> = Box::new(text_bytes!(text));
        let mut games = Reader::new(input).with_fallback(fallback);
        let missing =
            || Failure::new(MERELS_NOT_FOUND, "no_game", format!("the text has no game {index}"));
        out!(out).set_handle(games.nth(index).ok_or_else(missing)??.into())
    })
}

/// The record of a game, with no tags.
/// The caller owns *out, and frees it with merels_record_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_from_game(
    game: *const merels_game,
    out: *mut *mut merels_record,
) -> merels_status {
    guard(|| {
        out!(out).set_handle(merels_record {
            record: Record::from_game(&shared!(game).0),
            warnings: Vec::new(),
        })
    })
}

/// Frees a record. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_free(record: *mut merels_record) {
    free!(record);
}

/// Its main line as a game. The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_to_game(
    record: *const merels_record,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_game(shared!(record).record.to_game()?)))
}

/// The result that it declares, which the board need not show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_result(
    record: *const merels_record,
    out: *mut merels_result,
) -> merels_status {
    guard(|| out!(out).set(of_result(shared!(record).record.result)))
}

/// Writes what was untidy when it was read, a line each, into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_warnings(
    record: *const merels_record,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| {
        let lines = shared!(record).warnings.iter().map(|warning| format!("{warning}\n"));
        buffer!(buffer, capacity, length).set_text(lines.collect::<String>())
    })
}

/// Writes the value of a tag into the caller's buffer, or gives MERELS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_tag(
    record: *const merels_record,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| {
        let name = text!(name);
        let missing = || {
            Failure::new(
                MERELS_NOT_FOUND,
                "no_tag",
                format!("there is no tag {}", Excerpt::of(name)),
            )
        };
        buffer!(buffer, capacity, length)
            .set_text(shared!(record).record.tag(name).ok_or_else(missing)?)
    })
}

/// Sets a tag, such as "White", to a copy of a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_set_tag(
    record: *mut merels_record,
    name: *const c_char,
    value: *const c_char,
) -> merels_status {
    guard(|| {
        let record = &mut exclusive!(record).record;
        let mut tagged = record.clone();
        tagged.set_tag(text!(name), text!(value));
        // This refuses a tag that could not be written.
        tagged.to_game()?;
        *record = tagged;
        Ok(())
    })
}

/// Writes it into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_record_write(
    record: *const merels_record,
    format: merels_format,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| {
        let format = numbered(&[Format::Pgn, Format::Json], format, "a format")?;
        buffer!(buffer, capacity, length).set_text(shared!(record).record.write(format)?)
    })
}
