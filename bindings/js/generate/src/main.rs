//! Writes the generated sources of the npm package into a folder: the glue for a WebAssembly
//! file, and the core's constant facts, which are then there before `init` and without it.

use std::error::Error;
use std::path::Path;

use merels::{Board, Point};
use merels_api::{Library, Object};
use serde_json::{Map, Value, json};

fn board(board: Board) -> (String, Value) {
    let lines: Vec<_> = board.lines().map(|line| line.points()).collect();
    let edges: Vec<_> = board.edges().collect();
    let (points, bounds) = (board.reading_order(), board.bounds());
    (board.to_string(), json!({"points": points, "edges": edges, "lines": lines, "bounds": bounds}))
}

fn facts() -> Result<String, Box<dyn Error>> {
    let coordinates =
        Point::ALL.iter().map(|point| (point.to_string(), json!(point.coordinates())));
    let settings: Value = serde_json::from_str(&Library.call(r#"{"kind": "settings"}"#, None)?)?;
    let constants = [
        ("VERSION", json!(env!("CARGO_PKG_VERSION"))),
        ("POINTS", json!(Point::ALL)),
        ("COORDINATES", Map::from_iter(coordinates).into()),
        ("BOARDS", Board::ALL.iter().copied().map(board).collect()),
        ("PRESETS", settings["presets"].clone()),
        ("OPTIONS", settings["options"].clone()),
        ("MILL", settings["mill"].clone()),
        ("GLICKO2", settings["glicko2"].clone()),
        ("ELO", settings["elo"].clone()),
        ("REASONS", settings["reasons"].clone()),
    ];
    Ok(constants.map(|(name, value)| format!("export const {name} = {value} as const;\n")).concat())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { Err("usage: merels-js-generate WASM FOLDER")? };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("merels")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(std::fs::write(Path::new(folder).join("facts.ts"), facts()?)?)
}
