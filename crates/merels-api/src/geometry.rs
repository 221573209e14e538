//! What it takes to draw a board, and a move on it.

use merels::{Board, Lines, Move, MoveKind, Point, PointSet};
use serde::Serialize;

/// Where to draw a point, on a grid from a7 at (0, 0) to g1 at (6, 6).
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Coordinates {
    /// The point.
    pub point: Point,
    /// Its column, from the left.
    pub x: u8,
    /// Its row, from the top.
    pub y: u8,
}

/// The shape of a board.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Geometry {
    /// Its points from left to right, top row first.
    pub points: Vec<Coordinates>,
    /// Each edge that pieces slide along, as its two ends.
    pub edges: Vec<(Point, Point)>,
    /// The lines that make mills.
    pub lines: Lines,
    /// The coordinates of its top-left and bottom-right corners.
    pub bounds: ((u8, u8), (u8, u8)),
}

impl Geometry {
    pub(crate) fn of(board: Board) -> Geometry {
        let locate = |&point: &Point| {
            let (x, y) = point.coordinates();
            Coordinates { point, x, y }
        };
        Geometry {
            points: board.reading_order().iter().map(locate).collect(),
            edges: board.edges().collect(),
            lines: board.lines(),
            bounds: board.bounds(),
        }
    }
}

/// What a move does, and where.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MoveParts {
    /// What it does.
    pub kind: MoveKind,
    /// Where a shift begins.
    pub from: Option<Point>,
    /// Where a placement or a shift lands.
    pub to: Option<Point>,
    /// The pieces that it takes from the board.
    pub captures: PointSet,
}

impl MoveParts {
    pub(crate) fn of(mv: Move) -> MoveParts {
        MoveParts { kind: mv.kind(), from: mv.from(), to: mv.to(), captures: mv.captures() }
    }
}
