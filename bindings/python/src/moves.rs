//! `merels.Move`

use merels::{MoveKind, Point, PointSet};
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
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

/// Each point, and last no point.
const SLOTS: usize = Point::ALL.len() + 1;

/// How many moves of a list are gathered on the stack.
const GATHERED: usize = 128;

/// One object for each move with one capture at most, since making objects is most of a list's
/// cost. They are made at once, so that like moves lie together in the processor's cache.
fn known(py: Python<'_>) -> PyResult<&'static [Py<Move>]> {
    static KNOWN: PyOnceLock<Vec<Py<Move>>> = PyOnceLock::new();
    let make = |number: usize| {
        let slots = [number / SLOTS / SLOTS, number / SLOTS % SLOTS, number % SLOTS];
        let [capture, from, to] = slots.map(Point::from_index);
        let mv = match from.zip(to) {
            Some((from, to)) => merels::Move::shift(from, to),
            None => to.map_or(merels::Move::PASS, merels::Move::place),
        };
        Py::new(py, Move(capture.map_or(mv, |point| mv.capturing(point))))
    };
    KNOWN.get_or_try_init(py, || (0..SLOTS.pow(3)).map(make).collect()).map(Vec::as_slice)
}

/// The number of a move among the known ones.
#[inline(always)]
fn number(mv: merels::Move) -> Option<u16> {
    let slot = |point: Option<Point>| point.map_or(SLOTS - 1, Point::index);
    let mut captures = if mv.is_capture() { mv.captures() } else { PointSet::EMPTY }.iter();
    let number = SLOTS * (SLOTS * slot(captures.next()) + slot(mv.from())) + slot(mv.to());
    captures.next().is_none().then_some(number as u16)
}

/// Keeps a move that is not gathered, with its place in the list.
#[cold]
fn set_aside(others: &mut Vec<(usize, merels::Move)>, gathered: usize, mv: merels::Move) {
    others.push((gathered + others.len(), mv));
}

#[inline(never)]
fn list_of_known<'py>(py: Python<'py>, numbers: &[u16]) -> PyResult<Bound<'py, PyList>> {
    let known = known(py)?;
    PyList::new(py, numbers.iter().map(move |&number| known[usize::from(number)].bind_borrowed(py)))
}

#[inline(always)]
pub fn list(py: Python<'_>, moves: impl Iterator<Item = merels::Move>) -> PyResult<Moves> {
    let (mut numbers, mut others) = ([0; GATHERED], Vec::new());
    // Not a `for` loop: `fold` is the quick way through the legal moves.
    let gathered = moves.fold(
        0,
        #[inline(always)]
        |gathered, mv| match numbers.get_mut(gathered).zip(number(mv)) {
            Some((slot, number)) => {
                *slot = number;
                gathered + 1
            }
            None => {
                set_aside(&mut others, gathered, mv);
                gathered
            }
        },
    );
    let list = list_of_known(py, &numbers[..gathered])?;
    others.into_iter().try_for_each(|(index, mv)| list.insert(index, Move(mv)))?;
    Ok(Moves(list.unbind()))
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
