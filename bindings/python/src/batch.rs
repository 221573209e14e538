//! What `merels.BatchEnv` wraps. The Python side makes the arrays, and keeps the opponent.

use std::io;

use merels::{Side, Turn};
use merels_bots::BotName;
use merels_learn::{BatchEnv, Element, Error, Opponent, Output, memory};
use numpy::{
    PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arrays::{list, vector};
use crate::convert::{Named, Reduced, class, seed_or_fresh};
use crate::encoder::{Encoder, turns_of};
use crate::error::{Raised, Result};
use crate::outcome::Outcome;
use crate::state::State;

/// A batch that writes into the arrays that it is given.
#[pyclass(module = "merels._native")]
pub struct RawBatchEnv(BatchEnv);

/// Bots' names or functions, and if there are several, the place of each game's among them.
#[derive(FromPyObject)]
struct Opponents<'py>(Vec<Bound<'py, PyAny>>, Option<PyReadonlyArray1<'py, usize>>);

enum Player<F> {
    Bot(BotName),
    Policy(F),
}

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
        opponents: Opponents<'_>,
        change: impl FnOnce(&mut BatchEnv, Opponent<'_, Raised>) -> Result<()> + Send,
    ) -> Result<()> {
        let games = self.0.turns().len();
        let (mut observation, mut action_mask) = (
            buffer::<T>(out, 0, "observation", &[&[games], &encoder.0.inner.shape()[..]].concat())?,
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

        let Opponents(given, places) = opponents;
        let places = places.as_ref().map(|it| it.as_slice()).transpose().map_err(PyErr::from)?;
        let mut players = Vec::new();
        for player in given {
            players.push(match player.is_instance_of::<PyString>() {
                true => Player::Bot(player.extract::<Named<BotName>>()?.0),
                false => Player::Policy(policy(player.unbind())),
            });
        }
        out.py().detach(|| {
            let mut opponents = players.iter_mut().map(|player| match player {
                Player::Bot(name) => Opponent::Bot(name),
                Player::Policy(policy) => Opponent::Policy(policy),
            });
            let opponent = match places {
                Some(places) => Opponent::Several(opponents.collect(), places),
                None => opponents.next().unwrap_or(Opponent::Nobody),
            };
            change(&mut self.0, opponent)?;
            Ok(self.0.observe(&encoder.0.inner, output)?)
        })
    }

    fn change_any(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponents: Opponents<'_>,
        change: impl FnOnce(&mut BatchEnv, Opponent<'_, Raised>) -> Result<()> + Send,
    ) -> Result<()> {
        match encoder.0.is_bytes {
            true => self.change::<u8>(encoder, out, opponents, change),
            false => self.change::<f32>(encoder, out, opponents, change),
        }
    }
}

/// Calls a Python function of a list of states, which returns an int64 array of actions.
fn policy(function: Py<PyAny>) -> impl FnMut(&[Turn]) -> Result<Vec<i64>> {
    move |turns| {
        Python::attach(|py| {
            let actions =
                function.bind(py).call1((list(py, turns.iter().copied().map(State))?,))?;
            let actions = actions.extract::<PyReadonlyArray1<'_, i64>>()?;
            Ok(memory::collect(actions.as_array().iter().copied())?)
        })
    }
}

/// Text that fails to grow when there is no memory.
struct Text(Vec<u8>);

impl io::Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::reserve(&mut self.0, bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Serde keeps only the message of an error, and a lack of memory must not pass for damage.
fn stored_form_error(error: impl ToString + Into<Raised>) -> Raised {
    match error.to_string().starts_with(&Error::OutOfMemory.to_string()) {
        true => Error::OutOfMemory.into(),
        false => error.into(),
    }
}

/// The numbers of some games, and their last observations, players and outcomes.
type Finished<'py> =
    (Bound<'py, PyArray1<i64>>, Bound<'py, PyAny>, Bound<'py, PyArray1<i8>>, Bound<'py, PyList>);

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
        let mut env = BatchEnv::new(encoder.0.inner.rules(), games, seed_or_fresh(seed))?;
        env.set_threads(threads)?;
        env.set_max_turns(max_turns)?;
        Ok(RawBatchEnv(env))
    }

    fn reset(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponents: Opponents<'_>,
        seed: Option<u64>,
    ) -> Result<()> {
        self.change_any(encoder, out, opponents, |env, opponent| env.reset(seed, opponent))
    }

    fn reset_games(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponents: Opponents<'_>,
        seed: Option<u64>,
        players: PyReadonlyArray1<'_, i8>,
    ) -> Result<()> {
        let players = players.as_slice().map_err(PyErr::from)?;
        let side_in = |game| Side::BOTH.get(usize::try_from(*players.get(game)?).ok()?).copied();
        self.change_any(encoder, out, opponents, |env, opponent| {
            env.reset_games(side_in, seed, opponent)
        })
    }

    fn reseed(&mut self) {
        self.0.reseed(seed_or_fresh(None));
    }

    fn step(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponents: Opponents<'_>,
        actions: PyReadonlyArray1<'_, i64>,
    ) -> Result<()> {
        let actions = actions.as_slice().map_err(PyErr::from)?;
        self.change_any(encoder, out, opponents, |env, opponent| env.step(actions, opponent))
    }

    fn observe(&mut self, encoder: &Encoder, out: &Bound<'_, PyTuple>) -> Result<()> {
        self.change_any(encoder, out, Opponents(Vec::new(), None), |_, _| Ok(()))
    }

    #[pyo3(signature = () -> "NDArray[np.int64]")]
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        Ok(PyArray1::from_vec(py, py.detach(|| self.0.try_random_actions())?))
    }

    fn state(&self, game: usize) -> Result<State> {
        let missing = || Raised::new("MerelsError", "out_of_range", format!("no game {game}"));
        self.0.turn(game).copied().map(State).ok_or_else(missing)
    }

    #[pyo3(signature = () -> "list[State]")]
    fn states<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        list(py, self.0.turns().copied().map(State))
    }

    fn set_states(&mut self, states: &Bound<'_, PyAny>) -> Result<()> {
        Ok(self.0.set_turns(&turns_of(states)?)?)
    }

    fn finished<'py>(&self, py: Python<'py>, encoder: &Encoder) -> Result<Finished<'py>> {
        let ends = memory::collect(self.0.finished())?;
        let seen = ends.iter().map(|(_, end)| (end.turn, end.player));
        Ok((
            vector(py, ends.iter().map(|&(game, _)| game as i64))?,
            encoder.0.array(py, &[ends.len()], seen)?,
            vector(py, ends.iter().map(|(_, end)| end.player as i8))?,
            list(py, ends.iter().map(|(_, end)| end.outcome.map(Outcome)))?,
        ))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, json: &str) -> Result<RawBatchEnv> {
        Ok(RawBatchEnv(py.detach(|| merels::Stored::from_json(json)).map_err(stored_form_error)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyString>,)> {
        let mut json = Text(Vec::new());
        py.detach(|| serde_json::to_writer(&mut json, &self.0)).map_err(stored_form_error)?;
        memory::check_room(json.0.len()).map_err(Raised::from)?;
        Ok((class::<RawBatchEnv>(py).getattr("_restore")?, (PyString::from_bytes(py, &json.0)?,)))
    }
}
