//! `merels.Stop`, and thinking that heeds it and Ctrl-C.

use std::time::Duration;

use merels_bots::{Bot, Rng, Thinker};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::error::Raised;
use crate::game::Game;
use crate::interrupt::{Interrupts, interruptible};
use crate::position::Position;

/// How long a stop may go unnoticed.
const GLANCE: Duration = Duration::from_millis(1);

/// Tells a bot or an analyst on another thread to answer now. Use a new one for each move.
#[pyclass(module = "merels", frozen)]
#[derive(Default)]
pub struct Stop(pub merels_bots::Stop);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Stop {
        Stop::default()
    }

    /// Raises it, for good.
    fn stop(&self) {
        self.0.stop();
    }

    /// Whether it has been raised.
    #[getter]
    fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }
}

/// Gives `read` the game that a `Game` or a `Position` stands for.
pub fn with_game<T>(game: &Bound<'_, PyAny>, read: impl FnOnce(&merels::Game) -> T) -> PyResult<T> {
    if let Ok(position) = game.cast::<Position>() {
        Ok(read(&merels::Game::from_position(position.get().0)))
    } else if let Ok(game) = game.cast::<Game>() {
        Ok(read(&game.try_borrow()?.0))
    } else {
        let found = game.get_type().name()?;
        Err(PyTypeError::new_err(format!("expected a Game or a Position, not {found}")))
    }
}

/// Gives `think` slices until it has finished or `stop` is raised.
pub fn in_slices(
    interrupts: &mut Interrupts,
    stop: Option<&merels_bots::Stop>,
    mut think: impl FnMut(Duration) -> bool,
) -> PyResult<()> {
    while !think(GLANCE) && !stop.is_some_and(merels_bots::Stop::is_stopped) {
        interrupts.check()?;
    }
    Ok(())
}

/// The same without the GIL, unless the answer comes at once.
pub fn to_the_end(
    py: Python<'_>,
    stop: Option<&Stop>,
    mut think: impl FnMut(Duration) -> bool + Send,
) -> PyResult<()> {
    if think(Duration::ZERO) {
        return Ok(());
    }
    interruptible(py, |interrupts| in_slices(interrupts, stop.map(|stop| &stop.0), think))
}

/// Thinks for about `ms` without the GIL, and says whether it has finished.
pub fn for_a_slice(
    py: Python<'_>,
    ms: f64,
    mut think: impl FnMut(Duration) -> bool + Send,
) -> PyResult<bool> {
    let refuse = |_| PyValueError::new_err(format!("ms must be a time from 0 up, not {ms}"));
    let mut left = Duration::try_from_secs_f64(ms / 1000.0).map_err(refuse)?;
    let mut is_done = false;
    interruptible(py, |interrupts| {
        in_slices(interrupts, None, |glance| {
            is_done = think(glance.min(left));
            left = left.saturating_sub(glance);
            is_done || left.is_zero()
        })
    })?;
    Ok(is_done)
}

/// A bot for Rust code to ask. On Ctrl-C or a failure it gives no move, and keeps the exception.
pub struct Interruptible<'a> {
    pub py: Python<'a>,
    pub thinker: &'a mut Thinker,
    pub interruption: PyResult<()>,
}

impl Bot for Interruptible<'_> {
    fn choose(&mut self, game: &merels::Game, rng: &mut Rng) -> Option<merels::Move> {
        let thinker = &mut *self.thinker;
        thinker.start(game, rng);
        let thought = to_the_end(self.py, None, |slice| thinker.think(slice));
        self.interruption = thought.and_then(|()| answer(thinker).map(drop));
        thinker.best_move().filter(|_| self.interruption.is_ok())
    }
}

/// The best move so far, or the bot's failure as an exception.
pub fn answer(thinker: &Thinker) -> PyResult<Option<merels::Move>> {
    thinker.failure().map_or(Ok(thinker.best_move()), |failure| Err(Raised::from(failure).into()))
}
