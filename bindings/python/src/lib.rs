//! `merels._native`: conversions between Python and the Rust crates, and nothing more.
//!
//! The classes of hot loops are native throughout. Sessions, scoring and records cross as JSON,
//! and become dataclasses in the Python files beside this crate.

mod analyst;
mod arena;
mod batch;
mod board;
mod bots;
mod convert;
mod encoder;
mod error;
mod game;
mod interrupt;
mod moves;
mod position;
mod records;
mod rules;
mod scoring;
mod search;
mod session;
mod state;
mod tables;
mod thinking;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        analyst::RawAnalyst,
        arena::{arena, total_score},
        batch::RawBatchEnv,
        board::{Board, Symmetry},
        bots::{Bot, playouts},
        encoder::Encoder,
        game::{Game, Outcome},
        moves::Move,
        position::Position,
        records::{RawReader, RawRecordFile, read_record, record_game, record_of, write_record},
        rules::{Rules, describe_rules},
        scoring::{RawLadder, mill_defaults, settle},
        search::{check_search, decide, self_play},
        session::RawSession,
        state::{Episode, State},
        tables::RawTables,
        thinking::Stop,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
