//! Lines of three points.

use core::fmt;

use crate::{Point, PointSet};

/// How many different lines the boards have between them.
pub(crate) const LINE_COUNT: usize = 24;

/// Twelve sides of squares, eight spokes, and four lines through the centre.
const POINTS: [[Point; 3]; LINE_COUNT] = {
    let mut lines = [[Point::D4; 3]; LINE_COUNT];
    let mut line = 0;
    while line < LINE_COUNT {
        let [a, b, c] = match line {
            0..12 => [2 * line, 2 * line + 1, line / 4 * 8 + (2 * line + 2) % 8],
            12..20 => [line - 12, line - 4, line + 4],
            _ => [line - 4, 24, line],
        };
        lines[line] = [Point::ALL[a], Point::ALL[b], Point::ALL[c]];
        line += 1;
    }
    lines
};

/// Three points in a row. Filled by one side, it is a mill.
///
/// [`Board::lines`](crate::Board::lines) lists those of a board. Its text is its points in
/// alphabetical order: `a7-d7-g7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line(pub(crate) u8);

impl Line {
    /// The line that holds exactly these points on some board.
    pub fn through(points: PointSet) -> Option<Line> {
        (0..LINE_COUNT as u8).map(Line).find(|line| line.to_set() == points)
    }

    /// Its points, from one end to the other.
    #[inline]
    pub const fn points(self) -> [Point; 3] {
        POINTS[self.index()]
    }

    /// Its points as a set.
    #[inline]
    pub const fn to_set(self) -> PointSet {
        let [a, b, c] = self.points();
        PointSet(PointSet::of(a).0 | PointSet::of(b).0 | PointSet::of(c).0)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Some lines, as an iterator that is cheap to copy.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Lines(pub(crate) u32);

impl Lines {
    /// Whether `line` is among them.
    #[inline]
    pub const fn contains(self, line: Line) -> bool {
        self.0 >> line.0 & 1 != 0
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Lines {
    type Item = Line;

    #[inline]
    fn next(&mut self) -> Option<Line> {
        let line = (self.0 != 0).then(|| Line(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        line
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Lines {}

impl FromIterator<Line> for Lines {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Lines {
        Lines(lines.into_iter().fold(0, |bits, line| bits | 1 << line.0))
    }
}

impl fmt::Debug for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}
