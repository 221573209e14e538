//! `merels.Encoder`

use merels::{Side, Turn};
use merels_learn::{Actions, Element, Layout, memory};
use numpy::{PyArray1, PyArray2, PyArrayDescr, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::convert::{OrText, Reduced, class};
use crate::error::{Raised, Result};
use crate::rules::Rules;
use crate::state::State;

const LAYOUTS: [(&str, Layout); 3] =
    [("flat", Layout::Flat), ("points", Layout::Points), ("planes", Layout::Planes)];

/// Turns the states of one rule set into NumPy arrays.
///
/// `layout` is "flat", "points" or "planes". `dtype` is float32, from 0 to 1, or uint8, with the
/// counts themselves. `version` pins what the observations contain.
#[pyclass(module = "merels", frozen)]
pub struct Encoder {
    pub inner: merels_learn::Encoder,
    layout: &'static str,
    pub is_bytes: bool,
}

fn refuse<T>(message: String) -> Result<T> {
    Err(Raised::new("MerelsError", "bad_value", message))
}

/// The turns of some states. The list grows as it is filled, whatever length the object claims.
pub fn turns_of(states: &Bound<'_, PyAny>) -> PyResult<Vec<Turn>> {
    let mut turns = Vec::new();
    for state in states.try_iter()? {
        memory::push(&mut turns, state?.cast::<State>()?.get().0).map_err(Raised::from)?;
        states.py().check_signals()?;
    }
    Ok(turns)
}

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
fn filled<'py, T: numpy::Element>(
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

impl Encoder {
    /// The observations of some turns, each with its viewer, under the leading axes `rows`.
    pub fn array<'py>(
        &self,
        py: Python<'py>,
        rows: &[usize],
        seen: impl Iterator<Item = (Turn, Side)>,
    ) -> Result<Bound<'py, PyAny>> {
        fn write<T: Element>(
            encoder: &merels_learn::Encoder,
            seen: impl Iterator<Item = (Turn, Side)>,
            out: &mut [T],
        ) -> Result<()> {
            Ok(seen
                .zip(out.chunks_mut(encoder.size()))
                .try_for_each(|((turn, viewer), row)| encoder.encode(&turn, viewer, row))?)
        }
        let shape = [rows, &self.inner.shape()].concat();
        match self.is_bytes {
            true => filled(py, &shape, |out| write::<u8>(&self.inner, seen, out)),
            false => filled(py, &shape, |out| write::<f32>(&self.inner, seen, out)),
        }
    }

    /// The observations of some turns, each as the player to act sees it.
    pub fn observations<'py>(&self, py: Python<'py>, turns: &[Turn]) -> Result<Bound<'py, PyAny>> {
        let seen = turns.iter().map(|turn| (*turn, turn.position().side_to_move()));
        self.array(py, &[turns.len()], seen)
    }

    /// Their action masks.
    pub fn masks<'py>(&self, py: Python<'py>, turns: &[Turn]) -> Result<Bound<'py, PyAny>> {
        let count = self.ids().count();
        filled(py, &[turns.len(), count], |out| {
            let mut rows = turns.iter().zip(out.chunks_mut(count));
            Ok(rows.try_for_each(|(turn, mask)| self.inner.encode_mask(turn, mask))?)
        })
    }

    fn ids(&self) -> &'static Actions {
        Actions::of(self.inner.rules().board())
    }

    fn by_symmetry<'py>(
        &self,
        py: Python<'py>,
        row: impl Fn(merels::Symmetry) -> Vec<usize>,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let rows = self.inner.rules().board().symmetries().map(row);
        let rows: Vec<Vec<i64>> =
            rows.map(|row| row.into_iter().map(|at| at as i64).collect()).collect();
        Ok(PyArray2::from_vec2(py, &rows)?)
    }
}

