//! What `GameRecord` wraps. Records cross in their JSON form.

use merels::Position;
use merels_records::{Entry, Format, Reader, Record};
use wasm_bindgen::prelude::*;

use crate::convert::{MerelsError, Result};
use crate::game::RawGame;

#[wasm_bindgen]
extern "C" {
    /// Is told of each game in turn. What it throws ends the reading.
    pub type Listener;

    #[wasm_bindgen(method, catch)]
    fn record(this: &Listener, json: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn warning(this: &Listener, line: f64, message: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn error(this: &Listener, error: MerelsError) -> Result<(), JsValue>;
}

fn tell(listener: &Listener, entry: Result<Entry, merels_records::Error>) -> Result<(), JsValue> {
    match entry.and_then(|entry| Ok((entry.record.write(Format::Json)?, entry))) {
        Ok((json, Entry { line, warnings, .. })) => {
            warnings.iter().try_for_each(|it| listener.warning(line as f64, &it.to_string()))?;
            listener.record(&json)
        }
        Err(error) => listener.error(error.into()),
    }
}

#[wasm_bindgen]
pub fn read_records(
    text: &str,
    rules: &str,
    only_one: bool,
    listener: &Listener,
) -> Result<(), JsValue> {
    let fallback = Position::new(rules.parse().map_err(MerelsError::from)?);
    let mut reader = Reader::new(text.as_bytes()).with_fallback(fallback);
    if only_one {
        tell(listener, reader.only())
    } else {
        reader.try_for_each(|it| tell(listener, it))
    }
}

#[wasm_bindgen]
pub fn record_following(json: Option<String>, game: &RawGame) -> Result<String> {
    let mut record =
        json.map_or_else(|| Ok(Record::from_game(&game.0)), |it| Record::from_json(&it))?;
    record.follow(&game.0);
    Ok(record.write(Format::Json)?)
}

#[wasm_bindgen]
pub fn record_game(json: &str) -> Result<RawGame> {
    Ok(RawGame(Record::from_json(json)?.to_game()?))
}

#[wasm_bindgen]
pub fn write_record(json: &str, as_pgn: bool) -> Result<String> {
    Ok(Record::from_json(json)?.write(if as_pgn { Format::Pgn } else { Format::Json })?)
}
