//! Rules, moves and positions. JavaScript keeps them as text, so there is nothing to free.

use merels::{
    BySide, Lines, Move, Outcome, Phase, PointSet, Position, RemovalCause, RuleOption, Rules, Side,
};
use merels_records::fen;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, spaced, to_json};

pub fn read(rules: &str, text: &str) -> Result<Position> {
    Ok(merels_api::read_position(rules.parse()?, text)?)
}

#[wasm_bindgen]
pub fn rules_text(rules: &str) -> Result<String> {
    Ok(rules.parse::<Rules>()?.to_string())
}

#[wasm_bindgen]
pub fn rules_options(rules: &str) -> Result<String> {
    let rules: Rules = rules.parse()?;
    Ok(to_json(&RuleOption::ALL.iter().map(|&it| (it, rules.get(it))).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn parse_move(text: &str) -> Result<String> {
    let mv: Move = text.parse()?;
    Ok(to_json(&(mv.kind(), mv.from(), mv.to(), mv.captures())))
}

#[wasm_bindgen]
pub fn position_start(rules: &str, first: &str) -> Result<String> {
    Ok(Position::with_first(rules.parse()?, first.parse()?).to_string())
}

#[wasm_bindgen]
pub fn position_text(rules: &str, text: &str) -> Result<String> {
    Ok(read(rules, text)?.to_string())
}

#[wasm_bindgen]
pub fn position_after(rules: &str, text: &str, mv: &str) -> Result<String> {
    Ok(read(rules, text)?.after(mv.parse()?)?.to_string())
}

#[wasm_bindgen]
pub fn position_is_legal(rules: &str, text: &str, mv: &str) -> Result<bool> {
    let position = read(rules, text)?;
    Ok(mv.parse().is_ok_and(|mv| position.is_legal(mv)))
}

#[wasm_bindgen]
pub fn position_key(rules: &str, text: &str) -> Result<u64> {
    Ok(read(rules, text)?.key())
}

#[wasm_bindgen]
pub fn position_bytes(rules: &str, text: &str) -> Result<Vec<u8>> {
    Ok(read(rules, text)?.to_bytes().to_vec())
}

#[wasm_bindgen]
pub fn position_from_bytes(rules: &str, bytes: &[u8]) -> Result<String> {
    Ok(Position::from_bytes(rules.parse()?, bytes)?.to_string())
}

#[wasm_bindgen]
pub fn position_moves(rules: &str, text: &str) -> Result<String> {
    Ok(spaced(read(rules, text)?.legal_moves()))
}

#[wasm_bindgen]
pub fn position_fen(rules: &str, text: &str) -> Result<String> {
    Ok(fen::write(&read(rules, text)?)?)
}

#[wasm_bindgen]
pub fn position_svg(rules: &str, text: &str) -> Result<String> {
    Ok(read(rules, text)?.to_svg())
}

#[derive(Serialize)]
struct Facts {
    board: merels::Board,
    side_to_move: Side,
    pieces: BySide<PointSet>,
    hands: BySide<u8>,
    phases: BySide<Phase>,
    mills: BySide<Lines>,
    quiet_turns: u16,
    turns_until_draw: Option<u16>,
    outcome: Option<Outcome>,
    marks: PointSet,
    removal_due: Option<RemovalCause>,
    removable: PointSet,
    must_pass: bool,
}

#[wasm_bindgen]
pub fn position_facts(rules: &str, text: &str) -> Result<String> {
    let position = read(rules, text)?;
    Ok(to_json(&Facts {
        board: position.board(),
        side_to_move: position.side_to_move(),
        pieces: BySide::from_fn(|side| position.pieces(side)),
        hands: BySide::from_fn(|side| position.hand(side)),
        phases: BySide::from_fn(|side| position.phase(side)),
        mills: BySide::from_fn(|side| position.mills(side)),
        quiet_turns: position.quiet_turns(),
        turns_until_draw: position.turns_until_draw(),
        outcome: position.outcome(),
        marks: position.marks(),
        removal_due: position.removal_due(),
        removable: position.removable(),
        must_pass: position.must_pass(),
    }))
}

#[wasm_bindgen]
pub fn position_load(json: &str) -> Result<String> {
    let position: Position = serde_json::from_str(json)?;
    Ok(to_json(&[position.rules().to_string(), position.to_string()]))
}
