//! Errors and JSON.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    type MerelsError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, code: &str, line: Option<f64>) -> MerelsError;
}

#[wasm_bindgen]
extern "C" {
    type TypeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;
}

/// An exception on its way out. Every error of the Rust crates turns into one by `?`.
pub struct Thrown(merels_api::Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Into<merels_api::Error>> From<E> for Thrown {
    fn from(error: E) -> Thrown {
        Thrown(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> JsValue {
        match error.code() {
            "bad_request" => TypeError::new(&error.to_string()).into(),
            _ => {
                MerelsError::new(&error.to_string(), error.code(), error.line().map(|it| it as f64))
                    .into()
            }
        }
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only text as keys")
}

/// Moves with a space after each, which is quicker to take apart than JSON.
pub fn spaced(moves: impl Iterator<Item = merels::Move>) -> String {
    moves.fold(String::new(), |text, mv| text + &mv.to_string() + " ")
}
