//! An outside engine that is asked for moves outside a match.

use std::sync::{Mutex, PoisonError};

use merels_arena::uci::{Command, Engine, Settings};
use merels_arena::{Entrant, Fault, Player};
use merels_bots::{Rng, Stop};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::arena::exception;
use crate::convert::{Named, Reduced, class};
use crate::game::Game;
use crate::interrupt::Interrupts;
use crate::moves::Move;

/// It is started when it is first asked, and killed when it is dropped.
#[pyclass(module = "merels._native", frozen)]
pub struct RawEngine(Command, Mutex<Engine>);

#[pymethods]
impl RawEngine {
    /// The engine that a player's name means, or None if that is a built-in bot's.
    #[staticmethod]
    fn named(name: Named<Entrant>) -> Option<RawEngine> {
        let Entrant::Engine(command) = name.0 else { return None };
        let (engine, mut interrupts) =
            (Engine::new(command.clone(), Settings::default()), Interrupts::new());
        let engine = engine.interrupted_by(move || Ok(interrupts.check()?));
        Some(RawEngine(command, Mutex::new(engine)))
    }

    /// Its move in a game that is not over. What would forfeit a game raises `OSError`.
    fn choose(&self, py: Python<'_>, game: &Game) -> PyResult<Move> {
        let chosen = py.detach(|| {
            let mut engine = self.1.lock().unwrap_or_else(PoisonError::into_inner);
            // One question need not follow from the last.
            engine.prepare(&game.0, &Stop::new())?;
            engine.play(&game.0, &mut Rng::new(0), &Stop::new())
        });
        chosen.map(Move).map_err(|fault| match fault {
            Fault::Abort(error) => exception(error),
            Fault::Late(cause) | Fault::Failed(cause) => {
                PyOSError::new_err(format!("{} {cause}", self.0))
            }
            other => PyOSError::new_err(format!("{}: {other:?}", self.0)),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((
            class::<RawEngine>(py).getattr("named")?,
            (Entrant::Engine(self.0.clone()).to_string(),),
        ))
    }
}
