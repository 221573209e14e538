//! `merels.Bot`, matches and playouts.

use std::collections::HashMap;

use merels_bots::{BotName, Rng};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::{Named, Reduced, class, seed_or_fresh};
use crate::error::Result;
use crate::game::{Game, Outcome};
use crate::interrupt::interruptible;
use crate::moves::Move;
use crate::position::Position;

/// A built-in player, such as "random" or "greedy". A seed repeats its choices.
#[pyclass(module = "merels")]
pub struct Bot {
    name: BotName,
    pub bot: Box<dyn merels_bots::Bot + Send + Sync>,
    pub rng: Rng,
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (name, seed = None))]
    fn new(name: Named<BotName>, seed: Option<u64>) -> Bot {
        Bot { bot: name.0.build(), name: name.0, rng: Rng::new(seed_or_fresh(seed)) }
    }

    /// Its name.
    #[getter]
    fn name(&self) -> String {
        self.name.to_string()
    }

    /// Its move in a game or position, or None if that is over.
    fn choose(&mut self, game: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
        let chosen = if let Ok(position) = game.cast::<Position>() {
            self.bot.choose(&merels::Game::from_position(position.get().0), &mut self.rng)
        } else if let Ok(game) = game.cast::<Game>() {
            self.bot.choose(&game.try_borrow()?.0, &mut self.rng)
        } else {
            return Err(PyTypeError::new_err(format!(
                "expected a Game or a Position, not {}",
                game.get_type().name()?
            )));
        };
        Ok(chosen.map(Move))
    }

    #[staticmethod]
    fn _restore(name: Named<BotName>, rng: &str) -> Result<Bot> {
        Ok(Bot { rng: serde_json::from_str(rng)?, ..Bot::new(name, Some(0)) })
    }

    fn __repr__(&self) -> String {
        format!("Bot('{}')", self.name)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String, String)> {
        Ok((
            class::<Bot>(py).getattr("_restore")?,
            (self.name(), serde_json::json!(self.rng).to_string()),
        ))
    }
}

/// The first bot's wins, draws and losses.
#[pyfunction]
pub fn arena(
    py: Python<'_>,
    start: &Position,
    a: Named<BotName>,
    b: Named<BotName>,
    games: u64,
    seed: Option<u64>,
) -> PyResult<(u64, u64, u64)> {
    let (mut a, mut b, seed) = (a.0.build(), b.0.build(), seed_or_fresh(seed));
    interruptible(py, |interrupts| {
        let mut score = merels_arena::Score::default();
        for index in 0..games {
            interrupts.check()?;
            score += merels_arena::play_game(&start.0, &mut *a, &mut *b, index, seed);
        }
        Ok((score.wins, score.draws, score.losses))
    })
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
    let (mut playouts, mut rng) = (merels::Playouts::new(), Rng::new(seed_or_fresh(seed)));
    interruptible(py, |interrupts| {
        let (mut endings, mut turns) = (HashMap::new(), 0);
        for _ in 0..games {
            interrupts.check()?;
            let playout = playouts.play(&start.0, || rng.next_u32());
            *endings.entry(playout.outcome).or_default() += 1;
            turns += u64::from(playout.turns);
        }
        Ok((
            endings.into_iter().map(|(outcome, games)| (outcome.map(Outcome), games)).collect(),
            turns,
        ))
    })
}
