//! What an analyst finds, with all that a screen shows worked out.

use merels::Move;
use merels_bots::Slip;
use serde::Serialize;

/// How the mover stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Evaluation {
    /// What the value means.
    #[cfg_attr(feature = "schema", schemars(extend("enum" = ["estimate", "win", "loss"])))]
    pub kind: &'static str,
    /// An estimate in hundredths, or the turns of both sides until a forced end.
    pub value: i32,
    /// The share of the points that it expects, from 0 to 1, with a draw as half a win.
    pub expected_score: f64,
    /// Such as "+0.35" or "win in 5".
    pub text: String,
}

/// A move, and what the search makes of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub r#move: Move,
    /// How the mover stands if it plays it.
    pub evaluation: Evaluation,
    /// The play that the search expects, beginning with the move.
    pub line: Vec<Move>,
}

/// The best moves of a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// The move that was played.
    pub played: Hint,
    /// The best move, which is the same one if none is better.
    pub best: Hint,
    /// Whether it was a bad one.
    pub slip: Option<Slip>,
}

impl From<merels_bots::Hint> for Hint {
    fn from(merels_bots::Hint { mv, evaluation, line, .. }: merels_bots::Hint) -> Hint {
        let evaluation = Evaluation {
            kind: evaluation.kind(),
            value: evaluation.value(),
            expected_score: evaluation.expected_score(),
            text: evaluation.to_string(),
        };
        Hint { r#move: mv, evaluation, line }
    }
}

impl From<merels_bots::Analysis> for Analysis {
    fn from(merels_bots::Analysis { depth, nodes, hints, .. }: merels_bots::Analysis) -> Analysis {
        Analysis { depth, nodes, hints: hints.into_iter().map(Hint::from).collect() }
    }
}

impl From<merels_bots::Review> for Review {
    fn from(merels_bots::Review { played, best, slip, .. }: merels_bots::Review) -> Review {
        Review { played: played.into(), best: best.into(), slip }
    }
}
