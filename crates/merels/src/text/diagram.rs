//! A board drawn in characters.

use core::fmt::{self, Write};

use crate::{Board, Point};

const COLUMN_STEP: usize = 4;
const ROW_STEP: usize = 2;

/// A board in characters, with each point drawn by a function of the caller's.
///
/// ```
/// use merels::{Position, Rules};
///
/// let position = Position::parse(Rules::THREE, "B../.W./... w 2 2 0")?;
/// assert_eq!(position.diagram().to_string(), r"5  B---.---.
///    | \ | / |
/// 4  .---W---.
///    | / | \ |
/// 3  .---.---.
///    c   d   e");
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram<F> {
    board: Board,
    draw_point: F,
}

impl Board {
    /// Draws the board, with whatever `draw_point` gives, one column wide, at each point.
    pub fn diagram<F: Fn(Point) -> T, T: fmt::Display>(self, draw_point: F) -> Diagram<F> {
        Diagram { board: self, draw_point }
    }
}

fn cell_of(point: Point) -> (usize, usize) {
    let (x, y) = point.coordinates();
    (usize::from(x) * COLUMN_STEP, usize::from(y) * ROW_STEP)
}

/// The stroke of the edge that passes through a cell, or a space.
fn stroke(board: Board, cell: (usize, usize)) -> char {
    let stroke_of = |(a, b): (Point, Point)| {
        let (left, right) = (cell_of(a).min(cell_of(b)), cell_of(a).max(cell_of(b)));
        let is_between = left < cell && cell < right;
        let is_halfway = (left.0 + right.0, left.1 + right.1) == (2 * cell.0, 2 * cell.1);
        match (left.0 == right.0, left.1 == right.1) {
            (true, _) => is_between.then_some('|'),
            (_, true) => (is_between && cell.1 == left.1).then_some('-'),
            _ => is_halfway.then_some(if left.1 < right.1 { '\\' } else { '/' }),
        }
    };
    board.edges().find_map(stroke_of).unwrap_or(' ')
}

impl<F: Fn(Point) -> T, T: fmt::Display> fmt::Display for Diagram<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((left, top), (right, bottom)) = self.board.bounds();
        for y in usize::from(top) * ROW_STEP..=usize::from(bottom) * ROW_STEP {
            match y % ROW_STEP {
                0 => write!(f, "{}  ", 7 - y / ROW_STEP)?,
                _ => f.write_str("   ")?,
            }
            for x in usize::from(left) * COLUMN_STEP..=usize::from(right) * COLUMN_STEP {
                match self.board.points().iter().find(|&point| cell_of(point) == (x, y)) {
                    Some(point) => (self.draw_point)(point).fmt(f)?,
                    None => f.write_char(stroke(self.board, (x, y)))?,
                }
            }
            f.write_char('\n')?;
        }
        (left..=right).try_for_each(|x| write!(f, "   {}", char::from(b'a' + x)))
    }
}
