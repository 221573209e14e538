//! What `examples/tune.rs` needs of the evaluation. None of it is stable.

use merels::Position;

pub use crate::evaluate::features::{COUNTED, Features, STAGES, stage};
use crate::evaluate::{FRESH, features, freshness};
pub use crate::evaluate::{WEIGHT_UNIT, Weights};
use crate::{Analyst, SearchOptions};

/// A position's features, and the share of their weighted sum that the quiet counter leaves.
pub fn features(position: &Position) -> (Features, f32) {
    let features = features::features(position, features::crossings(position.board()));
    (features, freshness(position) as f32 / FRESH as f32)
}

/// An analyst that judges by `weights`.
pub fn analyst(options: SearchOptions, weights: &'static Weights) -> Analyst {
    let mut analyst = Analyst::new(options);
    analyst.search.weights = Some(weights);
    analyst
}
