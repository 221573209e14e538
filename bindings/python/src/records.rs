//! Streaming records from and to files.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;

use merels_api::Entry;
use merels_records::{Decoded, Encoding, Reader, Record, RecordFile};
use pyo3::prelude::*;

use crate::convert::Named;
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

/// The games of a file. It goes on after one has raised.
#[pyclass(module = "merels._native")]
pub struct RawReader(Reader<Decoded<BufReader<Chunks>>>);

#[pymethods]
impl RawReader {
    #[new]
    fn new(next_chunk: Py<PyAny>, encoding: Named<Encoding>, fallback: &Position) -> RawReader {
        let input = BufReader::new(Chunks { next: next_chunk, chunk: io::Cursor::default() });
        RawReader(Reader::decoding(input, encoding.0).with_fallback(fallback.0))
    }

    /// The next game as the JSON of an entry, or None at the end.
    fn read(&mut self, py: Python<'_>) -> Result<Option<String>> {
        let to_json = |entry| Ok(serde_json::to_string(&Entry::try_from(entry)?)?);
        py.detach(|| self.0.next().map(|entry| to_json(entry?)).transpose())
    }
}

/// A file that games are added to, until it is closed.
#[pyclass(module = "merels._native")]
pub struct RawRecordFile(Option<RecordFile>);

#[pymethods]
impl RawRecordFile {
    #[new]
    fn new(path: PathBuf) -> io::Result<RawRecordFile> {
        Ok(RawRecordFile(Some(RecordFile::shared(path)?)))
    }

    fn add(&mut self, py: Python<'_>, text: &str) -> io::Result<()> {
        py.detach(|| self.0.as_mut().map_or(Ok(()), |file| file.add(text)))
    }

    fn close(&mut self, py: Python<'_>) -> io::Result<()> {
        py.detach(|| self.0.take().map_or(Ok(()), |mut file| file.flush()))
    }
}

/// The main line of a record.
#[pyfunction]
pub fn record_game(py: Python<'_>, json: &str) -> Result<Game> {
    py.detach(|| Ok(Game(Record::from_json(json)?.to_game()?)))
}
