//! The objects that `merels-api` makes, such as the library itself, ladders and the coach's.

use merels_api::Object;
use wasm_bindgen::prelude::*;

use crate::clock::{clock, milliseconds};
use crate::convert::Result;
use crate::game::RawGame;

#[wasm_bindgen]
pub struct RawObject(Box<dyn Object>);

#[wasm_bindgen]
impl RawObject {
    pub fn open(request: &str) -> Result<RawObject> {
        Ok(RawObject(merels_api::open_with_clock(request, None, clock)?))
    }

    pub fn open_with(request: &str, game: &RawGame) -> Result<RawObject> {
        Ok(RawObject(merels_api::open_with_clock(request, Some(&game.0), clock)?))
    }

    pub fn think(&mut self, ms: f64) -> bool {
        self.0.thinking().is_none_or(|it| it.think(milliseconds(ms)))
    }

    pub fn nodes(&mut self) -> f64 {
        self.0.thinking().map_or(0.0, |it| it.nodes() as f64)
    }

    pub fn progress(&mut self) -> f64 {
        self.0.thinking().map_or(1.0, |it| it.progress())
    }

    pub fn call(&mut self, request: &str) -> Result<String> {
        Ok(self.0.call(request, None)?)
    }

    pub fn call_with(&mut self, request: &str, game: &RawGame) -> Result<String> {
        Ok(self.0.call(request, Some(&game.0))?)
    }
}
