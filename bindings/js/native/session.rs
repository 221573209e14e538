//! What `Session` wraps. Each action gives its events.

use merels::{Event, Session, Stored};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_json};
use crate::game::RawGame;

#[wasm_bindgen]
pub struct RawSession(Session);

/// The events, and why a touch was ignored.
fn report(events: Vec<Event>) -> String {
    let message = match events.first() {
        Some(Event::Ignored { reason, .. }) => Some(reason.to_string()),
        _ => None,
    };
    to_json(&(events, message))
}

#[wasm_bindgen]
impl RawSession {
    pub fn of(game: &RawGame) -> RawSession {
        RawSession(Session::from_game(game.0.clone()))
    }

    pub fn load(json: &str) -> Result<RawSession> {
        Ok(RawSession(Stored::from_json(json)?))
    }

    pub fn save(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    pub fn game(&self) -> RawGame {
        RawGame(self.0.game().clone())
    }

    /// How many moves it holds in memory.
    pub fn length(&self) -> usize {
        self.0.game().moves().len() + self.0.game().undone_moves().len()
    }

    pub fn view(&self) -> String {
        to_json(&self.0.view())
    }

    pub fn is_locked(&self, side: &str) -> Result<bool> {
        Ok(self.0.is_locked(side.parse()?))
    }

    pub fn set_locked(&mut self, side: &str, locked: bool) -> Result<String> {
        self.0.set_locked(side.parse()?, locked);
        Ok(report(Vec::new()))
    }

    pub fn tap(&mut self, point: &str) -> Result<String> {
        Ok(report(self.0.tap(point.parse()?)))
    }

    pub fn drag(&mut self, from: Option<String>, to: &str) -> Result<String> {
        Ok(report(self.0.drag(from.map(|from| from.parse()).transpose()?, to.parse()?)))
    }

    pub fn play(&mut self, mv: &str) -> Result<String> {
        Ok(report(self.0.play(mv.parse()?)?))
    }

    pub fn play_as(&mut self, side: &str, number: usize, mv: &str) -> Result<String> {
        Ok(report(self.0.play_as(side.parse()?, number, mv.parse()?)?))
    }

    pub fn adopt(&mut self, game: &RawGame) -> Result<String> {
        Ok(report(self.0.adopt(&game.0)?))
    }

    pub fn undo(&mut self) -> String {
        report(self.0.undo())
    }

    pub fn redo(&mut self) -> String {
        report(self.0.redo())
    }

    pub fn reopen(&mut self) -> String {
        report(self.0.reopen())
    }

    pub fn resign(&mut self, side: &str) -> Result<String> {
        Ok(report(self.0.resign(side.parse()?)?))
    }

    pub fn time_out(&mut self, side: &str) -> Result<String> {
        Ok(report(self.0.time_out(side.parse()?)?))
    }

    pub fn abandon(&mut self, side: &str) -> Result<String> {
        Ok(report(self.0.abandon(side.parse()?)?))
    }

    pub fn offer_draw(&mut self, side: &str) -> Result<String> {
        Ok(report(self.0.offer_draw(side.parse()?)?))
    }

    pub fn accept_draw(&mut self, side: &str) -> Result<String> {
        Ok(report(self.0.accept_draw(side.parse()?)?))
    }

    pub fn decline_draw(&mut self, side: &str) -> Result<String> {
        Ok(report(self.0.decline_draw(side.parse()?)?))
    }
}
