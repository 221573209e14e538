//! What `merels.arena` wraps.

use std::time::Duration;

use merels::Side;
use merels_arena::uci::{Engine, Settings};
use merels_arena::{Abort, Arena, Entrant, Fault, Observer, Played, Player, Score};
use merels_bots::{Rng, Stop, Thinker};
use merels_records::Format;
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::convert::{Named, OrText};
use crate::game::Game;
use crate::interrupt::Interrupts;
use crate::position::Position;
use crate::thinking::{answer, in_slices};

/// A player as it is given.
pub enum Contestant {
    Named(Entrant),
    Function(Py<PyAny>),
}

impl FromPyObject<'_, '_> for Contestant {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_callable() {
            Ok(Contestant::Function(object.to_owned().unbind()))
        } else if object.is_instance_of::<PyString>() {
            Ok(Contestant::Named(object.extract::<Named<Entrant>>()?.0))
        } else {
            let found = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("a player is a name or a callable, not {found}")))
        }
    }
}

/// A player that stops on Ctrl-C, for a match on the caller's own thread.
struct Seated<'a>(Mind<'a>, Interrupts);

enum Mind<'a> {
    Bot(Thinker),
    Other(Box<dyn Player>),
    Function(&'a Py<PyAny>),
}

impl Contestant {
    fn seat(&self, settings: &Settings) -> Box<dyn Player + '_> {
        let mind = match self {
            Contestant::Named(Entrant::Bot(name)) => Mind::Bot(name.build()),
            Contestant::Named(Entrant::Engine(command)) => {
                let mut interrupts = Interrupts::new();
                let engine = Engine::new(command.clone(), settings.clone());
                Mind::Other(Box::new(engine.interrupted_by(move || Ok(interrupts.check()?))))
            }
            Contestant::Named(other) => Mind::Other(other.seat(settings)),
            Contestant::Function(function) => Mind::Function(function),
        };
        Box::new(Seated(mind, Interrupts::new()))
    }
}

fn abort(error: PyErr) -> Fault {
    Fault::Abort(error.into())
}

impl Player for Seated<'_> {
    fn prepare(&mut self, game: &merels::Game, stop: &Stop) -> Result<(), Fault> {
        match &mut self.0 {
            Mind::Other(player) => player.prepare(game, stop),
            _ => Ok(()),
        }
    }

    fn play(
        &mut self,
        game: &merels::Game,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<merels::Move, Fault> {
        self.1.check().map_err(abort)?;
        let chosen = match &mut self.0 {
            Mind::Other(player) => return player.play(game, rng, stop),
            Mind::Bot(bot) => {
                bot.start(game, rng);
                in_slices(&mut self.1, Some(stop), |slice| bot.think(slice)).map_err(abort)?;
                answer(bot).map_err(abort)?
            }
            Mind::Function(function) => Python::attach(|py| {
                let given = function.bind(py).call1((Game(game.clone()),))?;
                given.extract::<Option<OrText<merels::Move>>>()
            })
            .map_err(abort)?
            .map(|mv| mv.0),
        };
        chosen.ok_or_else(|| Fault::Failed("gave no move".into()))
    }
}

/// Tells a Python function of each game: its record if that is wanted, and any forfeit.
struct Reporter<'a> {
    report: &'a Py<PyAny>,
    names: [&'a str; 2],
    wants_records: bool,
    so_far: &'a mut Score,
}

impl Observer for Reporter<'_> {
    fn game(&mut self, played: Played) -> Result<(), Abort> {
        self.so_far.add(&played);
        let write = || played.record(self.names).write(Format::Json);
        let record = self.wants_records.then(write).transpose()?;
        let forfeit = played.report_forfeit(self.names);
        Ok(Python::attach(|py| self.report.call1(py, (record, forfeit)).map(drop))?)
    }

    fn waiting(&mut self) -> Result<(), Abort> {
        Ok(Python::attach(|py| py.check_signals())?)
    }
}

/// The settings of a match, by the names of `merels.arena`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Terms {
    names: [String; 2],
    first_pair: u32,
    games: u64,
    opening: Option<u16>,
    seed: u64,
    threads: usize,
    engine_ms: u32,
    engine_patience: u32,
    engine_options: Vec<(String, String)>,
    wants_records: bool,
}

/// Plays a match or a part of one. However that ends, its score so far is added to `scores`, as
/// JSON.
#[pyfunction]
pub fn arena(
    starts: Vec<PyRef<'_, Position>>,
    players: [Contestant; 2],
    terms: Terms,
    report: &Bound<'_, PyAny>,
    scores: &Bound<'_, PyList>,
) -> PyResult<()> {
    let arena = match &starts[..] {
        [start] => Some(Arena::new(start.0)),
        starts => Arena::from_starts(starts.iter().map(|start| start.0).collect()),
    };
    let arena = arena.ok_or_else(|| PyValueError::new_err("a match needs a start"))?;
    let arena = arena.first_pair(terms.first_pair).games(terms.games);
    let mut arena = arena.seed(terms.seed).threads(terms.threads);
    if let Some(moves) = terms.opening {
        arena = arena.opening(moves);
    }
    let mut settings = Settings::default();
    settings.time = Duration::from_millis(terms.engine_ms.into());
    settings.patience = Duration::from_millis(terms.engine_patience.into());
    settings.options = terms.engine_options;
    let (names, wants_records) = (terms.names.each_ref().map(String::as_str), terms.wants_records);
    let mut score = Score::default();
    let reporter =
        Reporter { report: report.as_unbound(), names, wants_records, so_far: &mut score };

    let seat = || players.each_ref().map(|player| player.seat(&settings));
    let played = report.py().detach(|| arena.play(seat, reporter));
    scores.append(serde_json::json!(score).to_string())?;
    played.map(drop).map_err(exception)
}

/// What Python raised, or else an `OSError`.
pub fn exception(error: Abort) -> PyErr {
    error.downcast().map_or_else(|other| PyOSError::new_err(other.to_string()), |raised| *raised)
}

/// Adds up the scores of a match's parts, and gives the fields of `merels.Score`.
#[pyfunction]
pub fn total_score(py: Python<'_>, parts: Vec<String>) -> crate::error::Result<Bound<'_, PyDict>> {
    let mut score = Score::default();
    for part in parts {
        score += serde_json::from_str::<Score>(&part)?;
    }
    let (fields, elo) = (PyDict::new(py), score.elo());
    let times = score.efforts.map(|effort| effort.per_move().as_secs_f64() * 1000.0);
    fields.set_item("wins", score.wins)?;
    fields.set_item("draws", score.draws)?;
    fields.set_item("losses", score.losses)?;
    fields.set_item("share", score.share())?;
    fields.set_item("elo", elo.difference)?;
    fields.set_item("elo_interval", (elo.low, elo.high))?;
    fields.set_item("ms_per_move", <(f64, f64)>::from(times))?;
    fields.set_item("distinct", score.distinct())?;
    fields.set_item("evidence", score.evidence())?;
    fields.set_item("share_as_white", score.share_as(Side::White))?;
    fields.set_item("share_as_black", score.share_as(Side::Black))?;
    Ok(fields)
}
