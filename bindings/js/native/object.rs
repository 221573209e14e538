//! The objects that `merels-api` makes, such as the library itself and ladders.

use merels_api::Object;
use wasm_bindgen::prelude::*;

use crate::convert::Result;
use crate::game::RawGame;

#[wasm_bindgen]
pub struct RawObject(Box<dyn Object>);

#[wasm_bindgen]
impl RawObject {
    pub fn open(request: &str) -> Result<RawObject> {
        Ok(RawObject(merels_api::open(request, None)?))
    }

    pub fn call(&mut self, request: &str) -> Result<String> {
        Ok(self.0.call(request, None)?)
    }

    pub fn call_with(&mut self, request: &str, game: &RawGame) -> Result<String> {
        Ok(self.0.call(request, Some(&game.0))?)
    }
}
