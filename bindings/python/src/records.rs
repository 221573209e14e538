//! What `merels.Record` and `merels.read_records` wrap. Records cross in their JSON form.

use std::io::{self, BufReader, Read};

use merels_records::{Decoded, Encoding, Entry, Format, Reader, Record};
use pyo3::prelude::*;

use crate::error::Result;
use crate::game::Game;
use crate::position::Position;

/// A Python function that gives the next bytes of a file, and none at its end.
struct Chunks {
    next: Py<PyAny>,
    chunk: io::Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = Python::attach(|py| {
                PyResult::Ok(self.next.call0(py)?.extract::<&[u8]>(py)?.to_vec())
            });
            self.chunk = io::Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.chunk.read(buffer)
    }
}

/// A record as JSON, its first line, and its warnings.
type Found = (String, u64, Vec<String>);

fn found(entry: Entry) -> Result<Found> {
    Ok((
        entry.record.write(Format::Json)?,
        entry.line,
        entry.warnings.iter().map(ToString::to_string).collect(),
    ))
}

/// The games of a file. It goes on after one has raised.
#[pyclass(module = "merels._native")]
pub struct RawReader(Reader<Decoded<BufReader<Chunks>>>);

#[pymethods]
impl RawReader {
    #[new]
    fn new(next_chunk: Py<PyAny>, fallback: &Position) -> RawReader {
        let input = BufReader::new(Chunks { next: next_chunk, chunk: io::Cursor::default() });
        RawReader(Reader::decoding(input, Encoding::default()).with_fallback(fallback.0))
    }

    fn read(&mut self, py: Python<'_>) -> Result<Option<Found>> {
        py.detach(|| self.0.next().map(|entry| found(entry?)).transpose())
    }
}

/// The only game in some text.
#[pyfunction]
pub fn read_record(py: Python<'_>, text: &str, fallback: &Position) -> Result<Found> {
    py.detach(|| found(Reader::new(text.as_bytes()).with_fallback(fallback.0).only()?))
}

/// The record of a game, as JSON.
#[pyfunction]
pub fn record_of(game: &Game) -> Result<String> {
    Ok(Record::from_game(&game.0).write(Format::Json)?)
}

/// The main line of a record.
#[pyfunction]
pub fn record_game(py: Python<'_>, json: &str) -> Result<Game> {
    py.detach(|| Ok(Game(Record::from_json(json)?.to_game()?)))
}

/// A record, checked and written as PGN or JSON.
#[pyfunction]
pub fn write_record(py: Python<'_>, json: &str, as_pgn: bool) -> Result<String> {
    py.detach(|| {
        Ok(Record::from_json(json)?.write(if as_pgn { Format::Pgn } else { Format::Json })?)
    })
}
