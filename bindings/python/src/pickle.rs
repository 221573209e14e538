//! The pickles of large objects, for which memory may run out.

use std::io;

use merels::Stored;
use merels_learn::{Error, memory};
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{Reduced, class};
use crate::error::{Raised, Result};

/// Text that fails to grow when there is no memory.
struct Text(Vec<u8>);

impl io::Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::reserve(&mut self.0, bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Serde keeps only the message of an error, and a lack of memory must not pass for damage.
fn stored_form_error(error: impl ToString + Into<Raised>) -> Raised {
    match error.to_string().starts_with(&Error::OutOfMemory.to_string()) {
        true => Error::OutOfMemory.into(),
        false => error.into(),
    }
}

pub fn read<T: Stored + Send>(py: Python<'_>, json: &str) -> Result<T> {
    py.detach(|| T::from_json(json)).map_err(stored_form_error)
}

/// A call of the `_restore` of the class `C`, with the stored form of `value`.
pub fn reduce<'py, C: PyTypeInfo>(
    py: Python<'py>,
    value: &(impl Stored + Sync),
) -> Reduced<'py, (Bound<'py, PyString>,)> {
    let mut json = Text(Vec::new());
    py.detach(|| serde_json::to_writer(&mut json, value)).map_err(stored_form_error)?;
    memory::check_room(json.0.len()).map_err(Raised::from)?;
    Ok((class::<C>(py).getattr("_restore")?, (PyString::from_bytes(py, &json.0)?,)))
}
