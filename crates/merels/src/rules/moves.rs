//! Moves, and the steps that they are made of.

use core::cmp::Ordering;

use crate::syntax::named_enum;
use crate::{Board, Point, PointSet, Symmetry};

named_enum! {
    /// What a [`Move`] does. The last two occur only under regional rules.
    pub enum MoveKind as "kind of move" {
        /// It puts a piece from the hand on the board, and may capture.
        Place = "place",
        /// It slides or flies a piece, and may capture.
        Shift = "shift",
        /// It takes one piece, and does nothing else.
        Removal = "removal",
        /// It does nothing.
        Pass = "pass",
    }
}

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
/// assert_eq!(Move::removal(A1).to_string(), "xa1");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    from: Option<Point>,
    to: Option<Point>,
    /// By index, so that either order of a pair is the same move.
    captures: [Option<Point>; 2],
}

impl Move {
    /// Does nothing. It is legal only when it is the only move.
    pub const PASS: Move = Move { from: None, to: None, captures: [None; 2] };

    /// Puts a piece from the hand on `to`.
    #[inline]
    pub const fn place(to: Point) -> Move {
        Move { to: Some(to), ..Move::PASS }
    }

    /// Slides or flies the piece on `from` to `to`.
    #[inline]
    pub const fn shift(from: Point, to: Point) -> Move {
        Move { from: Some(from), to: Some(to), ..Move::PASS }
    }

    /// Takes the piece on `point`, as a turn of its own.
    #[inline]
    pub const fn removal(point: Point) -> Move {
        Move::PASS.capturing(point)
    }

    /// What it does.
    #[inline]
    pub const fn kind(self) -> MoveKind {
        match self.first_step() {
            Step::Place(_) => MoveKind::Place,
            Step::Shift(..) => MoveKind::Shift,
            Step::Capture(_) => MoveKind::Removal,
            Step::Pass => MoveKind::Pass,
        }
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

    /// Where a shift starts.
    #[inline]
    pub const fn from(self) -> Option<Point> {
        self.from
    }

    /// Where a placement or shift lands.
    #[inline]
    pub const fn to(self) -> Option<Point> {
        self.to
    }

    /// The points of the pieces that it takes from the board: none, one or two.
    #[inline]
    pub fn captures(self) -> PointSet {
        PointSet::from(self.captures[0]) | PointSet::from(self.captures[1])
    }

    /// Whether it takes anything from the board, as a removal does.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.captures[0].is_some()
    }

    /// Its placement or shift, or the whole of a removal or a pass.
    #[inline]
    pub const fn first_step(self) -> Step {
        match (self.from, self.to, self.captures[0]) {
            (None, Some(to), _) => Step::Place(to),
            (Some(from), Some(to), _) => Step::Shift(from, to),
            (_, None, Some(point)) => Step::Capture(point),
            (_, None, None) => Step::Pass,
        }
    }

    /// Its steps in the order of its text. Two captures may be legal only the other way round:
    /// see [`Position::steps`](crate::Position::steps).
    pub fn written_steps(self) -> impl Iterator<Item = Step> {
        let first = Some(self.first_step()).filter(|step| !matches!(step, Step::Capture(_)));
        first.into_iter().chain(self.captures().alphabetical().map(Step::Capture))
    }

    /// The same move in a position that `symmetry` has turned.
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> Move {
        let [from, to] = [self.from, self.to].map(|it| Some(it?.transformed(board, symmetry)));
        Move { from, to, ..self }.with_captures(self.captures().transformed(board, symmetry))
    }

    /// The placement (`from` is empty) or shift of these points.
    #[inline]
    pub(crate) const fn from_sets(from: PointSet, to: PointSet, captures: PointSet) -> Move {
        Move { from: from.first(), to: Some(to.only()), ..Move::PASS }.with_captures(captures)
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
            let arrival = mv.from.into_iter().chain(mv.to).map(|point| ('-', point.name()));
            let pass = (*mv == Move::PASS).then_some(('-', "pass"));
            let captures = mv.captures().alphabetical().map(|point| ('x', point.name()));
            arrival.chain(pass).chain(captures)
        };
        parts(self).cmp(parts(other))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Move) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One part of a move. Its text is `d6`, `d6-d5`, `xa1` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    /// Puts a piece from the hand on a point.
    Place(Point),
    /// Slides or flies a piece from the first point to the second.
    Shift(Point, Point),
    /// Takes the piece on a point: after a placement or shift, or alone as a removal.
    Capture(Point),
    /// Does nothing, as a whole move.
    Pass,
}

impl Step {
    /// The same step in a position that `symmetry` has turned.
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> Step {
        let map = |point: Point| point.transformed(board, symmetry);
        match self {
            Step::Place(to) => Step::Place(map(to)),
            Step::Shift(from, to) => Step::Shift(map(from), map(to)),
            Step::Capture(point) => Step::Capture(map(point)),
            Step::Pass => Step::Pass,
        }
    }

    /// The move of just this step.
    #[inline]
    pub const fn to_move(self) -> Move {
        match self {
            Step::Place(to) => Move::place(to),
            Step::Shift(from, to) => Move::shift(from, to),
            Step::Capture(point) => Move::removal(point),
            Step::Pass => Move::PASS,
        }
    }

    /// The placement (`from` is empty) or shift of these points.
    #[inline]
    pub(crate) const fn from_sets(from: PointSet, to: PointSet) -> Step {
        Move::from_sets(from, to, PointSet::EMPTY).first_step()
    }
}
