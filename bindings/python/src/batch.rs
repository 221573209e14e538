//! What `merels.BatchEnv` wraps. The Python side makes the arrays, and keeps the opponent.

use merels::Turn;
use merels_bots::BotName;
use merels_learn::{BatchEnv, Element, Opponent, Output};
use numpy::{
    PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::convert::{Named, Reduced, class, seed_or_fresh};
use crate::encoder::{Encoder, turns_of};
use crate::error::{Raised, Result};
use crate::game::Outcome;
use crate::state::State;

/// A batch that writes into the arrays that it is given.
#[pyclass(module = "merels._native")]
pub struct RawBatchEnv(BatchEnv);

/// One of the six arrays of a `Batch`, borrowed for writing.
fn buffer<'py, T: numpy::Element>(
    out: &Bound<'py, PyTuple>,
    index: usize,
    name: &str,
    shape: &[usize],
) -> Result<PyReadwriteArrayDyn<'py, T>> {
    let array = out
        .get_item(index)?
        .cast_into::<PyArrayDyn<T>>()
        .ok()
        .filter(|array| array.is_c_contiguous() && array.shape() == shape);
    array.and_then(|array| array.try_readwrite().ok()).ok_or_else(|| {
        let dtype = numpy::dtype::<T>(out.py());
        let message = format!(
            "out.{name} must be a writable, contiguous {dtype} array of shape {shape:?}, on its own memory"
        );
        Raised::new("MerelsError", "bad_value", message)
    })
}

fn slice<'a, T: numpy::Element>(
    array: &'a mut PyReadwriteArrayDyn<'_, T>,
) -> PyResult<&'a mut [T]> {
    Ok(array.as_slice_mut()?)
}

impl RawBatchEnv {
    /// Checks the arrays, makes a change without the GIL, and writes the result.
    fn change<T: Element + numpy::Element>(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponent: Option<&Bound<'_, PyAny>>,
        change: impl FnOnce(&mut BatchEnv, Opponent<'_, Raised>) -> Result<()> + Send,
    ) -> Result<()> {
        let games = self.0.turns().len();
        let (mut observation, mut action_mask) = (
            buffer::<T>(out, 0, "observation", &[&[games], &encoder.inner.shape()[..]].concat())?,
            buffer(out, 1, "action_mask", &[games, encoder.action_count()])?,
        );
        let (mut player, mut reward) =
            (buffer(out, 2, "player", &[games])?, buffer(out, 3, "reward", &[games, 2])?);
        let (mut terminated, mut truncated) =
            (buffer(out, 4, "terminated", &[games])?, buffer(out, 5, "truncated", &[games])?);
        let output = Output {
            observation: slice(&mut observation)?,
            action_mask: slice(&mut action_mask)?,
            player: slice(&mut player)?,
            reward: slice(&mut reward)?,
            terminated: slice(&mut terminated)?,
            truncated: slice(&mut truncated)?,
        };

        let name = opponent.filter(|opponent| opponent.is_instance_of::<PyString>());
        let name = name.map(|name| name.extract::<Named<BotName>>()).transpose()?;
        let function = opponent.map(|function| function.clone().unbind());
        out.py().detach(|| {
            let mut policy =
                function.as_ref().map(|function| |turns: &[Turn]| ask(function, turns));
            let opponent = match (&name, &mut policy) {
                (Some(name), _) => Opponent::Bot(&name.0),
                (None, Some(policy)) => Opponent::Policy(policy),
                (None, None) => Opponent::Nobody,
            };
            change(&mut self.0, opponent)?;
            Ok(self.0.observe(&encoder.inner, output)?)
        })
    }

    fn change_any(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponent: Option<&Bound<'_, PyAny>>,
        change: impl FnOnce(&mut BatchEnv, Opponent<'_, Raised>) -> Result<()> + Send,
    ) -> Result<()> {
        match encoder.is_bytes {
            true => self.change::<u8>(encoder, out, opponent, change),
            false => self.change::<f32>(encoder, out, opponent, change),
        }
    }
}

/// Calls a Python function of a list of states, which returns an int64 array of actions.
fn ask(function: &Py<PyAny>, turns: &[Turn]) -> Result<Vec<i64>> {
    Python::attach(|py| {
        let states: Vec<State> = turns.iter().copied().map(State).collect();
        let actions = function.bind(py).call1((states,))?;
        let actions = actions.extract::<PyReadonlyArray1<'_, i64>>()?;
        Ok(actions.to_vec().map_err(PyErr::from)?)
    })
}

/// The numbers of some games, and their last observations, players and outcomes.
type Finished<'py> =
    (Bound<'py, PyArray1<i64>>, Bound<'py, PyAny>, Bound<'py, PyArray1<i8>>, Vec<Option<Outcome>>);

#[pymethods]
impl RawBatchEnv {
    #[new]
    fn new(
        encoder: &Encoder,
        games: usize,
        seed: Option<u64>,
        threads: usize,
        max_turns: Option<u32>,
    ) -> Result<RawBatchEnv> {
        let mut env = BatchEnv::new(encoder.inner.rules(), games, seed_or_fresh(seed))?;
        env.set_threads(threads)?;
        env.set_max_turns(max_turns)?;
        Ok(RawBatchEnv(env))
    }

    fn reset(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponent: Option<&Bound<'_, PyAny>>,
        seed: Option<u64>,
    ) -> Result<()> {
        self.change_any(encoder, out, opponent, |env, opponent| env.reset(seed, opponent))
    }

    fn step(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponent: Option<&Bound<'_, PyAny>>,
        actions: PyReadonlyArray1<'_, i64>,
    ) -> Result<()> {
        let actions = actions.as_slice().map_err(PyErr::from)?;
        self.change_any(encoder, out, opponent, |env, opponent| env.step(actions, opponent))
    }

    fn observe(&mut self, encoder: &Encoder, out: &Bound<'_, PyTuple>) -> Result<()> {
        self.change_any(encoder, out, None, |_, _| Ok(()))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_vec(py, py.detach(|| self.0.random_actions()))
    }

    fn states(&self) -> Vec<State> {
        self.0.turns().copied().map(State).collect()
    }

    fn set_states(&mut self, states: &Bound<'_, PyAny>) -> Result<()> {
        Ok(self.0.set_turns(&turns_of(states)?)?)
    }

    fn finished<'py>(&self, py: Python<'py>, encoder: &Encoder) -> Result<Finished<'py>> {
        let (games, ends): (Vec<i64>, Vec<_>) =
            self.0.finished().map(|(game, end)| (game as i64, end)).unzip();
        let observations =
            encoder.array(py, &[ends.len()], ends.iter().map(|end| (end.turn, end.player)))?;
        let players = PyArray1::from_iter(py, ends.iter().map(|end| end.player as i8));
        Ok((
            PyArray1::from_vec(py, games),
            observations,
            players,
            ends.iter().map(|end| end.outcome.map(Outcome)).collect(),
        ))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, json: &str) -> Result<RawBatchEnv> {
        Ok(RawBatchEnv(py.detach(|| serde_json::from_str(json))?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        let json = py.detach(|| serde_json::to_string(&self.0)).map_err(Raised::from)?;
        Ok((class::<RawBatchEnv>(py).getattr("_restore")?, (json,)))
    }
}
