//! Streaming the games of a file.

use std::ffi::c_char;
use std::fs::File;
use std::io::{Cursor, Read};

use merels_records::Reader;

use crate::ffi::guard;
use crate::position::start;
use crate::status::{Failure, Result};
use crate::{MERELS_IO_ERROR, MERELS_NOT_FOUND, merels_record, merels_status};

/// Reads the games of a file or some text one at a time: PGN, JSON, and other programs' dialects.
pub struct merels_reader(Reader<Box<dyn Read + Send>>);

impl merels_reader {
    fn new(input: impl Read + Send + 'static, rules: Option<&str>) -> Result<merels_reader> {
        let input: Box<dyn Read + Send> = Box::new(input);
        Ok(merels_reader(
            Reader::new(input).with_fallback(start(rules.unwrap_or("standard"), None)?),
        ))
    }
}

/// A reader of a file in UTF-8, which holds one game in memory at a time. `rules` apply to games
/// that name none, and NULL is the standard.
/// The caller owns *out, and frees it with merels_reader_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_reader_open(
    path: *const c_char,
    rules: *const c_char,
    out: *mut *mut merels_reader,
) -> merels_status {
    guard(|| {
        let path = text!(path);
        let failed =
            |why| Failure::new(MERELS_IO_ERROR, "io", format!("cannot open {path}: {why}"));
        out!(out).set_handle(merels_reader::new(
            File::open(path).map_err(failed)?,
            optional_text!(rules),
        )?)
    })
}

/// The same for a copy of some text.
/// The caller owns *out, and frees it with merels_reader_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_reader_new(
    text: *const c_char,
    rules: *const c_char,
    out: *mut *mut merels_reader,
) -> merels_status {
    guard(|| {
        let copy = Cursor::new(text_bytes!(text).to_vec());
        out!(out).set_handle(merels_reader::new(copy, optional_text!(rules))?)
    })
}

/// Frees a reader, and closes its file. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_reader_free(reader: *mut merels_reader) {
    free!(reader);
}

/// Reads the next game, or gives MERELS_NOT_FOUND after the last. A bad game, such as one that is
/// not UTF-8, gives MERELS_BAD_DATA and is passed over, so that the next call goes on after it.
/// The caller owns *out, and frees it with merels_record_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_reader_next(
    reader: *mut merels_reader,
    out: *mut *mut merels_record,
) -> merels_status {
    guard(|| {
        let (reader, out) = (exclusive!(reader), out!(out));
        let ended = || Failure::new(MERELS_NOT_FOUND, "no_game", "there are no more games");
        out.set_handle(reader.0.next().ok_or_else(ended)??.into())
    })
}
