//! What happened in a session.

use std::ffi::c_char;

use merels::{Event, Move, Piece, Point, Side};

use crate::ffi::field;
use crate::{
    MERELS_NO_PIECE, MERELS_NO_POINT, MERELS_NO_SIDE, merels_move, merels_outcome, merels_phase,
    merels_piece, merels_point, merels_point_set, merels_side,
};

/// What an event is, and so which of its fields it uses. Pass over a kind that you do not know.
pub type merels_event_kind = i32;

/// Something that this header has no name for.
pub const MERELS_EVENT_OTHER: merels_event_kind = 0;
/// A piece went from the hand to a point: piece, side, point.
pub const MERELS_EVENT_PLACED: merels_event_kind = 1;
/// A piece was picked up: piece, side, point.
pub const MERELS_EVENT_PICKED_UP: merels_event_kind = 2;
/// The held piece was put back: piece, side, point.
pub const MERELS_EVENT_PUT_DOWN: merels_event_kind = 3;
/// A piece moved: piece, side, from, point.
pub const MERELS_EVENT_MOVED: merels_event_kind = 4;
/// Lines were completed, whether or not they capture: side, lines.
pub const MERELS_EVENT_MILL_CLOSED: merels_event_kind = 5;
/// A piece was captured or removed: piece, side, point.
pub const MERELS_EVENT_CAPTURED: merels_event_kind = 6;
/// A move is whole, and ready to send: side, whole_move, number.
pub const MERELS_EVENT_TURN_ENDED: merels_event_kind = 7;
/// A side is in a new phase: side, phase.
pub const MERELS_EVENT_PHASE_CHANGED: merels_event_kind = 8;
/// A move, or half of one, was taken back: piece, side, whole_move, number, restored.
pub const MERELS_EVENT_UNDONE: merels_event_kind = 9;
/// An offer of a draw now stands: side.
pub const MERELS_EVENT_DRAW_OFFERED: merels_event_kind = 10;
/// An offer was declined, lapsed or was undone: side.
pub const MERELS_EVENT_DRAW_OFFER_ENDED: merels_event_kind = 11;
/// The game ended: outcome.
pub const MERELS_EVENT_GAME_OVER: merels_event_kind = 12;
/// The game's ending was taken back.
pub const MERELS_EVENT_REOPENED: merels_event_kind = 13;
/// A tap or drag changed nothing: point, code, message.
pub const MERELS_EVENT_IGNORED: merels_event_kind = 14;
/// A mill took a piece from its side's hand: piece, side.
pub const MERELS_EVENT_CAPTURED_FROM_HAND: merels_event_kind = 15;
/// That was taken back, with the move that was undone just before: piece, side.
pub const MERELS_EVENT_RETURNED_TO_HAND: merels_event_kind = 16;
/// A side could only pass, so the pass was made for it, and its turn's end follows: side.
pub const MERELS_EVENT_PASSED: merels_event_kind = 17;
/// A pass or a removal was taken back: side, whole_move, number, restored.
pub const MERELS_EVENT_FORCED_TURN_UNDONE: merels_event_kind = 18;
/// The marked points have changed: marks.
pub const MERELS_EVENT_MARKS_CHANGED: merels_event_kind = 19;

/// Something that happened, for animation, sound and the network.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_event {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// What it is.
    pub kind: merels_event_kind,
    /// The number of the move, from 1.
    pub number: u64,
    /// The side of the piece, or the side that acted.
    pub side: merels_side,
    /// The side's new phase.
    pub phase: merels_phase,
    /// The lines that closed, and then zeros.
    pub lines: [merels_point_set; 4],
    /// How the game ended.
    pub outcome: merels_outcome,
    /// The move that ended or was undone.
    pub whole_move: merels_move,
    /// Which piece.
    pub piece: merels_piece,
    /// Where a moved piece came from.
    pub from: merels_point,
    /// Where the piece is, or where the tap was.
    pub point: merels_point,
    /// The pieces that come back to the move's capture and second_capture.
    pub restored: [merels_piece; 2],
    /// The stable name of why a tap was ignored, for translating.
    pub code: [c_char; 39],
    /// The same in English.
    pub message: [c_char; 128],
    /// All the points that are now marked.
    pub marks: merels_point_set,
    /// Zero. It fills the struct to a size that a later field can follow.
    pub reserved: u32,
}

