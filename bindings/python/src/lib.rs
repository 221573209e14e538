//! `merels._native`: conversions between Python and the Rust crates, and nothing more.
//!
//! The classes of hot loops are native throughout. The calls of `merels-api` cross as JSON,
//! and their replies become dataclasses in the Python files beside this crate.

mod arena;
mod arrays;
mod batch;
mod board;
mod bots;
mod convert;
mod encoder;
mod engine;
mod episode;
mod error;
mod game;
mod interrupt;
mod moves;
mod object;
mod observer;
mod outcome;
mod pickle;
mod position;
mod records;
mod rules;
mod search;
mod state;
mod states;
mod tables;
mod thinking;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        arena::{arena, total_score},
        batch::RawBatchEnv,
        board::{Board, Symmetry},
        bots::{Bot, lane_width, playouts},
        encoder::Encoder,
        engine::RawEngine,
        episode::Episode,
        game::Game,
        moves::Move,
        object::{RawObject, call},
        outcome::Outcome,
        position::Position,
        records::{RawReader, RawRecordFile, record_game},
        rules::Rules,
        search::{check_search, decide, self_play},
        state::State,
        states::{RawStates, rollouts},
        tables::RawTables,
        thinking::Stop,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
