//! `merels.Move`

use std::sync::OnceLock;

use merels::Point;
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::convert::{OrText, Reduced, class};

/// A whole turn, captures included. It equals, and hashes as, its text.
#[pyclass(module = "merels", frozen)]
pub struct Move(pub merels::Move);

/// Each point, and no point.
const SLOTS: usize = Point::ALL.len() + 1;

/// One object for each move without a capture, since making objects is most of a list's cost.
static PLAIN_MOVES: [OnceLock<Py<Move>>; SLOTS * SLOTS] =
    [const { OnceLock::new() }; SLOTS * SLOTS];

pub fn object(py: Python<'_>, mv: merels::Move) -> PyResult<Bound<'_, Move>> {
    if mv.is_capture() {
        return Bound::new(py, Move(mv));
    }
    let slot = &PLAIN_MOVES[SLOTS * mv.from().map_or(SLOTS - 1, Point::index) + mv.to().index()];
    if let Some(known) = slot.get() {
        return Ok(known.bind(py).clone());
    }
    let made = Py::new(py, Move(mv))?;
    Ok(slot.get_or_init(|| made).bind(py).clone())
}

pub fn list(
    py: Python<'_>,
    moves: impl Iterator<Item = merels::Move>,
) -> PyResult<Bound<'_, PyList>> {
    let mut objects = Vec::with_capacity(64);
    for mv in moves {
        objects.push(object(py, mv)?);
    }
    PyList::new(py, objects)
}

#[pymethods]
impl Move {
    #[new]
    fn new(text: OrText<merels::Move>) -> Move {
        Move(text.0)
    }

    /// Where the piece comes from, or None for the hand.
    #[getter(from_point)]
    fn origin(&self) -> Option<&'static str> {
        self.0.from().map(Point::name)
    }

    /// Where the piece lands.
    #[getter(to_point)]
    fn destination(&self) -> &'static str {
        self.0.to().name()
    }

    /// The points that it captures on, in alphabetical order.
    #[getter]
    fn captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.captures().alphabetical().map(Point::name).collect::<Vec<_>>())
    }

    fn __richcmp__(&self, other: &Bound<'_, PyAny>, op: CompareOp) -> PyResult<Py<PyAny>> {
        let py = other.py();
        if let Ok(other) = other.cast::<Move>() {
            op.matches(self.0.cmp(&other.get().0)).into_py_any(py)
        } else if other.is_instance_of::<PyString>() {
            Ok(PyString::new(py, &self.__str__()).rich_compare(other, op)?.unbind())
        } else {
            Ok(py.NotImplemented())
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((class::<Move>(py), (self.__str__(),)))
    }
}
