//! Perfect play for [`merels`]: builds tables of the moving phase by retrograde analysis, and
//! answers any position from them. Values are exact under the rules' quiet limit.
//!
//! ```
//! use merels::{Position, Rules};
//! use merels_solver::{Tables, Value};
//!
//! let tables = Tables::solve_on_the_spot(Rules::THREE)?;
//! let moves = tables.probe_moves(&Position::new(Rules::THREE))?;
//! assert_eq!((moves[0].0.to_string(), moves[0].1.value), ("d4".into(), Value::Win));
//! # Ok::<(), merels_solver::Error>(())
//! ```
//!
//! A [`Solver`] writes larger tables into a folder, and [`Tables::open`] reads them.

#![deny(clippy::missing_errors_doc)]

#[macro_use]
mod bits;
mod build;
mod error;
mod history;
mod index;
mod memory;
mod openings;
mod placing;
mod probe;
mod proofs;
mod sample;
mod scope;
mod sector;
mod store;
mod tables;
mod value;
mod verify;

pub use build::{Estimate, Progress, Solver, Stage};
pub use error::Error;
pub use history::History;
pub use sample::Sampling;
pub use sector::Sector;
pub use tables::Tables;
pub use value::{Totals, Value, Verdict};
pub use verify::Verified;
