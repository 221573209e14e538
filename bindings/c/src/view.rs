//! What to draw.

use merels::{Side, View};

use crate::values::{of_point, of_side};
use crate::{
    merels_board, merels_move, merels_outcome, merels_phase, merels_point, merels_point_set,
    merels_side,
};

/// What the player is being asked for. More may be added.
pub type merels_prompt = i32;

/// A lit point to place on.
pub const MERELS_PROMPT_PLACE: merels_prompt = 0;
/// A ringed piece to pick up.
pub const MERELS_PROMPT_PICK_UP: merels_prompt = 1;
/// Either of those.
pub const MERELS_PROMPT_PLACE_OR_PICK_UP: merels_prompt = 2;
/// A lit point for the held piece.
pub const MERELS_PROMPT_DESTINATION: merels_prompt = 3;
/// A red piece to capture, for a mill.
pub const MERELS_PROMPT_CAPTURE: merels_prompt = 4;
/// Nothing, since the side to move is locked.
pub const MERELS_PROMPT_WAIT: merels_prompt = 5;
/// Nothing, since the game is over.
pub const MERELS_PROMPT_GAME_OVER: merels_prompt = 6;
/// A red piece to capture, for arriving between two.
pub const MERELS_PROMPT_INTERVENTION: merels_prompt = 7;
/// A red piece to remove, for the third line of the last move.
pub const MERELS_PROMPT_REMOVE_FOR_THIRD_LINE: merels_prompt = 8;
/// A red piece to remove, now that the mills have been counted.
pub const MERELS_PROMPT_REMOVE_FOR_COUNTED_MILLS: merels_prompt = 9;
/// A red piece of its own to remove, since neither side has a mill.
pub const MERELS_PROMPT_REMOVE_OWN: merels_prompt = 10;
/// A red piece to remove, since the board is full.
pub const MERELS_PROMPT_REMOVE_FROM_FULL_BOARD: merels_prompt = 11;
/// A red piece to remove, since the side to move is blocked.
pub const MERELS_PROMPT_REMOVE_BLOCKER: merels_prompt = 12;
/// Nothing, since both sides can only pass and no limit ends the game. The players can.
pub const MERELS_PROMPT_DEADLOCK: merels_prompt = 13;

/// A piece's identity for the whole game: 0 to 11 for White, and 12 to 23 for Black.
pub type merels_piece = u8;

/// No piece.
pub const MERELS_NO_PIECE: merels_piece = 255;

/// All that a screen shows. The arrays of two are indexed by side.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_view {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// The board to draw.
    pub board: merels_board,
    /// The number, from 1, of the move that is being made.
    pub move_number: u64,
    /// Whose turn it is.
    pub side_to_move: merels_side,
    /// What is being asked for.
    pub prompt: merels_prompt,
    /// The pieces on the board. While a capture is pending, the piece is on its new point.
    pub pieces: [merels_point_set; 2],
    /// The pieces in hand.
    pub hands: [u32; 2],
    /// The pieces that each side no longer has.
    pub lost: [u32; 2],
    /// Each side's phase.
    pub phases: [merels_phase; 2],
    /// Lit: where a piece may be placed, or the held one may go.
    pub targets: merels_point_set,
    /// Ringed: the pieces that can move.
    pub movable: merels_point_set,
    /// Red: the pieces that may be taken, which can be the mover's own.
    pub capturable: merels_point_set,
    /// Gold: the pieces in a mill.
    pub in_mill: merels_point_set,
    /// The side whose offer of a draw stands, or MERELS_NO_SIDE.
    pub draw_offer: merels_side,
    /// How many more quiet turns would draw the game, or -1 if no limit is in force.
    pub turns_until_draw: i32,
    /// Whether the game has ended, and how.
    pub outcome: merels_outcome,
    /// The part of a move that has been made, while a capture is pending.
    pub partial_move: merels_move,
    /// The last whole move.
    pub last_move: merels_move,
    /// Where the held piece stands, or MERELS_NO_POINT.
    pub held: merels_point,
    /// The piece on each point, or MERELS_NO_PIECE.
    pub piece_at: [merels_piece; 31],
    /// The marked points, where nothing may go until placing ends.
    pub marks: merels_point_set,
    /// Zero. It fills the struct to a size that a later field can follow.
    pub reserved: u32,
}

impl merels_view {
    pub(crate) fn of(size: u32, view: &View) -> merels_view {
        let (mut pieces, mut piece_at) = ([0; 2], [MERELS_NO_PIECE; 31]);
        for piece in &view.pieces {
            pieces[piece.side as usize] |= 1 << piece.point.index();
            piece_at[piece.point.index()] = piece.id;
        }
        merels_view {
            size,
            board: view.board as merels_board,
            move_number: view.move_number as u64,
            side_to_move: view.side_to_move as merels_side,
            prompt: view.prompt as merels_prompt,
            pieces,
            hands: Side::BOTH.map(|side| view.hands[side].into()),
            lost: Side::BOTH.map(|side| view.lost[side].into()),
            phases: Side::BOTH.map(|side| view.phases[side] as merels_phase),
            targets: view.targets.bits(),
            movable: view.movable.bits(),
            capturable: view.capturable.bits(),
            in_mill: view.in_mill.bits(),
            draw_offer: of_side(view.draw_offer),
            turns_until_draw: view.turns_until_draw.map_or(-1, i32::from),
            outcome: merels_outcome::of(view.outcome),
            partial_move: merels_move::of(view.partial_move),
            last_move: merels_move::of(view.last_move),
            held: of_point(view.held),
            piece_at,
            marks: view.marks.bits(),
            reserved: 0,
        }
    }
}
