//! Moves, which travel by value.

use std::ffi::c_char;

use merels::{Move, Point};

use crate::ffi::guard;
use crate::status::{Failure, Result};
use crate::values::{of_point, to_optional_point, to_point};
use crate::{MERELS_NO_POINT, MERELS_NOWHERE, merels_point, merels_status};

/// The most legal moves that a position can have under today's rules.
pub const MERELS_MAX_MOVES: u32 = 660;

/// What a move does.
pub type merels_move_kind = i32;

/// It is no move at all, such as the last move before the first.
pub const MERELS_MOVE_NONE: merels_move_kind = 0;
/// It puts a piece from the hand on the board, and may capture.
pub const MERELS_MOVE_PLACE: merels_move_kind = 1;
/// It slides or flies a piece, and may capture.
pub const MERELS_MOVE_SHIFT: merels_move_kind = 2;
/// It takes the piece on its `capture`, which can be the mover's own, and does nothing else.
pub const MERELS_MOVE_REMOVAL: merels_move_kind = 3;
/// It does nothing.
pub const MERELS_MOVE_PASS: merels_move_kind = 4;

/// A whole turn. The parts that it lacks are MERELS_NO_POINT, and no move at all has no `to`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct merels_move {
    /// Where a shift starts, and otherwise MERELS_NO_POINT.
    pub from: merels_point,
    /// Where the piece lands, or MERELS_NOWHERE for a pass or a removal.
    pub to: merels_point,
    /// A piece that it captures or removes.
    pub capture: merels_point,
    /// Another. Their order does not matter.
    pub second_capture: merels_point,
}

const _: () = assert!(Point::ALL.len() <= MERELS_NOWHERE as usize);

impl merels_move {
    #[inline(always)]
    pub(crate) fn of(mv: Option<Move>) -> merels_move {
        let mut captures =
            mv.filter(|mv| mv.is_capture()).map(Move::captures).unwrap_or_default().iter();
        let landing = |mv: Move| mv.to().map_or(MERELS_NOWHERE, |to| to as merels_point);
        merels_move {
            from: of_point(mv.and_then(Move::from)),
            to: mv.map_or(MERELS_NO_POINT, landing),
            capture: of_point(captures.next()),
            second_capture: of_point(captures.next()),
        }
    }

    #[inline(always)]
    pub(crate) fn to_move(self) -> Result<Move> {
        if self.to == MERELS_NOWHERE {
            return self.to_pass_or_removal();
        }
        let to = to_point(self.to)?;
        let mv =
            to_optional_point(self.from)?.map_or(Move::place(to), |from| Move::shift(from, to));
        match (to_optional_point(self.capture)?, to_optional_point(self.second_capture)?) {
            (None, None) => Ok(mv),
            (Some(only), None) | (None, Some(only)) => Ok(mv.capturing(only)),
            (Some(a), Some(b)) if a != b => Ok(mv.capturing_both(a, b)),
            (Some(twice), _) => Err(Failure::argument(format!(
                "the move captures {twice} twice: set the parts that it lacks to MERELS_NO_POINT"
            ))),
        }
    }

    #[cold]
    fn to_pass_or_removal(self) -> Result<Move> {
        match (self.from, self.capture, self.second_capture) {
            (MERELS_NO_POINT, taken, MERELS_NO_POINT)
            | (MERELS_NO_POINT, MERELS_NO_POINT, taken) => {
                Ok(to_optional_point(taken)?.map_or(Move::PASS, Move::removal))
            }
            _ => Err(Failure::argument(
                "a move to MERELS_NOWHERE has no `from`, and takes one piece at most".to_owned(),
            )),
        }
    }
}

/// Reads a move as people type it, such as "d6", "D6 - D5 x a1", "xa1" or "pass". It need not be
/// legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_move_parse(
    text: *const c_char,
    out: *mut merels_move,
) -> merels_status {
    guard(|| out!(out).set(merels_move::of(Some(text!(text).parse()?))))
}

/// Writes the text of a move into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_move_text(
    r#move: merels_move,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(r#move.to_move()?))
}

/// What a move does. If all its parts are MERELS_NO_POINT, that is MERELS_MOVE_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_move_get_kind(
    r#move: merels_move,
    out: *mut merels_move_kind,
) -> merels_status {
    guard(|| {
        out!(out).set(match r#move == merels_move::of(None) {
            true => MERELS_MOVE_NONE,
            false => r#move.to_move()?.kind() as merels_move_kind + 1,
        })
    })
}
