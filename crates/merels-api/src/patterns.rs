//! A side's patterns, in one reply.

use merels::{Lines, Move, PointSet, Position, Side};
use serde::Serialize;

/// What one side has on the board, and could do were it its turn.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Patterns {
    /// The lines that have two of its pieces, and whose third point is empty.
    pub two_in_a_row: Lines,
    /// The empty points where its placement or shift would take a piece.
    pub threats: PointSet,
    /// Its shifts that leave one mill and complete another, without their captures.
    pub double_mills: Vec<Move>,
    /// How many placements and shifts it would have.
    pub mobility: usize,
}

impl Patterns {
    pub(crate) fn of(position: &Position, side: Side) -> Patterns {
        Patterns {
            two_in_a_row: position.two_in_a_row(side),
            threats: position.threats(side),
            double_mills: position.double_mills(side).collect(),
            mobility: position.mobility(side),
        }
    }
}
