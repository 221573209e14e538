//! What `Session` wraps.

use merels::{Session, Stored};
use merels_api::Object;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_json};
use crate::game::RawGame;

#[wasm_bindgen]
pub struct RawSession(Session);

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

    /// Servers play moves in loops, so this call is spared its request's JSON.
    pub fn play(&mut self, mv: &str) -> Result<String> {
        Ok(to_json(&self.0.play(mv.parse()?)?))
    }

    pub fn call(&mut self, request: &str) -> Result<String> {
        Ok(self.0.call(request, None)?)
    }

    pub fn call_with(&mut self, request: &str, game: &RawGame) -> Result<String> {
        Ok(self.0.call(request, Some(&game.0))?)
    }
}