#[pymethods]
impl Encoder {
    #[new]
    #[pyo3(signature = (rules = None, layout = "flat", dtype = None, version = 1))]
    pub fn new(
        rules: Option<OrText<merels::Rules>>,
        layout: &str,
        dtype: Option<&Bound<'_, PyAny>>,
        version: u32,
    ) -> Result<Encoder> {
        if version != merels_learn::Encoder::VERSION {
            return refuse(format!(
                "unknown observation version {version}: this release has version 1"
            ));
        }
        let Some(&(name, layout)) = LAYOUTS.iter().find(|(name, _)| *name == layout) else {
            return refuse(format!(
                "unknown layout \"{}\": expected flat, points or planes",
                merels::text::Excerpt::of(layout)
            ));
        };
        let is_bytes = match dtype.map(|dtype| PyArrayDescr::new(dtype.py(), dtype)).transpose()? {
            Some(dtype) if dtype.is_equiv_to(&numpy::dtype::<u8>(dtype.py())) => true,
            Some(dtype) if !dtype.is_equiv_to(&numpy::dtype::<f32>(dtype.py())) => {
                return refuse(format!("observations are float32 or uint8, not {dtype}"));
            }
            _ => false,
        };
        let rules = rules.map(|rules| rules.0).unwrap_or_default();
        Ok(Encoder { inner: merels_learn::Encoder::new(rules, layout), layout: name, is_bytes })
    }

    /// The rules that it encodes.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.inner.rules())
    }

    /// "flat", "points" or "planes".
    #[getter]
    fn layout(&self) -> &'static str {
        self.layout
    }

    /// "float32" or "uint8".
    #[getter]
    fn dtype(&self) -> &'static str {
        if self.is_bytes { "uint8" } else { "float32" }
    }

    /// The version of what its observations contain.
    #[getter]
    fn version(&self) -> u32 {
        merels_learn::Encoder::VERSION
    }

    /// The shape of one observation.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.inner.shape())
    }

    /// How many action ids the board has.
    #[getter]
    pub fn action_count(&self) -> usize {
        self.ids().count()
    }

    /// The names of the features that each point has, in order.
    #[getter]
    fn point_features(&self) -> Vec<String> {
        self.inner.feature_names().0
    }

    /// The names of the features of the whole state, which follow those of the points.
    #[getter]
    fn global_features(&self) -> Vec<String> {
        self.inner.feature_names().1
    }

    /// The observation of one state, as `player` sees it. The default is the player to act.
    #[pyo3(signature = (state, player = None))]
    pub fn observe<'py>(
        &self,
        py: Python<'py>,
        state: &State,
        player: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        let viewer = player.map_or(Some(state.0.position().side_to_move()), |index| {
            Side::BOTH.get(index).copied()
        });
        let Some(viewer) = viewer else {
            return refuse("player must be 0 for White or 1 for Black".to_owned());
        };
        self.array(py, &[], [(state.0, viewer)].into_iter())
    }

    /// The observations of many states in one array, each as the player to act sees it.
    fn encode<'py>(
        &self,
        py: Python<'py>,
        states: &Bound<'py, PyAny>,
    ) -> Result<Bound<'py, PyAny>> {
        self.observations(py, &turns_of(states)?)
    }

    /// The action masks of many states in one array.
    fn action_masks<'py>(
        &self,
        py: Python<'py>,
        states: &Bound<'py, PyAny>,
    ) -> Result<Bound<'py, PyAny>> {
        self.masks(py, &turns_of(states)?)
    }

    /// The edges in both directions, as two rows of point numbers, for graph networks.
    fn edge_index<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let number = |point| self.ids().id(merels::Step::Place(point)).unwrap_or_default() as i64;
        let edges = self.inner.rules().board().edges().map(|(a, b)| (number(a), number(b)));
        let (sources, targets) = edges.flat_map(|(a, b)| [(a, b), (b, a)]).unzip();
        Ok(PyArray2::from_vec2(py, &[sources, targets])?)
    }

    /// A row for each symmetry. `observation.ravel()[row]` is that of the turned state.
    fn observation_permutations<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        self.by_symmetry(py, |symmetry| self.inner.permutation(symmetry))
    }

    /// A row for each symmetry. `policy[row]` is the policy, or mask, of the turned state.
    fn action_permutations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        self.by_symmetry(py, |symmetry| self.ids().permutation(symmetry))
    }

    fn __repr__(&self) -> String {
        format!(
            "Encoder('{}', '{}', '{}', version={})",
            self.inner.rules(),
            self.layout,
            self.dtype(),
            self.version()
        )
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Reduced<'py, (String, &'static str, &'static str, u32)> {
        Ok((
            class::<Encoder>(py),
            (self.inner.rules().to_string(), self.layout, self.dtype(), self.version()),
        ))
    }
}
