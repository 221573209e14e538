//! New arrays and lists, which raise an error where there is no memory for them.

use merels_learn::memory;
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::error::{Raised, Result};

/// An array with one axis.
pub fn vector<'py, T: numpy::Element>(
    py: Python<'py>,
    items: impl Iterator<Item = T>,
) -> Result<Bound<'py, PyArray1<T>>> {
    Ok(PyArray1::from_vec(py, memory::collect(items)?))
}

/// A list of new objects. PyO3 would panic if Python had no memory for it.
pub fn list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item = T>,
) -> Result<Bound<'py, PyList>> {
    const OVERHEAD: usize = 48;
    memory::check_room(items.len() * (size_of::<T>() + OVERHEAD))?;
    Ok(PyList::new(py, items)?)
}

/// A new array that `fill` writes.
pub fn filled<'py, T: numpy::Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Bound<'py, PyAny>> {
    static ZEROS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
    let array = ZEROS
        .import(py, "numpy", "zeros")?
        .call1((PyTuple::new(py, shape)?, numpy::dtype::<T>(py)))
        .map_err(|error| match error.is_instance_of::<PyMemoryError>(py) {
            true => Raised::from(merels_learn::Error::OutOfMemory),
            false => error.into(),
        })?;
    let mut view =
        array.cast::<PyArrayDyn<T>>().map_err(PyErr::from)?.try_readwrite().map_err(PyErr::from)?;
    fill(view.as_slice_mut().map_err(PyErr::from)?)?;
    Ok(array)
}