impl merels_event {
    pub(crate) fn of(size: u32, event: &Event) -> merels_event {
        let blank = merels_event {
            size,
            kind: MERELS_EVENT_OTHER,
            number: 0,
            side: MERELS_NO_SIDE,
            phase: 0,
            lines: [0; 4],
            outcome: merels_outcome::of(None),
            whole_move: merels_move::of(None),
            piece: MERELS_NO_PIECE,
            from: MERELS_NO_POINT,
            point: MERELS_NO_POINT,
            restored: [MERELS_NO_PIECE; 2],
            code: field(""),
            message: field(""),
            marks: 0,
            reserved: 0,
        };
        let by = |kind, side: Side| merels_event { kind, side: side as merels_side, ..blank };
        let on = |kind, piece, side, point: Point| merels_event {
            piece,
            point: point as merels_point,
            ..by(kind, side)
        };
        let turn = |kind, side, mv: Move, number: usize| merels_event {
            whole_move: merels_move::of(Some(mv)),
            number: number as u64,
            ..by(kind, side)
        };
        let undone = |kind, side, mv, number, restored: &[Piece]| merels_event {
            restored: [0, 1].map(|index| restored.get(index).map_or(MERELS_NO_PIECE, |it| it.id)),
            ..turn(kind, side, mv, number)
        };
        match *event {
            Event::Placed { piece, side, point } => on(MERELS_EVENT_PLACED, piece, side, point),
            Event::PickedUp { piece, side, point } => {
                on(MERELS_EVENT_PICKED_UP, piece, side, point)
            }
            Event::PutDown { piece, side, point } => on(MERELS_EVENT_PUT_DOWN, piece, side, point),
            Event::Captured { piece, side, point } => on(MERELS_EVENT_CAPTURED, piece, side, point),
            Event::Moved { piece, side, from, to } => merels_event {
                from: from as merels_point,
                ..on(MERELS_EVENT_MOVED, piece, side, to)
            },
            Event::MillClosed { side, mut lines } => merels_event {
                lines: [(); 4].map(|()| lines.next().map_or(0, |line| line.to_set().bits())),
                ..by(MERELS_EVENT_MILL_CLOSED, side)
            },
            Event::TurnEnded { side, mv, number } => {
                turn(MERELS_EVENT_TURN_ENDED, side, mv, number)
            }
            Event::PhaseChanged { side, phase } => merels_event {
                phase: phase as merels_phase,
                ..by(MERELS_EVENT_PHASE_CHANGED, side)
            },
            Event::Undone { piece, side, mv, number, ref restored } => {
                merels_event { piece, ..undone(MERELS_EVENT_UNDONE, side, mv, number, restored) }
            }
            Event::DrawOffered { side } => by(MERELS_EVENT_DRAW_OFFERED, side),
            Event::DrawOfferEnded { side } => by(MERELS_EVENT_DRAW_OFFER_ENDED, side),
            Event::GameOver { outcome } => merels_event {
                kind: MERELS_EVENT_GAME_OVER,
                outcome: merels_outcome::of(Some(outcome)),
                ..blank
            },
            Event::Reopened => merels_event { kind: MERELS_EVENT_REOPENED, ..blank },
            Event::Ignored { point, ref reason } => merels_event {
                kind: MERELS_EVENT_IGNORED,
                point: point as merels_point,
                code: field(reason.code()),
                message: field(&reason.to_string()),
                ..blank
            },
            Event::CapturedFromHand { piece, side } => {
                merels_event { piece, ..by(MERELS_EVENT_CAPTURED_FROM_HAND, side) }
            }
            Event::ReturnedToHand { piece, side } => {
                merels_event { piece, ..by(MERELS_EVENT_RETURNED_TO_HAND, side) }
            }
            Event::Passed { side } => by(MERELS_EVENT_PASSED, side),
            Event::ForcedTurnUndone { side, mv, number, ref restored } => {
                undone(MERELS_EVENT_FORCED_TURN_UNDONE, side, mv, number, restored)
            }
            Event::MarksChanged { marks } => {
                merels_event { kind: MERELS_EVENT_MARKS_CHANGED, marks: marks.bits(), ..blank }
            }
            _ => blank,
        }
    }
}
