//! Arguments and results that several classes share, with the types that the stub gives them.

use std::str::FromStr;

use merels::{GameResult, MoveKind, Phase, Point, PointSet, Reason, RemovalCause, Side};
use pyo3::exceptions::PyTypeError;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyString, PyTuple};
use pyo3::{PyClass, PyTypeInfo, type_hint_identifier, type_hint_subscript, type_hint_union};

use crate::error::Raised;

/// A value that Python knows by its name, such as a point or a side.
pub struct Named<T>(pub T);

/// The type of such a name.
pub trait Name {
    const TYPE: PyStaticExpr = PyString::TYPE_HINT;
}

impl Name for merels::Board {}
impl Name for merels::RuleOption {}
impl Name for merels::Step {}
impl Name for merels_arena::Entrant {}
impl Name for merels_bots::BotName {}
impl Name for merels_records::Encoding {}

impl<T: Name + FromStr<Err: Into<Raised>>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = T::TYPE;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Named(object.extract::<&str>()?.parse().map_err(Into::<Raised>::into)?))
    }
}

/// Makes a type a result, given its type in the stub and how to convert it.
macro_rules! result {
    (<$($generic:ident),*> $type:ty, $hint:expr, |$this:ident, $py:ident| $convert:expr) => {
        impl<'py, $($generic: IntoPyObject<'py>),*> IntoPyObject<'py> for $type {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;
            const OUTPUT_TYPE: pyo3::inspect::PyStaticExpr = $hint;

            #[inline]
            fn into_pyobject($this, $py: Python<'py>) -> PyResult<Self::Output> {
                Ok($convert.into_any())
            }
        }
    };
}

pub(crate) use result;

macro_rules! literals {
    ($($type:ident),+) => {$(
        impl Name for $type {
            const TYPE: PyStaticExpr = type_hint_identifier!("merels._names", stringify!($type));
        }

        result!(<> Named<$type>, $type::TYPE, |self, py| PyString::new(py, self.0.name()));
    )+};
}

literals!(GameResult, MoveKind, Phase, Point, Reason, RemovalCause, Side);

/// A frozen set of points.
pub struct Points(pub PointSet);

result!(<> Points, type_hint_subscript!(PyFrozenSet::TYPE_HINT, Point::TYPE), |self, py| {
    PyFrozenSet::new(py, self.0.iter().map(Point::name))?
});

/// A tuple of any length.
pub struct Tuple<T>(pub Vec<T>);

const ELLIPSIS: PyStaticExpr = PyStaticExpr::Name { id: "..." };

result!(<T> Tuple<T>, type_hint_subscript!(PyTuple::TYPE_HINT, T::OUTPUT_TYPE, ELLIPSIS), |self, py| {
    PyTuple::new(py, self.0)?
});

pub type Line = (Named<Point>, Named<Point>, Named<Point>);

pub fn line_names(line: merels::Line) -> Line {
    line.points().map(Named).into()
}

/// An argument that is a native object or its text.
pub struct OrText<T>(pub T);

/// A value of the core that has a class of its own.
pub trait Native: FromStr<Err: Into<Raised>> {
    type Class: PyClass<Frozen = pyo3::pyclass::boolean_struct::True> + Sync;

    fn of(object: &Self::Class) -> Self;
}

impl<T: Native> FromPyObject<'_, '_> for OrText<T> {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(T::Class::TYPE_HINT, PyString::TYPE_HINT);

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(native) = object.cast::<T::Class>() {
            return Ok(OrText(T::of(native.get())));
        }
        let text = text_of(&object, <T::Class as PyClass>::NAME)?;
        Ok(OrText(text.parse().map_err(Into::<Raised>::into)?))
    }
}

pub fn text_of<'a>(object: &'a Bound<'_, PyAny>, class: &str) -> PyResult<&'a str> {
    match object.cast::<PyString>() {
        Ok(text) => text.to_str(),
        Err(_) => Err(PyTypeError::new_err(format!(
            "expected a {class} or its text, not {}",
            object.get_type().name()?
        ))),
    }
}

/// The given seed, or one from the system.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| getrandom::u64().expect("a system that runs Python has random numbers"))
}

/// What `__reduce__` returns: a callable, and the arguments that make the object again.
pub type Reduced<'py, Args> = PyResult<(Bound<'py, PyAny>, Args)>;

/// The class `T` as a callable.
pub fn class<T: PyTypeInfo>(py: Python<'_>) -> Bound<'_, PyAny> {
    py.get_type::<T>().into_any()
}
