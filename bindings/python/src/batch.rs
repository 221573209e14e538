//! What `merels.BatchEnv` wraps. The Python side makes the arrays, and keeps the opponent.

use merels::{Rules, Side, Turn};
use merels_bots::BotName;
use merels_learn::{BatchEnv, Element, Episode, MaskElement, Opponent, Output, States, memory};
use numpy::{
    PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arrays::{list, vector};
use crate::convert::{Named, OrText, Reduced, seed_or_fresh};
use crate::encoder::Encoder;
use crate::error::{Raised, Result};
use crate::game::Game;
use crate::outcome::Outcome;
use crate::pickle;
use crate::state::State;
use crate::states::{RawStates, turns_of};

/// A batch that writes into the arrays that it is given.
#[pyclass(module = "merels._native")]
pub struct RawBatchEnv(BatchEnv);

/// Bots' names, policies or movers, and if there are several, the place of each game's among them.
#[derive(FromPyObject)]
struct Opponents<'py>(Vec<Bound<'py, PyAny>>, Option<PyReadonlyArray1<'py, usize>>);

enum Player<F, G> {
    Bot(BotName),
    Policy(F),
    Mover(G),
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

/// How to encode, whether masks are bits, and the `Batch` to write into.
#[derive(FromPyObject)]
struct Target<'py>(PyRef<'py, Encoder>, bool, Bound<'py, PyTuple>);

type Change<'a> = &'a (dyn Fn(&mut BatchEnv, Opponent<'_, Raised>) -> Result<()> + Sync);

impl RawBatchEnv {
    /// Checks the arrays, makes a change without the GIL, and writes the result.
    fn change(
        &mut self,
        Target(encoder, is_bits, out): Target<'_>,
        opponents: Opponents<'_>,
        change: Change<'_>,
    ) -> Result<()> {
        let typed = match (encoder.0.is_bytes, is_bits) {
            (false, false) => RawBatchEnv::change_into::<f32, bool>,
            (false, true) => RawBatchEnv::change_into::<f32, u8>,
            (true, false) => RawBatchEnv::change_into::<u8, bool>,
            (true, true) => RawBatchEnv::change_into::<u8, u8>,
        };
        typed(self, &encoder, &out, opponents, change)
    }

    fn change_into<T: Element + numpy::Element, M: MaskElement + numpy::Element>(
        &mut self,
        encoder: &Encoder,
        out: &Bound<'_, PyTuple>,
        opponents: Opponents<'_>,
        change: Change<'_>,
    ) -> Result<()> {
        let games = self.0.games();
        let (mut observation, mut action_mask) = (
            buffer::<T>(out, 0, "observation", &[&[games], &encoder.0.inner.shape()[..]].concat())?,
            buffer::<M>(out, 1, "action_mask", &[games, encoder.0.ids().mask_len::<M>()])?,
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
            players.push(if player.is_instance_of::<PyString>() {
                Player::Bot(player.extract::<Named<BotName>>()?.0)
            } else if player.is_callable() {
                Player::Policy(policy(self.0.rules(), player.unbind()))
            } else {
                Player::Mover(mover(player.unbind()))
            });
        }
        out.py().detach(|| {
            let mut opponents = players.iter_mut().map(|player| match player {
                Player::Bot(name) => Opponent::Bot(name),
                Player::Policy(policy) => Opponent::Policy(policy),
                Player::Mover(mover) => Opponent::Player(mover),
            });
            let opponent = match places {
                Some(places) => Opponent::Several(opponents.collect(), places),
                None => opponents.next().unwrap_or(Opponent::Nobody),
            };
            change(&mut self.0, opponent)?;
            Ok(self.0.observe(&encoder.0.inner, output)?)
        })
    }
}

/// Calls a Python function of some states, which returns an int64 array of actions.
fn policy(rules: Rules, function: Py<PyAny>) -> impl FnMut(&[Turn]) -> Result<Vec<i64>> {
    move |turns| {
        Python::attach(|py| {
            let states = RawStates(States::new(rules, turns.iter().copied())?);
            let actions = function.bind(py).call1((states,))?;
            let actions = actions.extract::<PyReadonlyArray1<'_, i64>>()?;
            Ok(memory::collect(actions.as_array().iter().copied())?)
        })
    }
}

/// Asks a Python `Mover` for a whole move in each of some games.
fn mover(mover: Py<PyAny>) -> impl FnMut(&[&Episode]) -> Result<Vec<merels::Move>> {
    move |episodes| {
        Python::attach(|py| {
            let games = list(py, episodes.iter().map(|episode| Game(episode.history())))?;
            let moves: Vec<OrText<merels::Move>> =
                mover.call_method1(py, "moves", (games,))?.extract(py)?;
            Ok(memory::collect(moves.into_iter().map(|mv| mv.0))?)
        })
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
        target: Target<'_>,
        opponents: Opponents<'_>,
        seed: Option<u64>,
    ) -> Result<()> {
        self.change(target, opponents, &|env, opponent| env.reset(seed, opponent))
    }

    fn reset_games(
        &mut self,
        target: Target<'_>,
        opponents: Opponents<'_>,
        seed: Option<u64>,
        players: PyReadonlyArray1<'_, i8>,
    ) -> Result<()> {
        let players = players.as_slice().map_err(PyErr::from)?;
        let side_in = |game| Side::BOTH.get(usize::try_from(*players.get(game)?).ok()?).copied();
        self.change(target, opponents, &|env, opponent| env.reset_games(side_in, seed, opponent))
    }

    fn reseed(&mut self) {
        self.0.reseed(seed_or_fresh(None));
    }

    fn step(
        &mut self,
        target: Target<'_>,
        opponents: Opponents<'_>,
        actions: PyReadonlyArray1<'_, i64>,
    ) -> Result<()> {
        let actions = actions.as_slice().map_err(PyErr::from)?;
        self.change(target, opponents, &|env, opponent| env.step(actions, opponent))
    }

    fn observe(&mut self, target: Target<'_>) -> Result<()> {
        self.change(target, Opponents(Vec::new(), None), &|_, _| Ok(()))
    }

    #[pyo3(signature = () -> "NDArray[np.int64]")]
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        Ok(PyArray1::from_vec(py, py.detach(|| self.0.try_random_actions())?))
    }

    fn state(&self, game: usize) -> Result<State> {
        let missing = || Raised::new("MerelsError", "out_of_range", format!("no game {game}"));
        self.0.turn(game).map(State).ok_or_else(missing)
    }

    fn states(&self) -> Result<RawStates> {
        Ok(RawStates(self.0.states()?))
    }

    fn set_states(&mut self, states: &Bound<'_, PyAny>) -> Result<()> {
        Ok(self.0.set_turns(&turns_of(states)?)?)
    }

    fn finished<'py>(&self, py: Python<'py>, encoder: &Encoder) -> Result<Finished<'py>> {
        let ends = memory::collect(self.0.finished())?;
        let seen = ends.iter().map(|(_, end)| (end.turn, end.occurrences, end.player));
        Ok((
            vector(py, ends.iter().map(|&(game, _)| game as i64))?,
            encoder.0.array(py, &[ends.len()], seen)?,
            vector(py, ends.iter().map(|(_, end)| end.player as i8))?,
            list(py, ends.iter().map(|(_, end)| end.outcome.map(Outcome)))?,
        ))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, json: &str) -> Result<RawBatchEnv> {
        pickle::read(py, json).map(RawBatchEnv)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyString>,)> {
        pickle::reduce::<RawBatchEnv>(py, &self.0)
    }
}
