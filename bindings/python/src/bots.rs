//! `merels.Bot`, and playouts.

use std::collections::HashMap;

use merels::lanes::Width;
use merels_bots::{BotName, Rng, Thinker};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{Named, Reduced, class, seed_or_fresh};
use crate::error::{Raised, Result};
use crate::interrupt::interruptible;
use crate::moves::Move;
use crate::outcome::Outcome;
use crate::position::Position;
use crate::thinking::{Stop, answer, for_a_slice, to_the_end, with_game};

/// A built-in player, such as "level:3" or "search:ms=100". A seed repeats its choices.
#[pyclass(module = "merels")]
pub struct Bot {
    name: BotName,
    pub thinker: Thinker,
    pub rng: Rng,
    is_seeded: bool,
}

impl Bot {
    /// Without a seed each move has fresh chance, so that forked processes do not play alike.
    pub fn draw_chance(&mut self) {
        if !self.is_seeded {
            self.rng = Rng::new(seed_or_fresh(None));
        }
    }
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (name, seed = None))]
    fn new(name: Named<BotName>, seed: Option<u64>) -> Result<Bot> {
        let (thinker, rng) = (name.0.try_build()?, Rng::new(seed.unwrap_or_default()));
        Ok(Bot { name: name.0, thinker, rng, is_seeded: seed.is_some() })
    }

    /// Its name.
    #[getter]
    fn name(&self) -> String {
        self.name.to_string()
    }

    /// Its move in a game or position, or None if that is over. Another thread can cut its
    /// thinking short with `stop`.
    #[pyo3(signature = (game: "Game | Position", *, stop = None))]
    fn choose(
        this: &Bound<'_, Bot>,
        game: &Bound<'_, PyAny>,
        stop: Option<&Stop>,
    ) -> PyResult<Option<Move>> {
        let busy = |_| PyRuntimeError::new_err("the bot is thinking: give each thread its own");
        let bot = &mut *this.try_borrow_mut().map_err(busy)?;
        bot.start(game)?;
        to_the_end(game.py(), stop, |slice| bot.thinker.think(slice))?;
        bot.best_move()
    }

    /// Begins on a move, which `think` carries on.
    #[pyo3(signature = (game: "Game | Position"))]
    fn start(&mut self, game: &Bound<'_, PyAny>) -> PyResult<()> {
        self.draw_chance();
        with_game(game, |game| self.thinker.start(game, &mut self.rng))
    }

    /// Thinks for about this many milliseconds, and says whether the move is decided.
    fn think(&mut self, py: Python<'_>, ms: f64) -> PyResult<bool> {
        for_a_slice(py, ms, |slice| self.thinker.think(slice))
    }

    /// The best move so far, or None if the game is over or it has not started.
    #[getter]
    fn best_move(&self) -> PyResult<Option<Move>> {
        Ok(answer(&self.thinker)?.map(Move))
    }

    /// How much of the work is done, from 0 to 1.
    #[getter]
    fn progress(&self) -> f64 {
        self.thinker.progress()
    }

    /// How many positions it has visited for this move, or simulations it has run.
    #[getter]
    fn nodes(&self) -> u64 {
        self.thinker.nodes()
    }

    #[staticmethod]
    fn _restore(name: Named<BotName>, rng: &str) -> Result<Bot> {
        Ok(Bot { rng: serde_json::from_str(rng)?, ..Bot::new(name, Some(0))? })
    }

    fn __repr__(&self) -> String {
        format!("Bot('{}')", self.name)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String, Option<String>)> {
        Ok(match self.is_seeded {
            true => {
                let rng = serde_json::json!(self.rng).to_string();
                (class::<Bot>(py).getattr("_restore")?, (self.name(), Some(rng)))
            }
            false => (class::<Bot>(py), (self.name(), None)),
        })
    }
}

type Endings = Vec<(Option<Outcome>, u64)>;

/// How many random games had each ending, and their total of turns.
#[pyfunction]
pub fn playouts(
    py: Python<'_>,
    start: &Position,
    games: u64,
    seed: Option<u64>,
) -> PyResult<(Endings, u64)> {
    let mut rng = Rng::new(seed_or_fresh(seed));
    interruptible(py, |interrupts| {
        let (mut endings, mut turns) = (HashMap::new(), 0);
        let count = |_, playout: merels::Playout| {
            *endings.entry(playout.outcome).or_default() += 1;
            turns += u64::from(playout.turns);
            interrupts.check()
        };
        merels::Playouts::new().play_many(&[start.0.into()], games, || rng.next_u32(), count)?;
        Ok((
            endings.into_iter().map(|(outcome, games)| (outcome.map(Outcome), games)).collect(),
            turns,
        ))
    })
}

/// The name of the vector instructions in use.
#[pyfunction]
pub fn lane_width() -> Result<&'static str> {
    let named = |error| format!("{}: {error}", Width::VARIABLE);
    let width = Width::chosen().map_err(|it| Raised::new("NotationError", it.code(), named(it)))?;
    Ok(width.name())
}
