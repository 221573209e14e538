//! The boards as graphs, for drawing.

use std::ffi::c_char;

use merels::{Board, Point};

use crate::ffi::guard;
use crate::status::{Failure, Result};
use crate::values::{numbered, to_point};
use crate::{MERELS_NOT_FOUND, merels_point, merels_point_set, merels_status};

/// A board. More may be added.
pub type merels_board = i32;

/// Three squares, joined at their midpoints.
pub const MERELS_BOARD_NINE: merels_board = 0;
/// The same, with diagonals.
pub const MERELS_BOARD_TWELVE: merels_board = 1;
/// The two inner squares.
pub const MERELS_BOARD_SIX: merels_board = 2;
/// The inner square and the centre.
pub const MERELS_BOARD_THREE: merels_board = 3;

/// Two points that a piece can slide between.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_edge {
    /// One end.
    pub a: merels_point,
    /// The other.
    pub b: merels_point,
}

fn to_board(board: merels_board) -> Result<Board> {
    numbered(Board::ALL, board, "a board")
}

/// Each point's name, with a NUL.
static NAMES: [[u8; 3]; Point::ALL.len()] = {
    let (mut names, mut index) = ([[0; 3]; Point::ALL.len()], 0);
    while index < names.len() {
        let name = Point::ALL[index].name().as_bytes();
        names[index] = [name[0], name[1], 0];
        index += 1;
    }
    names
};

/// The name of a point, such as "d6", or "" if it is none. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn merels_point_name(point: merels_point) -> *const c_char {
    NAMES.get(usize::from(point)).map_or(c"".as_ptr(), |name| name.as_ptr().cast())
}

/// Reads the name of a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_point_parse(
    text: *const c_char,
    out: *mut merels_point,
) -> merels_status {
    guard(|| out!(out).set(text!(text).parse::<Point>()? as merels_point))
}

/// Where to draw a point, on a grid from a7 at (0, 0) to g1 at (6, 6).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_point_coordinates(
    point: merels_point,
    x: *mut i32,
    y: *mut i32,
) -> merels_status {
    guard(|| {
        let ((column, row), x, y) = (to_point(point)?.coordinates(), out!(x), out!(y));
        x.set(column.into()).and(y.set(row.into()))
    })
}

/// The point at a cell of that grid, or MERELS_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_point_at(x: i32, y: i32, out: *mut merels_point) -> merels_status {
    guard(|| {
        let point =
            u8::try_from(x).ok().zip(u8::try_from(y).ok()).and_then(|(x, y)| Point::at(x, y));
        let nothing =
            || Failure::new(MERELS_NOT_FOUND, "bad_point", format!("no point is at ({x}, {y})"));
        out!(out).set(point.ok_or_else(nothing)? as merels_point)
    })
}

/// Writes a board's points, in reading order, into the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_board_points(
    board: merels_board,
    points: *mut merels_point,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        buffer!(points, capacity, count)
            .set_list(to_board(board)?.reading_order().iter().map(|&point| point as merels_point))
    })
}

/// Writes a board's edges, each once, into the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_board_edges(
    board: merels_board,
    edges: *mut merels_edge,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        let all = to_board(board)?.edges().map(|(a, b)| merels_edge { a: a as u8, b: b as u8 });
        buffer!(edges, capacity, count).set_list(all.collect::<Vec<_>>().into_iter())
    })
}

/// Writes a board's lines of three into the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_board_lines(
    board: merels_board,
    lines: *mut merels_point_set,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        buffer!(lines, capacity, count)
            .set_list(to_board(board)?.lines().map(|line| line.to_set().bits()))
    })
}

/// The points one edge away from a point: none, if the board lacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_board_neighbours(
    board: merels_board,
    point: merels_point,
    out: *mut merels_point_set,
) -> merels_status {
    guard(|| out!(out).set(to_board(board)?.neighbours(to_point(point)?).bits()))
}
