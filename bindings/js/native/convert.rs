//! Errors and JSON.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    /// Every error of the Rust crates turns into one by `?`.
    pub type MerelsError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, code: &str, line: Option<f64>) -> MerelsError;
}

pub type Result<T, E = MerelsError> = std::result::Result<T, E>;

pub fn failure(code: &str, message: &dyn Display) -> MerelsError {
    MerelsError::new(&message.to_string(), code, None)
}

macro_rules! with_their_codes {
    ($($error:ty),+) => {
        $(impl From<$error> for MerelsError {
            fn from(error: $error) -> MerelsError {
                failure(error.code(), &error)
            }
        })+
    };
}

with_their_codes!(
    merels::Error,
    merels::SyntaxError,
    merels::IllegalMove,
    merels::GameError,
    merels::ScoreError,
    merels::JsonError,
    merels_bots::NameError
);

impl From<merels_bots::Failure> for MerelsError {
    fn from(error: merels_bots::Failure) -> MerelsError {
        failure(error.code, &error)
    }
}

impl From<merels_records::Error> for MerelsError {
    fn from(error: merels_records::Error) -> MerelsError {
        MerelsError::new(&error.to_string(), error.code(), error.line.map(|line| line as f64))
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only text as keys")
}

pub fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| failure("corrupt", &error))
}

/// Moves with a space after each, which is quicker to take apart than JSON.
pub fn spaced(moves: impl Iterator<Item = merels::Move>) -> String {
    moves.fold(String::new(), |text, mv| text + &mv.to_string() + " ")
}
