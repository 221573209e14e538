//! Positions.

use std::ffi::c_char;

use merels::{LegalMoves, Position, Side};

use crate::ffi::{Buffer, checked, guard};
use crate::status::Result;
use crate::values::{to_point, to_side};
use crate::{
    MERELS_MAX_MOVES, merels_board, merels_move, merels_outcome, merels_phase, merels_point,
    merels_point_set, merels_side, merels_status,
};

/// The state of a game between two turns, with its rules and without its history.
pub struct merels_position(pub(crate) Position);

/// Why a side removes a piece. More may be added.
pub type merels_removal_cause = i32;

/// It does not.
pub const MERELS_CAUSE_NONE: merels_removal_cause = 0;
/// It closed three lines at once.
pub const MERELS_CAUSE_THIRD_LINE: merels_removal_cause = 1;
/// The mills have been counted.
pub const MERELS_CAUSE_COUNTED_MILLS: merels_removal_cause = 2;
/// That count found no mill, so the piece is one of its own.
pub const MERELS_CAUSE_NO_MILLS: merels_removal_cause = 3;
/// No point is empty.
pub const MERELS_CAUSE_BOARD_FULL: merels_removal_cause = 4;
/// It cannot move, and takes an enemy piece next to one of its own.
pub const MERELS_CAUSE_BLOCKED: merels_removal_cause = 5;

/// What a position holds. The arrays are indexed by side.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_position_info {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Its board.
    pub board: merels_board,
    /// A hash of what the repetition rule compares, the same on every platform.
    pub key: u64,
    /// Whose turn it is.
    pub side_to_move: merels_side,
    /// The pieces on the board.
    pub pieces: [merels_point_set; 2],
    /// The pieces that stand in a mill.
    pub in_mill: [merels_point_set; 2],
    /// The pieces in hand.
    pub hands: [u32; 2],
    /// Each side's phase.
    pub phases: [merels_phase; 2],
    /// How many turns in a row have neither placed nor captured.
    pub quiet_turns: u32,
    /// How it stands on the board. Repetition and endings off the board take a game.
    pub outcome: merels_outcome,
    /// The marked points, where nothing may go until placing ends.
    pub marks: merels_point_set,
    /// Why the legal moves are removals, or MERELS_CAUSE_NONE.
    pub removal_due: merels_removal_cause,
    /// The pieces that they take, which can be the mover's own.
    pub removable: merels_point_set,
    /// Whether the one legal move is a pass.
    pub must_pass: u32,
}

/// The first position that the arguments `rules` and `position` describe.
pub(crate) fn start(rules: &str, position: Option<&str>) -> Result<Position> {
    let rules = rules.parse()?;
    let Some(text) = position else { return Ok(Position::new(rules)) };
    Ok(merels_api::read_position(rules, text)?)
}

#[inline]
pub(crate) fn set_moves(buffer: Buffer<merels_move>, moves: LegalMoves) -> Result<()> {
    let moves = moves.map(|mv| merels_move::of(Some(mv)));
    if buffer.capacity >= MERELS_MAX_MOVES as usize {
        buffer.set_fitting(moves)
    } else {
        buffer.set_list(moves)
    }
}

/// A position from its text or Sanmill's FEN, or with NULL the empty board.
/// The caller owns *out, and frees it with merels_position_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_new(
    rules: *const c_char,
    position: *const c_char,
    out: *mut *mut merels_position,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_position(start(text!(rules), optional_text!(position))?)))
}

/// The empty board, with either side to move.
/// The caller owns *out, and frees it with merels_position_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_with_first(
    rules: *const c_char,
    first: merels_side,
    out: *mut *mut merels_position,
) -> merels_status {
    guard(|| {
        out!(out).set_handle(merels_position(Position::with_first(
            text!(rules).parse()?,
            to_side(first)?,
        )))
    })
}

/// Reads what merels_position_to_bytes wrote under these rules.
/// The caller owns *out, and frees it with merels_position_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_from_bytes(
    rules: *const c_char,
    bytes: *const u8,
    length: usize,
    out: *mut *mut merels_position,
) -> merels_status {
    guard(|| {
        let bytes = checked(bytes, "bytes")?;
        // Far more than any position has, so that a wild length is refused without being trusted.
        let length = length.min(1024);
        // SAFETY: it is not NULL, so by the contract at least `length` bytes can be read.
        let bytes = unsafe { std::slice::from_raw_parts(bytes.as_ptr(), length) };
        out!(out).set_handle(merels_position(Position::from_bytes(text!(rules).parse()?, bytes)?))
    })
}

/// A copy. The caller owns *out, and frees it with merels_position_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_copy(
    position: *const merels_position,
    out: *mut *mut merels_position,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_position(shared!(position).0)))
}

/// Frees a position. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_free(position: *mut merels_position) {
    free!(position);
}

/// Writes its text into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_text(
    position: *const merels_position,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(position).0))
}

/// Writes the text of its rules into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_rules(
    position: *const merels_position,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(position).0.rules()))
}

/// Writes an SVG image of it into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_to_svg(
    position: *const merels_position,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(position).0.to_svg()))
}

/// Writes its compact, versioned form into the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_to_bytes(
    position: *const merels_position,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        buffer!(bytes, capacity, count).set_list(shared!(position).0.to_bytes().iter().copied())
    })
}

/// Fills the caller's struct with what it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_describe(
    position: *const merels_position,
    out: *mut merels_position_info,
) -> merels_status {
    guard(|| {
        let position = &shared!(position).0;
        sized_out!(out).set(|size| merels_position_info {
            size,
            board: position.board() as merels_board,
            key: position.key(),
            side_to_move: position.side_to_move() as merels_side,
            pieces: Side::BOTH.map(|side| position.pieces(side).bits()),
            in_mill: Side::BOTH.map(|side| position.in_mill(side).bits()),
            hands: Side::BOTH.map(|side| position.hand(side).into()),
            phases: Side::BOTH.map(|side| position.phase(side) as merels_phase),
            quiet_turns: position.quiet_turns().into(),
            outcome: merels_outcome::of(position.outcome()),
            marks: position.marks().bits(),
            removal_due: position
                .removal_due()
                .map_or(MERELS_CAUSE_NONE, |cause| cause as merels_removal_cause + 1),
            removable: position.removable().bits(),
            must_pass: position.must_pass().into(),
        })
    })
}

/// Writes its legal moves into the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_legal_moves(
    position: *const merels_position,
    moves: *mut merels_move,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| set_moves(buffer!(moves, capacity, count), shared!(position).0.legal_moves()))
}

/// Where the mover's piece on a point may go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_destinations(
    position: *const merels_position,
    from: merels_point,
    out: *mut merels_point_set,
) -> merels_status {
    guard(|| out!(out).set(shared!(position).0.destinations(to_point(from)?).bits()))
}

/// Plays a move in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_position_play(
    position: *mut merels_position,
    r#move: merels_move,
) -> merels_status {
    guard(|| Ok(exclusive!(position).0.play(r#move.to_move()?)?))
}
