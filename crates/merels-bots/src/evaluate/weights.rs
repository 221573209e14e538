//! The weights, as `examples/tune.rs` prints them. Each stage has a row of the mover's weights, a
//! row of the opponent's, and the last two features.

use super::Weights;

/// Tuned under `standard`.
#[rustfmt::skip]
pub static NINE: Weights = include!("nine.in");

/// Tuned under `twelve`.
#[rustfmt::skip]
pub static TWELVE: Weights = include!("twelve.in");

/// Tuned under `el_filja`, in 6 rounds of 600 games. Nobody flies there, so those stages are unused.
#[rustfmt::skip]
pub static COUNTING: Weights = include!("counting.in");
