//! What an analyst finds, with all that a screen shows worked out.

use merels::{Move, Position};
use merels_bots::{Evaluation, Slip};
use serde::{Serialize, Serializer};

use crate::reason::facts;
use crate::{MoveReason, Words};

/// A move, what the search makes of it, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// How the mover stands if it plays it.
    #[serde(serialize_with = "shown")]
    #[cfg_attr(feature = "schema", schemars(with = "ShownEvaluation"))]
    pub evaluation: Evaluation,
    /// The play that the search expects, beginning with the move.
    pub line: Vec<Move>,
    /// What the move does, the weightiest first. There may be none.
    pub reasons: Vec<MoveReason>,
}

/// The best moves of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// How many turns ahead it looked along the main lines.
    pub depth: u8,
    /// How many positions it visited.
    pub nodes: u64,
    /// The best move first. There are none if the game is over.
    pub hints: Vec<Hint>,
}

/// A move beside the best one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// The move that was played.
    pub played: Hint,
    /// The best move, which is the same one if none is better.
    pub best: Hint,
    /// Whether it was a bad one.
    pub slip: Option<Slip>,
    /// For a slip, what it misses or allows beside the best move. There may be none.
    pub reasons: Vec<MoveReason>,
}

impl Hint {
    pub(crate) fn new(position: &Position, hint: merels_bots::Hint, words: &Words) -> Hint {
        let reasons = words.tell(facts::of_line(position, &hint.line));
        Hint { mv: hint.mv, evaluation: hint.evaluation, line: hint.line, reasons }
    }
}

impl Review {
    pub(crate) fn new(position: &Position, review: merels_bots::Review, words: &Words) -> Review {
        let merels_bots::Review { played, best, slip, .. } = review;
        let facts = slip.map(|_| facts::of_slip(position, &played.line, &best.line));
        let [played, best] = [played, best].map(|hint| Hint::new(position, hint, words));
        Review { played, best, slip, reasons: words.tell(facts.unwrap_or_default()) }
    }

    /// The share of the points that the move threw away.
    pub(crate) fn cost(&self) -> f64 {
        self.best.evaluation.expected_score() - self.played.evaluation.expected_score()
    }
}

/// How a side stands.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Evaluation"))]
pub(crate) struct ShownEvaluation {
    /// What the value means.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["estimate", "win", "loss"])))]
    kind: &'static str,
    /// An estimate in hundredths, or the turns of both sides until a forced end.
    value: i32,
    /// The share of the points that it expects, from 0 to 1, with a draw as half a win.
    expected_score: f64,
    /// Such as "+0.35" or "win in 5".
    text: String,
}

impl From<&Evaluation> for ShownEvaluation {
    fn from(evaluation: &Evaluation) -> ShownEvaluation {
        ShownEvaluation {
            kind: evaluation.kind(),
            value: evaluation.value(),
            expected_score: evaluation.expected_score(),
            text: evaluation.to_string(),
        }
    }
}

fn shown<S: Serializer>(evaluation: &Evaluation, serializer: S) -> Result<S::Ok, S::Error> {
    ShownEvaluation::from(evaluation).serialize(serializer)
}
