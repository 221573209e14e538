//! What `settle` and `Ladder` wrap.

use merels::{Ladder, Match, Stored};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, from_json, to_json};
use crate::game::RawGame;

#[wasm_bindgen]
pub fn match_of(game: &RawGame, mode: &str) -> Result<String> {
    Ok(to_json(&Match::of(&game.0, mode.parse()?)))
}

#[wasm_bindgen]
pub fn settle(title: &str, system: &str, before: &str, played: &str) -> Result<String> {
    let (title, before, played) = (from_json(title)?, from_json(before)?, from_json(played)?);
    Ok(to_json(&merels::settle(&title, from_json(system)?, &before, &played)?))
}

#[wasm_bindgen]
pub struct RawLadder(Ladder);

#[wasm_bindgen]
impl RawLadder {
    pub fn rated_by(system: &str) -> Result<RawLadder> {
        Ok(RawLadder(Ladder::new(from_json(system)?)?))
    }

    pub fn load(json: &str) -> Result<RawLadder> {
        Ok(RawLadder(Stored::from_json(json)?))
    }

    pub fn save(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    pub fn add_title(&mut self, title: &str) -> Result<()> {
        Ok(self.0.add_title(from_json(title)?)?)
    }

    pub fn record(
        &mut self,
        id: &str,
        title: &str,
        white: &str,
        black: &str,
        played: &str,
    ) -> Result<String> {
        Ok(to_json(&self.0.record(id, title, white, black, from_json(played)?)?))
    }

    pub fn standing(&self, title: &str, player: &str) -> Result<String> {
        Ok(to_json(&self.0.standing(title, player)?))
    }

    pub fn set_standing(&mut self, title: &str, player: &str, standing: &str) -> Result<()> {
        Ok(self.0.set_standing(title, player, from_json(standing)?)?)
    }

    pub fn leaderboard(&self, title: &str, by: &str, limit: usize) -> Result<String> {
        Ok(to_json(&self.0.leaderboard(title, by.parse()?, limit)?))
    }
}
