//! Moves, and the steps that they are made of.

use core::cmp::Ordering;

use crate::{Board, Point, PointSet, Symmetry};

/// A whole turn, captures included, in four bytes.
///
/// A move is only a description: a [`Position`](crate::Position) judges whether it is legal.
/// Moves sort as their texts do.
///
/// ```
/// use merels::{Move, Point::*};
///
/// let mv = Move::shift(D6, D5).capturing(A1);
/// assert_eq!(mv.to_string(), "d6-d5xa1");
/// assert_eq!("D6 – D5 × A1".parse(), Ok(mv));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    from: Option<Point>,
    to: Point,
    /// By index, so that either order of a pair is the same move.
    captures: [Option<Point>; 2],
}

impl Move {
    /// Puts a piece from the hand on `to`.
    #[inline]
    pub const fn place(to: Point) -> Move {
        Move { from: None, to, captures: [None; 2] }
    }

    /// Slides or flies the piece on `from` to `to`.
    #[inline]
    pub const fn shift(from: Point, to: Point) -> Move {
        Move { from: Some(from), to, captures: [None; 2] }
    }

    /// The same placement or shift, capturing just the piece on `point`.
    #[inline]
    pub const fn capturing(self, point: Point) -> Move {
        Move { captures: [Some(point), None], ..self }
    }

    /// The same placement or shift, capturing the pieces on `a` and `b` in either order.
    #[inline]
    pub fn capturing_both(self, a: Point, b: Point) -> Move {
        self.with_captures([a, b].into())
    }

    /// Where the piece comes from, or `None` for the hand.
    #[inline]
    pub const fn from(self) -> Option<Point> {
        self.from
    }

    /// Where the piece lands.
    #[inline]
    pub const fn to(self) -> Point {
        self.to
    }

    /// The points of the pieces that it captures: none, one or two.
    #[inline]
    pub fn captures(self) -> PointSet {
        PointSet::from(self.captures[0]) | PointSet::from(self.captures[1])
    }

    /// Whether it captures anything.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.captures[0].is_some()
    }

    /// Its placement or shift.
    #[inline]
    pub const fn first_step(self) -> Step {
        match self.from {
            None => Step::Place(self.to),
            Some(from) => Step::Shift(from, self.to),
        }
    }

    /// Its steps in the order of its text. Two captures may be legal only the other way round:
    /// see [`Position::steps`](crate::Position::steps).
    pub fn written_steps(self) -> impl Iterator<Item = Step> {
        [self.first_step()].into_iter().chain(self.captures().alphabetical().map(Step::Capture))
    }

    /// The same move in a position that `symmetry` has turned.
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> Move {
        let map = |points: PointSet| points.transformed(board, symmetry);
        Move::from_sets(map(self.from().into()), map(self.to().into()), map(self.captures()))
    }

    #[inline]
    pub(crate) const fn from_sets(from: PointSet, to: PointSet, captures: PointSet) -> Move {
        Move { from: from.first(), to: to.only(), captures: [None; 2] }.with_captures(captures)
    }

    #[inline]
    pub(crate) const fn with_captures(self, mut captures: PointSet) -> Move {
        debug_assert!(captures.len() <= 2);
        Move { captures: [captures.take_first().first(), captures.first()], ..self }
    }
}

impl Ord for Move {
    fn cmp(&self, other: &Move) -> Ordering {
        // A shift's dash sorts before a capture's x, and both after the end of the text.
        let parts = |mv: &Move| {
            let start = ('-', mv.from.unwrap_or(mv.to).name());
            let end = mv.from.map(|_| ('-', mv.to.name()));
            let captures = mv.captures().alphabetical().map(|point| ('x', point.name()));
            [start].into_iter().chain(end).chain(captures)
        };
        parts(self).cmp(parts(other))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Move) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One part of a move. Its text is `d6`, `d6-d5` or `xa1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    /// Puts a piece from the hand on a point.
    Place(Point),
    /// Slides or flies a piece from the first point to the second.
    Shift(Point, Point),
    /// Takes the enemy piece on a point.
    Capture(Point),
}

impl Step {
    /// The same step in a position that `symmetry` has turned.
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> Step {
        let map = |point: Point| point.transformed(board, symmetry);
        match self {
            Step::Place(to) => Step::Place(map(to)),
            Step::Shift(from, to) => Step::Shift(map(from), map(to)),
            Step::Capture(point) => Step::Capture(map(point)),
        }
    }

    /// The placement (`from` is empty) or shift of these points.
    #[inline]
    pub(crate) const fn from_sets(from: PointSet, to: PointSet) -> Step {
        Move::from_sets(from, to, PointSet::EMPTY).first_step()
    }
}
