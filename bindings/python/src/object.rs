//! The objects and calls of `merels-api`, whose requests and replies are JSON.

use std::any::Any;

use merels::{Ladder, Session};
use merels_api::{Library, Object};
use merels_coach::Think;
use merels_online::Referee;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::error::Result;
use crate::game::Game;
use crate::thinking::{Stop, for_a_slice, to_the_end};

/// Lets other threads run during a long request, unless one might want the game that is lent.
fn answer<T: Send>(
    py: Python<'_>,
    request: &str,
    game: Option<&Game>,
    answer: impl FnOnce(&str, Option<&merels::Game>) -> merels_api::Result<T> + Send,
) -> Result<T> {
    const LONG: usize = 1024;
    Ok(match game {
        None if request.len() > LONG => py.detach(|| answer(request, None)),
        _ => answer(request, game.map(|game| &game.0)),
    }?)
}

/// Makes a call that needs no object.
#[pyfunction]
pub fn call(py: Python<'_>, request: &str, game: Option<&Game>) -> Result<String> {
    answer(py, request, game, |request, game| Library.call(request, game))
}

/// A session, a ladder, an analyst, or whatever else the request makes.
#[pyclass(module = "merels._native", eq)]
pub struct RawObject(Box<dyn Object>);

impl RawObject {
    fn get<T: Object>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    fn thinking(&mut self) -> PyResult<&mut dyn Think> {
        self.0.thinking().ok_or_else(of_another_kind)
    }
}

fn of_another_kind() -> PyErr {
    PyTypeError::new_err("the object is of another kind")
}

impl PartialEq for RawObject {
    fn eq(&self, other: &RawObject) -> bool {
        self.get::<Session>() == other.get()
            && self.get::<Ladder>() == other.get()
            && self.get::<Referee>() == other.get()
    }
}

#[pymethods]
impl RawObject {
    #[new]
    #[pyo3(signature = (request, game = None))]
    fn new(py: Python<'_>, request: &str, game: Option<&Game>) -> Result<RawObject> {
        answer(py, request, game, merels_api::open).map(RawObject)
    }

    #[pyo3(signature = (request, game = None))]
    fn call(&mut self, request: &str, game: Option<&Game>) -> Result<String> {
        Ok(self.0.call(request, game.map(|game| &game.0))?)
    }

    /// A copy of a session's game.
    fn game(&self) -> PyResult<Game> {
        Ok(Game(self.get::<Session>().ok_or_else(of_another_kind)?.game().clone()))
    }

    /// Lets it think for a while, without the GIL.
    fn think(&mut self, py: Python<'_>, ms: f64) -> PyResult<bool> {
        let thinking = self.thinking()?;
        for_a_slice(py, ms, |slice| thinking.think(slice))
    }

    /// Lets it think to the end, without the GIL.
    fn finish(&mut self, py: Python<'_>, stop: Option<&Stop>) -> PyResult<()> {
        let thinking = self.thinking()?;
        to_the_end(py, stop, |slice| thinking.think(slice))
    }
}
