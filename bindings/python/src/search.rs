//! What `merels.self_play` and `merels.NetworkBot` wrap.

use std::iter::repeat_n;

use merels::Turn;
use merels_learn::{
    Decision, Gumbel, Network, Predictions, Puct, SelfPlay, States, Trajectory, memory,
};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{list, vector};
use crate::encoder::Encoder;
use crate::episode::Episode;
use crate::error::{Raised, Result};
use crate::outcome::Outcome;
use crate::states::RawStates;

/// A `merels.Puct`, a `merels.Gumbel` or `None`.
pub struct Search(merels_learn::Search);

impl FromPyObject<'_, '_> for Search {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        macro_rules! read {
            ($kind:ident: $($field:ident),+) => {{
                let mut settings = $kind::default();
                $(settings.$field = object.getattr(stringify!($field))?.extract()?;)+
                merels_learn::Search::$kind(settings)
            }};
        }
        let search = if object.is_none() {
            merels_learn::Search::None
        } else if object.hasattr("considered")? {
            read!(Gumbel: simulations, considered, scale, noise)
        } else {
            read!(Puct: simulations, c, noise, alpha, temperature, temperature_turns)
        };
        search.check().map_err(Raised::from)?;
        Ok(Search(search))
    }
}

/// Raises if a setting is out of its range.
#[pyfunction]
pub fn check_search(search: &Bound<'_, PyAny>) -> PyResult<()> {
    search.extract::<Search>().map(drop)
}

/// A function of observations and masks. It must give contiguous float32 arrays.
struct Function<'a>(&'a Encoder, &'a Py<PyAny>);

impl Network for Function<'_> {
    type Error = Raised;

    fn predict(&mut self, turns: &[Turn]) -> Result<Predictions> {
        self.predict_with_occurrences(turns, &[])
    }

    fn predict_with_occurrences(&mut self, turns: &[Turn], counts: &[u8]) -> Result<Predictions> {
        let Function(Encoder(observer), function) = self;
        Python::attach(|py| {
            let states = observer.states(turns)?;
            let seen =
                (observer.observations(py, &states, counts)?, observer.masks(py, &states, false)?);
            let answer = function.call1(py, seen)?;
            let (priors, values): (PyReadonlyArray2<f32>, PyReadonlyArray1<f32>) =
                answer.extract(py)?;
            let (priors, values) = (priors.as_slice(), values.as_slice());
            Ok(Predictions::new(turns, priors.map_err(PyErr::from)?, values.map_err(PyErr::from)?)?)
        })
    }
}

/// The arrays of some decisions. `shares` has those of the legal actions alone, which is much
/// less to send between machines.
fn arrays<'py, 'a>(
    py: Python<'py>,
    encoder: &Encoder,
    states: &States,
    decisions: impl Iterator<Item = &'a Decision> + Clone,
) -> Result<Bound<'py, PyDict>> {
    let arrays = PyDict::new(py);
    let actions = decisions.clone().map(|it| it.action as i64);
    let shares = decisions.clone().flat_map(|it| &it.policy).map(|&(_, share)| share);
    arrays.set_item("action_mask", encoder.0.masks(py, states, false)?)?;
    arrays.set_item("action", vector(py, actions)?)?;
    arrays.set_item("shares", vector(py, shares)?)?;
    arrays.set_item("search_value", vector(py, decisions.map(|it| it.value))?)?;
    Ok(arrays)
}

/// Searches each episode, with no noise.
#[pyfunction]
pub fn decide<'py>(
    py: Python<'py>,
    encoder: &Encoder,
    function: Py<PyAny>,
    search: Search,
    many: &Bound<'py, PyAny>,
) -> Result<Bound<'py, PyDict>> {
    let mut episodes = Vec::new();
    for episode in many.try_iter()? {
        let episode = episode?.extract::<PyRef<'_, Episode>>().map_err(PyErr::from)?;
        memory::push(&mut episodes, episode.0.clone())?;
    }
    let decisions = py.detach(|| search.0.decide(&episodes, &mut Function(encoder, &function)))?;
    let turns = memory::collect(episodes.iter().map(|episode| *episode.turn()))?;
    arrays(py, encoder, &encoder.0.states(&turns)?, decisions.iter())
}

/// The settings of self-play, by the names of `merels.self_play`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    search: Search,
    seed: u64,
    batch: usize,
    max_turns: u32,
    random_turns: u16,
}

/// Plays the games from number `first` up to `end`, and calls `count` as each ends.
/// `keep` gets the arrays and outcomes of them all, or after Ctrl-C of those that have ended.
#[pyfunction]
pub fn self_play(
    encoder: &Encoder,
    function: Py<PyAny>,
    starts: &RawStates,
    terms: Terms,
    numbers: (u64, u64),
    count: Py<PyAny>,
    keep: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let (py, (first, end), mut games) = (keep.py(), numbers, Vec::new());
    let plan = SelfPlay::from_starts(memory::collect(starts.0.iter()).map_err(Raised::from)?);
    let plan = plan.search(terms.search.0).seed(terms.seed).batch(terms.batch);
    let plan = plan.max_turns(terms.max_turns).random_turns(terms.random_turns);
    let take = |game| {
        memory::push(&mut games, game)?;
        Ok(Python::attach(|py| count.call0(py).map(drop))?)
    };
    let played = py.detach(|| plan.play_each(first..end, &mut Function(encoder, &function), take));
    let played = played.map_err(PyErr::from);
    if played.as_ref().err().is_none_or(|it| it.is_instance_of::<PyKeyboardInterrupt>(py)) {
        games.sort_unstable_by_key(|game| game.index);
        let outcomes = list(py, games.iter().map(|game| game.outcome.map(Outcome)))?;
        keep.call1(((steps_of(py, encoder, &games, first)?, outcomes),))?;
    }
    played
}

/// The arrays of the steps of some games, which it numbers from `first`.
fn steps_of<'py>(
    py: Python<'py>,
    encoder: &Encoder,
    games: &[Trajectory],
    first: u64,
) -> Result<Bound<'py, PyDict>> {
    let samples = || games.iter().flat_map(|game| &game.samples);
    let turns = memory::collect(samples().map(|sample| sample.turn))?;
    let players = turns.iter().map(|turn| turn.position().side_to_move() as i8);
    let numbers = games.iter().zip(first as i64..);
    let numbers = numbers.flat_map(|(game, number)| repeat_n(number, game.samples.len()));
    let states = encoder.0.states(&turns)?;
    let arrays = arrays(py, encoder, &states, samples().map(|sample| &sample.decision))?;
    let occurrences = memory::collect(samples().map(|sample| sample.occurrences))?;
    arrays.set_item("observation", encoder.0.observations(py, &states, &occurrences)?)?;
    arrays.set_item("states", RawStates(states))?;
    arrays.set_item("value", vector(py, samples().map(|sample| sample.value))?)?;
    arrays.set_item("player", vector(py, players)?)?;
    arrays.set_item("game", vector(py, numbers)?)?;
    Ok(arrays)
}
