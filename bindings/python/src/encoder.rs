//! `merels.Encoder`

use merels::Side;
use numpy::PyArray2;
use pyo3::prelude::*;

use crate::convert::{OrText, Reduced, Tuple, class};
use crate::error::Result;
use crate::observer::{Observer, is_bits, refuse};
use crate::rules::Rules;
use crate::state::Standing;
use crate::states::with_states;

/// Turns the states of one rule set into NumPy arrays.
///
/// `layout` is "flat", "points" or "planes". `dtype` is float32, from 0 to 1, or uint8, with the
/// counts themselves. `version` pins what the observations contain.
#[pyclass(module = "merels", frozen)]
pub struct Encoder(pub Observer);

impl Encoder {
    fn by_symmetry<'py>(
        &self,
        py: Python<'py>,
        row: impl Fn(merels::Symmetry) -> Vec<usize>,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let rows = self.0.inner.rules().board().symmetries().map(row);
        let rows: Vec<Vec<i64>> =
            rows.map(|row| row.into_iter().map(|at| at as i64).collect()).collect();
        Ok(PyArray2::from_vec2(py, &rows)?)
    }
}

#[pymethods]
impl Encoder {
    #[new]
    #[pyo3(signature = (rules = None, layout = "flat", dtype: "DTypeLike | None" = None, version = 1))]
    pub fn new(
        rules: Option<OrText<merels::Rules>>,
        layout: &str,
        dtype: Option<&Bound<'_, PyAny>>,
        version: u32,
    ) -> Result<Encoder> {
        let rules = rules.map(|rules| rules.0).unwrap_or_default();
        Observer::new(rules, layout, dtype, version).map(Encoder)
    }

    /// The rules that it encodes.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.inner.rules())
    }

    /// "flat", "points" or "planes".
    #[getter]
    fn layout(&self) -> &'static str {
        self.0.layout
    }

    /// "float32" or "uint8".
    #[getter]
    fn dtype(&self) -> &'static str {
        if self.0.is_bytes { "uint8" } else { "float32" }
    }

    /// The version of what its observations contain.
    #[getter]
    fn version(&self) -> u32 {
        self.0.inner.version()
    }

    /// The shape of one observation.
    #[getter]
    fn shape(&self) -> Tuple<usize> {
        Tuple(self.0.inner.shape().to_vec())
    }

    /// How many action ids the board has.
    #[getter]
    pub fn action_count(&self) -> usize {
        self.0.ids().count()
    }

    /// The names of the features that each point has, in order.
    #[getter]
    fn point_features(&self) -> Vec<String> {
        self.0.inner.feature_names().0
    }

    /// The names of the features of the whole state, which follow those of the points.
    #[getter]
    fn global_features(&self) -> Vec<String> {
        self.0.inner.feature_names().1
    }

    /// What `player` sees of a state or an episode. The default is the player to act.
    #[pyo3(signature = (state: "State | Episode", player = None) -> "NDArray[Any]")]
    pub fn observe<'py>(
        &self,
        py: Python<'py>,
        state: Standing,
        player: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        let viewer = player.map_or(Some(state.0.position().side_to_move()), |index| {
            Side::BOTH.get(index).copied()
        });
        let Some(viewer) = viewer else {
            return refuse("player must be 0 for White or 1 for Black".to_owned());
        };
        self.0.array(py, &[], [(state.0, state.1, viewer)].into_iter())
    }

    /// The observations of many in one array, each as the player to act sees it.
    #[pyo3(signature = (states: "Iterable[State | Episode]") -> "NDArray[Any]")]
    fn encode<'py>(
        &self,
        py: Python<'py>,
        states: &Bound<'py, PyAny>,
    ) -> Result<Bound<'py, PyAny>> {
        with_states(self.0.inner.rules(), states, |states, occurrences| {
            self.0.observations(py, states, occurrences)
        })
    }

    /// The action masks of many states in one array, of "bool" or packed as "bits".
    #[pyo3(signature = (states: "Iterable[State | Episode]", *, mask = "bool") -> "NDArray[Any]")]
    fn action_masks<'py>(
        &self,
        py: Python<'py>,
        states: &Bound<'py, PyAny>,
        mask: &str,
    ) -> Result<Bound<'py, PyAny>> {
        let is_bits = is_bits(mask)?;
        with_states(self.0.inner.rules(), states, |states, _| self.0.masks(py, states, is_bits))
    }

    /// The edges in both directions, as two rows of point numbers, for graph networks.
    #[pyo3(signature = () -> "NDArray[np.int64]")]
    fn edge_index<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let number = |point| self.0.ids().id(merels::Step::Place(point)).unwrap_or_default() as i64;
        let edges = self.0.inner.rules().board().edges().map(|(a, b)| (number(a), number(b)));
        let (sources, targets) = edges.flat_map(|(a, b)| [(a, b), (b, a)]).unzip();
        Ok(PyArray2::from_vec2(py, &[sources, targets])?)
    }

    /// A row for each symmetry. `observation.ravel()[row]` is that of the turned state.
    #[pyo3(signature = () -> "NDArray[np.int64]")]
    fn observation_permutations<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyArray2<i64>>> {
        self.by_symmetry(py, |symmetry| self.0.inner.permutation(symmetry))
    }

    /// A row for each symmetry. `policy[row]` is the policy, or mask, of the turned state.
    #[pyo3(signature = () -> "NDArray[np.int64]")]
    fn action_permutations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        self.by_symmetry(py, |symmetry| self.0.ids().permutation(symmetry))
    }

    fn __repr__(&self) -> String {
        format!(
            "Encoder('{}', '{}', '{}', version={})",
            self.0.inner.rules(),
            self.0.layout,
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
            (self.0.inner.rules().to_string(), self.0.layout, self.dtype(), self.version()),
        ))
    }
}
