//! What `Bot` and `Analyst` wrap.

use std::time::Duration;

use merels_api::Object;
use merels_bots::{Analyst, Bot, BotName, Rng, Thinker};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_json};
use crate::game::RawGame;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn milliseconds(ms: f64) -> Duration {
    Duration::from_micros((ms * 1000.0) as u64)
}

fn clock() -> Duration {
    milliseconds(now())
}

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

    pub fn nodes(&self) -> f64 {
        self.0.nodes() as f64
    }

    pub fn best_move(&self) -> Result<Option<String>> {
        self.0.failure().map_or(Ok(()), Err)?;
        Ok(self.0.best_move().map(|mv| mv.to_string()))
    }
}

#[wasm_bindgen]
pub struct RawAnalyst(Analyst);

#[wasm_bindgen]
impl RawAnalyst {
    pub fn named(name: &str) -> Result<RawAnalyst> {
        Ok(RawAnalyst(name.parse::<BotName>()?.analyst()?.with_clock(clock)))
    }

    pub fn think(&mut self, ms: f64) -> bool {
        self.0.think(milliseconds(ms))
    }

    pub fn nodes(&self) -> f64 {
        self.0.analysis().nodes as f64
    }

    pub fn call(&mut self, request: &str) -> Result<String> {
        Ok(self.0.call(request, None)?)
    }

    pub fn call_with(&mut self, request: &str, game: &RawGame) -> Result<String> {
        Ok(self.0.call(request, Some(&game.0))?)
    }
}
