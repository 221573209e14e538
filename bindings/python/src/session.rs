//! What `merels.Session` wraps.

use merels::{Event, Point, Side, Stored};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::convert::{Named, OrText};
use crate::error::Result;
use crate::game::Game;

/// A session whose views and events are JSON.
#[pyclass(module = "merels._native", eq)]
#[derive(PartialEq)]
pub struct RawSession(merels::Session);

fn to_json(events: Vec<Event>) -> String {
    let with_message = |event: Event| {
        let mut value = json!(event);
        if let Event::Ignored { reason, .. } = event {
            value["message"] = reason.to_string().into();
        }
        value
    };
    events.into_iter().map(with_message).collect::<Value>().to_string()
}

#[pymethods]
impl RawSession {
    #[new]
    fn new(game: &Game) -> RawSession {
        RawSession(merels::Session::from_game(game.0.clone()))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, text: &str) -> Result<RawSession> {
        Ok(RawSession(py.detach(|| Stored::from_json(text))?))
    }

    fn to_json(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    fn view(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0.view())?)
    }

    fn to_svg(&self) -> String {
        self.0.view().to_svg()
    }

    fn is_locked(&self, side: Named<Side>) -> bool {
        self.0.is_locked(side.0)
    }

    fn set_locked(&mut self, side: Named<Side>, locked: bool) {
        self.0.set_locked(side.0, locked);
    }

    fn tap(&mut self, point: Named<Point>) -> String {
        to_json(self.0.tap(point.0))
    }

    fn drag(&mut self, from_point: Option<Named<Point>>, to_point: Named<Point>) -> String {
        to_json(self.0.drag(from_point.map(|point| point.0), to_point.0))
    }

    fn play(&mut self, r#move: OrText<merels::Move>) -> Result<String> {
        Ok(to_json(self.0.play(r#move.0)?))
    }

    fn play_as(
        &mut self,
        side: Named<Side>,
        number: usize,
        r#move: OrText<merels::Move>,
    ) -> Result<String> {
        Ok(to_json(self.0.play_as(side.0, number, r#move.0)?))
    }

    fn adopt(&mut self, game: &Game) -> Result<String> {
        Ok(to_json(self.0.adopt(&game.0)?))
    }

    fn undo(&mut self) -> String {
        to_json(self.0.undo())
    }

    fn redo(&mut self) -> String {
        to_json(self.0.redo())
    }

    fn reopen(&mut self) -> String {
        to_json(self.0.reopen())
    }

    fn resign(&mut self, side: Named<Side>) -> Result<String> {
        Ok(to_json(self.0.resign(side.0)?))
    }

    fn time_out(&mut self, side: Named<Side>) -> Result<String> {
        Ok(to_json(self.0.time_out(side.0)?))
    }

    fn abandon(&mut self, side: Named<Side>) -> Result<String> {
        Ok(to_json(self.0.abandon(side.0)?))
    }

    fn offer_draw(&mut self, side: Named<Side>) -> Result<String> {
        Ok(to_json(self.0.offer_draw(side.0)?))
    }

    fn accept_draw(&mut self, side: Named<Side>) -> Result<String> {
        Ok(to_json(self.0.accept_draw(side.0)?))
    }

    fn decline_draw(&mut self, side: Named<Side>) -> Result<String> {
        Ok(to_json(self.0.decline_draw(side.0)?))
    }
}
