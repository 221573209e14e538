//! Arguments and results that several classes share.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use merels::PointSet;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyString};

use crate::error::{Raised, Result};
use crate::{moves::Move, position::Position, rules::Rules};

/// A `str` argument that names a value, such as a point or a side.
pub struct Named<T>(pub T);

impl<T: FromStr<Err: Into<Raised>>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Named(object.extract::<&str>()?.parse().map_err(Into::<Raised>::into)?))
    }
}

/// An argument that is a native object or its text.
pub struct OrText<T>(pub T);

macro_rules! or_text {
    ($class:ident) => {
        impl FromPyObject<'_, '_> for OrText<merels::$class> {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                if let Ok(native) = object.cast::<$class>() {
                    return Ok(OrText(native.get().0));
                }
                Ok(OrText(text_of(&object, stringify!($class))?.parse().map_err(Raised::from)?))
            }
        }
    };
}

or_text!(Move);
or_text!(Rules);

fn text_of<'a>(object: &'a Bound<'_, PyAny>, class: &str) -> PyResult<&'a str> {
    match object.cast::<PyString>() {
        Ok(text) => text.to_str(),
        Err(_) => Err(PyTypeError::new_err(format!(
            "expected a {class} or its text, not {}",
            object.get_type().name()?
        ))),
    }
}

/// The first position that the arguments `rules`, `position` and `first` describe.
pub fn start(
    rules: Option<OrText<merels::Rules>>,
    position: Option<&Bound<'_, PyAny>>,
    first: Option<Named<merels::Side>>,
) -> Result<merels::Position> {
    let (rules, first) = (rules.map(|rules| rules.0), first.map(|first| first.0));
    let start = match position {
        None => merels::Position::with_first(
            rules.unwrap_or_default(),
            first.unwrap_or(merels::Side::White),
        ),
        Some(object) => match object.cast::<Position>() {
            Ok(native) => native.get().0,
            Err(_) => merels_records::fen::read_either(
                rules.unwrap_or_default(),
                text_of(object, "Position")?,
            )
            .map_err(|error| match error.problem {
                merels_records::Problem::Core(cause) => cause.into(),
                _ => Raised::new("NotationError", error.code(), error),
            })?,
        },
    };
    if let Some(rules) = rules.filter(|&rules| rules != start.rules()) {
        let message = format!("the position is under the rules {}, not {rules}", start.rules());
        return Err(Raised::new("SetupError", "other_rules", message));
    }
    if let Some(first) = first.filter(|&first| first != start.side_to_move()) {
        return Err(Raised::new(
            "SetupError",
            "out_of_turn",
            format!("{first} is not to move in the position"),
        ));
    }
    Ok(start)
}

pub fn point_set(py: Python<'_>, points: PointSet) -> PyResult<Bound<'_, PyFrozenSet>> {
    PyFrozenSet::new(py, points.iter().map(merels::Point::name))
}

pub fn line_names(line: merels::Line) -> (&'static str, &'static str, &'static str) {
    line.points().map(merels::Point::name).into()
}

/// The given seed, or one that differs from call to call.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()))
}

/// What `__reduce__` returns: a callable, and the arguments that make the object again.
pub type Reduced<'py, Args> = PyResult<(Bound<'py, PyAny>, Args)>;

/// The class `T` as a callable.
pub fn class<T: pyo3::PyTypeInfo>(py: Python<'_>) -> Bound<'_, PyAny> {
    py.get_type::<T>().into_any()
}
