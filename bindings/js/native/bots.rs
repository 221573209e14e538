//! What `Bot` wraps.

use merels_bots::{Bot, BotName, Rng, Thinker};
use wasm_bindgen::prelude::*;

use crate::clock::{clock, milliseconds};
use crate::convert::{Result, to_json};
use crate::game::RawGame;

#[wasm_bindgen]
pub fn bot_name(name: &str) -> Result<String> {
    Ok(name.parse::<BotName>()?.to_string())
}

#[wasm_bindgen]
pub fn seeded(seed: u64) -> String {
    to_json(&Rng::new(seed))
}

#[wasm_bindgen]
pub struct RawBot(Thinker, Rng);

#[wasm_bindgen]
impl RawBot {
    pub fn load(name: &str, rng: &str) -> Result<RawBot> {
        Ok(RawBot(
            name.parse::<BotName>()?.try_build()?.with_clock(clock),
            serde_json::from_str(rng)?,
        ))
    }

    /// Between moves, its chance is all that it must keep.
    pub fn save(&self) -> String {
        to_json(&self.1)
    }

    pub fn start(&mut self, game: &RawGame) {
        self.0.start(&game.0, &mut self.1);
    }

    pub fn think(&mut self, ms: f64) -> bool {
        self.0.think(milliseconds(ms))
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn nodes(&self) -> f64 {
        self.0.nodes() as f64
    }

    pub fn best_move(&self) -> Result<Option<String>> {
        self.0.failure().map_or(Ok(()), Err)?;
        Ok(self.0.best_move().map(|mv| mv.to_string()))
    }
}
