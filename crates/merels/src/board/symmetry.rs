//! The symmetries of the boards, and what they do to points and lines.

use crate::{Board, Line, Point, PointSet};

/// A way to turn a board onto itself: an optional mirror from left to right, then quarter
/// turns clockwise, and an optional swap of its outermost and innermost squares.
///
/// ```
/// use merels::{Board, Point, Symmetry};
///
/// let quarter_turn = Symmetry::new(1, false, false);
/// assert_eq!(Point::A7.transformed(Board::Nine, quarter_turn), Point::G7);
/// assert_eq!(Board::Nine.symmetries().len(), 16);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Leaves everything where it is.
    pub const IDENTITY: Symmetry = Symmetry(0);

    /// The symmetry of these parts. Four quarter turns are none.
    pub const fn new(quarter_turns: u8, mirrored: bool, inside_out: bool) -> Symmetry {
        Symmetry((quarter_turns % 4) | (mirrored as u8) << 2 | (inside_out as u8) << 3)
    }

    /// Its place in [`Board::symmetries`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Clockwise quarter turns, from 0 to 3.
    pub const fn quarter_turns(self) -> u8 {
        self.0 % 4
    }

    /// Whether left and right swap, before the turns.
    pub const fn is_mirrored(self) -> bool {
        self.0 & 4 != 0
    }

    /// Whether the outermost and innermost squares swap. That does nothing on [`Board::Three`].
    pub const fn is_inside_out(self) -> bool {
        self.0 & 8 != 0
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Symmetry {
        if self.is_mirrored() {
            return self;
        }
        Symmetry::new(4 - self.quarter_turns(), false, self.is_inside_out())
    }
}

impl Board {
    /// Its symmetries, the identity first: 8 on [`Board::Three`], and 16 on the others.
    pub fn symmetries(self) -> impl ExactSizeIterator<Item = Symmetry> + Clone {
        (0..if self.shape().has_centre() { 8 } else { 16 }).map(Symmetry)
    }
}

impl PointSet {
    /// Where `symmetry` takes these points on `board`.
    #[inline]
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> PointSet {
        let turn = |square: u8| {
            let square =
                if symmetry.is_mirrored() { square.reverse_bits().rotate_left(3) } else { square };
            square.rotate_left(2 * u32::from(symmetry.quarter_turns()))
        };
        let [outer, middle, inner, centre] = self.0.to_le_bytes();
        let (outer, middle, inner) = (turn(outer), turn(middle), turn(inner));
        PointSet(u32::from_le_bytes(match board {
            Board::Nine | Board::Twelve if symmetry.is_inside_out() => {
                [inner, middle, outer, centre]
            }
            Board::Six if symmetry.is_inside_out() => [outer, inner, middle, centre],
            _ => [outer, middle, inner, centre],
        }))
    }
}

impl Point {
    /// Where `symmetry` takes this point on `board`.
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> Point {
        PointSet::of(self).transformed(board, symmetry).only()
    }
}

impl Line {
    /// Where `symmetry` takes this line on `board`. One that the board lacks stays as it is.
    pub fn transformed(self, board: Board, symmetry: Symmetry) -> Line {
        let points = self.to_set().transformed(board, symmetry);
        board.lines().find(|line| line.to_set() == points).unwrap_or(self)
    }
}
