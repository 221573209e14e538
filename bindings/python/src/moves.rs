//! `merels.Move`

use std::sync::OnceLock;

use merels::{MoveKind, Point, PointSet};
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use pyo3::{PyTypeInfo, type_hint_subscript};

use crate::convert::{Named, Native, OrText, Reduced, Tuple, class, result};

/// A whole turn, captures included. It equals, and hashes as, its text.
#[pyclass(module = "merels", frozen)]
pub struct Move(pub merels::Move);

impl Native for merels::Move {
    type Class = Move;

    fn of(mv: &Move) -> merels::Move {
        mv.0
    }
}

/// A list of moves.
pub struct Moves(Py<PyList>);

result!(<> Moves, type_hint_subscript!(PyList::TYPE_HINT, Move::TYPE_HINT), |self, py| self.0.into_bound(py));

/// Each point, and no point.
const SLOTS: usize = Point::ALL.len() + 1;

/// One object for each move with one capture at most, since making objects is most of a list's
/// cost. Only the pages that are used take memory.
static KNOWN: [OnceLock<Py<Move>>; SLOTS.pow(3)] = [const { OnceLock::new() }; SLOTS.pow(3)];

#[inline(always)]
fn known(py: Python<'_>, mv: merels::Move) -> Option<&'static Py<Move>> {
    let slot_of = |point: Option<Point>| point.map_or(0, |point| point.index() + 1);
    let mut captures = if mv.is_capture() { mv.captures() } else { PointSet::EMPTY }.iter();
    let slot =
        &KNOWN[SLOTS * (SLOTS * slot_of(captures.next()) + slot_of(mv.from())) + slot_of(mv.to())];
    match slot.get() {
        _ if captures.next().is_some() => None,
        None => remember(py, slot, mv),
        known => known,
    }
}

#[cold]
fn remember(
    py: Python<'_>,
    slot: &'static OnceLock<Py<Move>>,
    mv: merels::Move,
) -> Option<&'static Py<Move>> {
    Py::new(py, Move(mv)).ok().map(|made| slot.get_or_init(|| made))
}

#[inline]
pub fn list(py: Python<'_>, moves: impl Iterator<Item = merels::Move>) -> PyResult<Moves> {
    let (mut objects, mut failure) = (Vec::with_capacity(64), Ok(()));
    // Not a `for` loop: `fold` is the quick way through the legal moves.
    moves.fold(
        (),
        #[inline(always)]
        |(), mv| match known(py, mv)
            .map_or_else(|| Bound::new(py, Move(mv)), |known| Ok(known.bind(py).clone()))
        {
            Ok(object) => objects.push(object),
            Err(error) => failure = Err(error),
        },
    );
    failure.and_then(|()| Ok(Moves(PyList::new(py, objects)?.unbind())))
}

#[pymethods]
impl Move {
    #[new]
    fn new(text: OrText<merels::Move>) -> Move {
        Move(text.0)
    }

    /// What it does: "place", "shift", "removal" or "pass".
    #[getter]
    fn kind(&self) -> Named<MoveKind> {
        Named(self.0.kind())
    }

    /// Where a shift starts, or None for any other move.
    #[getter(from_point)]
    fn origin(&self) -> Option<Named<Point>> {
        self.0.from().map(Named)
    }

    /// Where a placement or shift lands, or None for a removal or a pass.
    #[getter(to_point)]
    fn destination(&self) -> Option<Named<Point>> {
        self.0.to().map(Named)
    }

    /// The points that it takes pieces from, in alphabetical order.
    #[getter]
    fn captures(&self) -> Tuple<Named<Point>> {
        Tuple(self.0.captures().alphabetical().map(Named).collect())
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
