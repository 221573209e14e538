//! What travels by value: enums as numbers, and outcomes.

use std::ffi::c_char;

use merels::{GameResult, Outcome, Point, Reason, Side};

use crate::ffi::guard;
use crate::merels_status;
use crate::status::{Failure, Result};

/// A point, numbered clockwise round the outer, middle and inner squares, and then the centre.
pub type merels_point = u8;

/// a7
pub const MERELS_A7: merels_point = 0;
/// d7
pub const MERELS_D7: merels_point = 1;
/// g7
pub const MERELS_G7: merels_point = 2;
/// g4
pub const MERELS_G4: merels_point = 3;
/// g1
pub const MERELS_G1: merels_point = 4;
/// d1
pub const MERELS_D1: merels_point = 5;
/// a1
pub const MERELS_A1: merels_point = 6;
/// a4
pub const MERELS_A4: merels_point = 7;
/// b6
pub const MERELS_B6: merels_point = 8;
/// d6
pub const MERELS_D6: merels_point = 9;
/// f6
pub const MERELS_F6: merels_point = 10;
/// f4
pub const MERELS_F4: merels_point = 11;
/// f2
pub const MERELS_F2: merels_point = 12;
/// d2
pub const MERELS_D2: merels_point = 13;
/// b2
pub const MERELS_B2: merels_point = 14;
/// b4
pub const MERELS_B4: merels_point = 15;
/// c5
pub const MERELS_C5: merels_point = 16;
/// d5
pub const MERELS_D5: merels_point = 17;
/// e5
pub const MERELS_E5: merels_point = 18;
/// e4
pub const MERELS_E4: merels_point = 19;
/// e3
pub const MERELS_E3: merels_point = 20;
/// d3
pub const MERELS_D3: merels_point = 21;
/// c3
pub const MERELS_C3: merels_point = 22;
/// c4
pub const MERELS_C4: merels_point = 23;
/// d4
pub const MERELS_D4: merels_point = 24;
/// Where a pass or a removal lands: it is a move, but brings no piece to any point. No set of points
/// has it, and a view has no piece at it.
pub const MERELS_NOWHERE: merels_point = 30;
/// No point: the hand, or nothing.
pub const MERELS_NO_POINT: merels_point = 255;

/// A set of points: point p is in it if (set >> p) & 1.
pub type merels_point_set = u32;

/// A side. White and Black also index the arrays of two in the structs.
pub type merels_side = i32;

/// White.
pub const MERELS_WHITE: merels_side = 0;
/// Black.
pub const MERELS_BLACK: merels_side = 1;
/// Neither.
pub const MERELS_NO_SIDE: merels_side = 255;

/// How a side moves at present.
pub type merels_phase = i32;

/// It has a piece in hand.
pub const MERELS_PHASE_PLACING: merels_phase = 0;
/// It slides along edges.
pub const MERELS_PHASE_MOVING: merels_phase = 1;
/// It moves to any empty point.
pub const MERELS_PHASE_FLYING: merels_phase = 2;

/// The result of a game.
pub type merels_result = i32;

/// The game goes on.
pub const MERELS_RESULT_UNFINISHED: merels_result = 0;
/// 1-0
pub const MERELS_RESULT_WHITE_WINS: merels_result = 1;
/// 0-1
pub const MERELS_RESULT_BLACK_WINS: merels_result = 2;
/// 1/2-1/2
pub const MERELS_RESULT_DRAW: merels_result = 3;

/// Why a game ended. More may be added.
pub type merels_reason = i32;

/// It has not.
pub const MERELS_REASON_NONE: merels_reason = 0;
/// The loser has fewer than three pieces.
pub const MERELS_REASON_TWO_PIECES: merels_reason = 1;
/// No point is empty.
pub const MERELS_REASON_BOARD_FULL: merels_reason = 2;
/// The side to move cannot.
pub const MERELS_REASON_BLOCKED: merels_reason = 3;
/// Too many turns neither placed nor captured.
pub const MERELS_REASON_QUIET_LIMIT: merels_reason = 4;
/// A position occurred too often.
pub const MERELS_REASON_REPETITION: merels_reason = 5;
/// The loser resigned.
pub const MERELS_REASON_RESIGNATION: merels_reason = 6;
/// The loser ran out of time.
pub const MERELS_REASON_TIMEOUT: merels_reason = 7;
/// The loser left.
pub const MERELS_REASON_ABANDONMENT: merels_reason = 8;
/// The players agreed on a draw.
pub const MERELS_REASON_AGREEMENT: merels_reason = 9;

/// How a game stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct merels_outcome {
    /// MERELS_RESULT_UNFINISHED while it goes on.
    pub result: merels_result,
    /// Why it ended.
    pub reason: merels_reason,
}

pub(crate) const RESULTS: [GameResult; 4] =
    [GameResult::Unfinished, GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw];

/// The value that a number from C stands for, among `all` those of its enum.
#[inline]
pub(crate) fn numbered<T: Copy>(all: &[T], number: impl Into<i64>, what: &str) -> Result<T> {
    let number = number.into();
    let value = usize::try_from(number).ok().and_then(|index| all.get(index));
    value.copied().ok_or_else(|| Failure::argument(format!("{number} is not {what}")))
}

pub(crate) fn to_side(side: merels_side) -> Result<Side> {
    numbered(Side::ALL, side, "a side")
}

#[inline]
pub(crate) fn to_point(point: merels_point) -> Result<Point> {
    numbered(Point::ALL, point, "a point")
}

#[inline]
pub(crate) fn to_optional_point(point: merels_point) -> Result<Option<Point>> {
    if point == MERELS_NO_POINT { Ok(None) } else { to_point(point).map(Some) }
}

#[inline]
pub(crate) fn of_point(point: Option<Point>) -> merels_point {
    point.map_or(MERELS_NO_POINT, |point| point as merels_point)
}

pub(crate) fn of_side(side: Option<Side>) -> merels_side {
    side.map_or(MERELS_NO_SIDE, |side| side as merels_side)
}

pub(crate) fn of_result(result: GameResult) -> merels_result {
    RESULTS.iter().take_while(|&&known| known != result).count() as merels_result
}

impl merels_outcome {
    pub(crate) fn of(outcome: Option<Outcome>) -> merels_outcome {
        let reason =
            outcome.map_or(MERELS_REASON_NONE, |outcome| outcome.reason as merels_reason + 1);
        merels_outcome { result: of_result(outcome.into()), reason }
    }
}

/// Writes an English sentence about a finished game into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_outcome_text(
    outcome: merels_outcome,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| {
        let is_ending =
            outcome.result != MERELS_RESULT_UNFINISHED && outcome.reason > MERELS_REASON_NONE;
        let not_ending = || {
            Failure::argument(format!(
                "result {} with reason {} is not an ending",
                outcome.result, outcome.reason
            ))
        };
        let reason = is_ending
            .then(|| Reason::ALL.get(outcome.reason as usize - 1))
            .flatten()
            .ok_or_else(not_ending)?;
        let winner = numbered(&RESULTS, outcome.result, "a result")?.winner();
        buffer!(buffer, capacity, length).set_text(Outcome { winner, reason: *reason })
    })
}
