//! Judging a position without looking ahead: a weighted sum of counts.

pub mod features;
mod material;
mod weights;

use merels::{Board, PlacingMill, PointSet, Position, Rules};

use self::features::{Features, STAGES, crossings, features, stage};
pub use self::material::material;

/// A weight for each feature in each stage, in units of [`WEIGHT_UNIT`].
pub type Weights = [Features; STAGES.len()];

/// A weight of this much adds one to the score.
pub const WEIGHT_UNIT: i32 = 8;

/// No estimate goes beyond this, so that none is taken for a forced result.
const LARGEST: i32 = 5000;

/// The weights for one rule set.
#[derive(Clone, Debug)]
pub struct Evaluator {
    weights: &'static Weights,
    crossings: PointSet,
}

impl Evaluator {
    /// With the tuned weights.
    pub fn new(rules: Rules) -> Evaluator {
        let weights = match rules.board() {
            Board::Twelve | Board::Three => &weights::TWELVE,
            _ if rules.placing_mill() == PlacingMill::Count && !rules.flying() => {
                &weights::COUNTING
            }
            _ => &weights::NINE,
        };
        Evaluator::with(rules.board(), weights)
    }

    /// With other weights.
    pub fn with(board: Board, weights: &'static Weights) -> Evaluator {
        Evaluator { weights, crossings: crossings(board) }
    }

    /// The mover's prospects, in the units of [`Evaluation::Estimate`](crate::Evaluation).
    #[inline]
    pub fn estimate(&self, position: &Position) -> i32 {
        let score = weighted_sum(self, position) * freshness(position) / (WEIGHT_UNIT * FRESH);
        score.clamp(-LARGEST, LARGEST)
    }
}

/// The [`freshness`] of a position just after a placement or a capture.
pub const FRESH: i32 = 128;

/// How much of an advantage is left, as quiet turns bring a draw nearer. This is what makes the
/// stronger side seek a capture.
#[inline(always)]
pub fn freshness(position: &Position) -> i32 {
    let unspent = 96_u16.saturating_sub(position.quiet_turns());
    FRESH - 96 + i32::from(position.turns_until_draw().map_or(unspent, |left| left.min(unspent)))
}

#[macro_rules_attribute::apply(merels::multiversioned)]
fn weighted_sum(evaluator: &Evaluator, position: &Position) -> i32 {
    let (counts, mut sum) = (features(position, evaluator.crossings), 0);
    for (&count, &weight) in counts.iter().zip(&evaluator.weights[stage(position)]) {
        sum += i32::from(count) * i32::from(weight);
    }
    sum
}
