//! What `merels.States` wraps, and the calls that take it or any other states.

use merels::Turn;
use merels_learn::{Error, States, memory, rewards};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arrays::{filled, list, vector};
use crate::convert::{OrText, Reduced, seed_or_fresh};
use crate::error::{Raised, Result};
use crate::interrupt::interruptible;
use crate::pickle;
use crate::rules::Rules;
use crate::state::{Standing, State};

/// An array of states, whose indices are plain arrays.
#[pyclass(module = "merels._native", eq)]
#[derive(PartialEq)]
pub struct RawStates(pub States);

/// What a `merels.States` wraps, if `states` is one.
fn raw<'py>(states: &Bound<'py, PyAny>) -> PyResult<Option<PyRef<'py, RawStates>>> {
    // Looking for an attribute that is not there costs more than encoding a state.
    if states.is_exact_instance_of::<PyList>() {
        return Ok(None);
    }
    let raw = states.getattr_opt(intern!(states.py(), "_raw"))?;
    let raw = raw.and_then(|raw| raw.cast_into::<RawStates>().ok());
    Ok(raw.map(|raw| raw.try_borrow()).transpose()?)
}

/// Gives `take` each of some objects, whatever length they claim to have.
fn for_each<'py>(
    states: &Bound<'py, PyAny>,
    mut take: impl FnMut(Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    if states.is_instance_of::<State>() {
        return Err(PyTypeError::new_err("expected some states, such as [state], not one State"));
    }
    states.try_iter()?.try_for_each(|state| take(state?).and_then(|()| states.py().check_signals()))
}

/// The turns of some states.
pub fn turns_of(states: &Bound<'_, PyAny>) -> PyResult<Vec<Turn>> {
    if let Some(raw) = raw(states)? {
        return Ok(memory::collect(raw.0.iter()).map_err(Raised::from)?);
    }
    let mut turns = Vec::new();
    for_each(states, |state| {
        Ok(memory::push(&mut turns, state.cast::<State>()?.get().0).map_err(Raised::from)?)
    })?;
    Ok(turns)
}

/// Calls `work` with some states or episodes as an array, if they are under `rules`, and with
/// their occurrences if they can have any.
pub fn with_states<T>(
    rules: merels::Rules,
    states: &Bound<'_, PyAny>,
    work: impl FnOnce(&States, &[u8]) -> Result<T>,
) -> Result<T> {
    match raw(states)? {
        Some(raw) if raw.0.rules() == rules => work(&raw.0, &[]),
        Some(raw) => Err(Error::OtherRules { expected: rules, found: raw.0.rules() }.into()),
        None => {
            let (mut turns, mut occurrences) = (Vec::new(), Vec::new());
            for_each(states, |state| {
                let Standing(turn, count) = state.extract()?;
                let kept =
                    memory::push(&mut turns, turn).and(memory::push(&mut occurrences, count));
                Ok(kept.map_err(Raised::from)?)
            })?;
            work(&States::new(rules, turns)?, &occurrences)
        }
    }
}

#[pymethods]
impl RawStates {
    #[new]
    #[pyo3(signature = (states: "Iterable[State]", rules))]
    fn new(states: &Bound<'_, PyAny>, rules: Option<OrText<merels::Rules>>) -> Result<RawStates> {
        let turns = turns_of(states)?;
        let own = raw(states)?.map(|raw| raw.0.rules());
        let own = own.or(turns.first().map(|turn| turn.position().rules()));
        Ok(RawStates(States::new(rules.map(|rules| rules.0).or(own).unwrap_or_default(), turns)?))
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    #[pyo3(signature = () -> "list[State]")]
    fn tolist<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        list(py, self.0.iter().map(State))
    }

    fn select(&self, indices: PyReadonlyArray1<'_, usize>) -> Result<RawStates> {
        Ok(RawStates(self.0.select(indices.as_slice().map_err(PyErr::from)?)?))
    }

    fn assign(&mut self, indices: PyReadonlyArray1<'_, usize>, others: &RawStates) -> Result<()> {
        Ok(self.0.assign(indices.as_slice().map_err(PyErr::from)?, &others.0)?)
    }

    fn apply(&self, py: Python<'_>, actions: PyReadonlyArray1<'_, i64>) -> Result<RawStates> {
        let actions = actions.as_slice().map_err(PyErr::from)?;
        Ok(RawStates(py.detach(|| self.0.apply(actions))?))
    }

    #[pyo3(signature = () -> "NDArray[np.int8]")]
    fn players<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        filled(py, &[self.0.len()], |out| Ok(self.0.write_players(out)?))
    }

    #[pyo3(signature = () -> "NDArray[np.bool_]")]
    fn are_over<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        vector(py, self.0.outcomes().map(|outcome| outcome.is_some()))
    }

    #[pyo3(signature = () -> "NDArray[np.float32]")]
    fn rewards<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        filled(py, &[self.0.len(), 2], |out| {
            let rows = out.as_chunks_mut().0.iter_mut().zip(self.0.outcomes());
            rows.for_each(|(row, outcome)| *row = rewards(outcome));
            Ok(())
        })
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, json: &str) -> Result<RawStates> {
        pickle::read(py, json).map(RawStates)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyString>,)> {
        pickle::reduce::<RawStates>(py, &self.0)
    }
}

/// The mean result of random games from each state, for its player.
#[pyfunction]
#[pyo3(signature = (states: "Iterable[State]", games, seed) -> "NDArray[np.float32]")]
pub fn rollouts<'py>(
    states: &Bound<'py, PyAny>,
    games: u32,
    seed: Option<u64>,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    let (py, turns) = (states.py(), turns_of(states)?);
    let means = interruptible(py, |interrupts| {
        let check = || interrupts.check().map_err(Raised::from);
        Ok(merels_learn::rollouts(&turns, games, seed_or_fresh(seed), check)?)
    })?;
    Ok(PyArray1::from_vec(py, means))
}
