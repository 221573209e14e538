//! What `Game` wraps.

use merels::{Game, Move, Stored};
use merels_api::Object;
use merels_records::Record;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, spaced};
use crate::position;

/// Leaves the allocator a free block of this size, if the module can grow so far.
#[wasm_bindgen]
pub fn make_room(bytes: usize) {
    let mut block = Vec::<u8>::new();
    let _no_room = block.try_reserve_exact(bytes);
    std::hint::black_box(block);
}

#[wasm_bindgen]
pub struct RawGame(pub(crate) Game);

#[wasm_bindgen]
impl RawGame {
    pub fn at(rules: &str, position: &str) -> Result<RawGame> {
        Ok(RawGame(Game::from_position(position::read(rules, position)?)))
    }

    pub fn parse(text: &str) -> Result<RawGame> {
        Ok(RawGame(text.parse()?))
    }

    pub fn load(json: &str) -> Result<RawGame> {
        Ok(RawGame(Stored::from_json(json)?))
    }

    pub fn of_record(json: &str) -> Result<RawGame> {
        Ok(RawGame(Record::from_json(json)?.to_game()?))
    }

    pub fn save(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    /// How many moves it holds in memory.
    pub fn length(&self) -> usize {
        self.0.moves().len() + self.0.undone_moves().len()
    }

    pub fn copy(&self) -> RawGame {
        RawGame(self.0.clone())
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    pub fn start(&self) -> String {
        self.0.start().to_string()
    }

    pub fn position(&self) -> String {
        self.0.position().to_string()
    }

    pub fn moves(&self) -> String {
        spaced(self.0.moves().iter().copied())
    }

    pub fn undone_moves(&self) -> String {
        spaced(self.0.undone_moves().iter().copied())
    }

    pub fn legal_moves(&self) -> String {
        spaced(self.0.legal_moves())
    }

    pub fn is_legal(&self, mv: &str) -> bool {
        mv.parse::<Move>().is_ok_and(|mv| self.0.check(mv).is_ok())
    }

    pub fn result(&self) -> String {
        self.0.result().to_string()
    }

    pub fn play(&mut self, mv: &str) -> Result<String> {
        Ok(self.0.play_text(mv)?.to_string())
    }

    pub fn call(&mut self, request: &str) -> Result<String> {
        Ok(self.0.call(request, None)?)
    }
}
