//! What to draw.

use alloc::vec::Vec;

use crate::syntax::named_enum;
use crate::{
    Board, BySide, Move, Outcome, Phase, Piece, Point, PointSet, RemovalCause, Session, Side,
};

named_enum! {
    /// What the player is being asked for.
    #[non_exhaustive]
    pub enum Prompt as "prompt" {
        /// A lit point to place on.
        Place = "place",
        /// A ringed piece to pick up.
        PickUp = "pick_up",
        /// Either of those, under `move_while_placing`.
        PlaceOrPickUp = "place_or_pick_up",
        /// A lit point for the held piece.
        Destination = "destination",
        /// A red piece to capture, for a mill.
        Capture = "capture",
        /// Nothing, since the side to move is locked.
        Wait = "wait",
        /// Nothing, since the game is over.
        GameOver = "game_over",
        /// A red piece to capture, for arriving between two.
        Intervention = "intervention",
        /// A red piece to remove, for the third line of the last move.
        RemoveForThirdLine = "remove_for_third_line",
        /// A red piece to remove, now that the mills have been counted.
        RemoveForCountedMills = "remove_for_counted_mills",
        /// A red piece of its own to remove, since neither side has a mill.
        RemoveOwn = "remove_own",
        /// A red piece to remove, since the board is full.
        RemoveFromFullBoard = "remove_from_full_board",
        /// A red piece to remove, since the side to move is blocked.
        RemoveBlocker = "remove_blocker",
        /// Nothing, since both sides can only pass and no limit ends the game. The players can.
        Deadlock = "deadlock",
    }
}

impl From<RemovalCause> for Prompt {
    fn from(cause: RemovalCause) -> Prompt {
        match cause {
            RemovalCause::ThirdLine => Prompt::RemoveForThirdLine,
            RemovalCause::CountedMills => Prompt::RemoveForCountedMills,
            RemovalCause::NoMills => Prompt::RemoveOwn,
            RemovalCause::BoardFull => Prompt::RemoveFromFullBoard,
            RemovalCause::Blocked => Prompt::RemoveBlocker,
        }
    }
}

/// All that a screen shows of a [`Session`], as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// The board to draw.
    pub board: Board,
    /// The pieces on it, by id. While a capture is pending, the piece is on its new point.
    pub pieces: Vec<Piece>,
    /// How many pieces each side has in hand.
    pub hands: BySide<u8>,
    /// How many of its pieces each side no longer has.
    pub lost: BySide<u8>,
    /// Each side's phase, which changes when a turn ends.
    pub phases: BySide<Phase>,
    /// Whose turn it is.
    pub side_to_move: Side,
    /// The number, from 1, of the move that is being made.
    pub move_number: usize,
    /// What is being asked for.
    pub prompt: Prompt,
    /// The lit points: where a piece may be placed, or the held one may go.
    pub targets: PointSet,
    /// The ringed pieces, which can really move. The held piece is one of them.
    pub movable: PointSet,
    /// The pieces ringed in red, one of which must be taken. They can be the mover's own.
    pub capturable: PointSet,
    /// The pieces ringed in gold, which stand in a mill.
    pub in_mill: PointSet,
    /// Where the held piece stands.
    pub held: Option<Point>,
    /// The part of a move that has been made, while a capture is pending.
    pub partial_move: Option<Move>,
    /// The last whole move.
    pub last_move: Option<Move>,
    /// The side whose offer of a draw stands.
    pub draw_offer: Option<Side>,
    /// How many more quiet turns would draw the game, if a limit is in force.
    pub turns_until_draw: Option<u16>,
    /// How the game has ended, if it has.
    pub outcome: Option<Outcome>,
    /// The marked points, where nothing may go until placing ends.
    pub marks: PointSet,
}

impl Session {
    /// What to draw now.
    pub fn view(&self) -> View {
        let (position, turn) = (self.game().position(), self.stepped.turn());
        let shown = turn.state();
        let (side, none) = (position.side_to_move(), PointSet::EMPTY);
        let (prompt, targets, movable, capturable) = match self.held {
            _ if self.game().is_over() => (Prompt::GameOver, none, none, none),
            _ if position.must_pass() => (Prompt::Deadlock, none, none, none),
            _ if self.locked[side] => (Prompt::Wait, none, none, none),
            _ if turn.awaits_capture() => {
                let capture =
                    if turn.is_intervention() { Prompt::Intervention } else { Prompt::Capture };
                (
                    position.removal_due().map_or(capture, Prompt::from),
                    none,
                    none,
                    turn.capturable(),
                )
            }
            Some(held) => {
                (Prompt::Destination, position.destinations(held), position.movable(), none)
            }
            None => match (position.placements(), position.movable()) {
                (PointSet::EMPTY, movable) => (Prompt::PickUp, none, movable, none),
                (targets, PointSet::EMPTY) => (Prompt::Place, targets, none, none),
                (targets, movable) => (Prompt::PlaceOrPickUp, targets, movable, none),
            },
        };
        let mut by_id = [None; Point::ALL.len()];
        for piece in Point::ALL.iter().filter_map(|&point| self.identities.at(point)) {
            by_id[usize::from(piece.id)] = Some(piece);
        }
        View {
            board: position.board(),
            pieces: by_id.into_iter().flatten().collect(),
            hands: BySide::from_fn(|side| shown.player(side).hand),
            lost: BySide::from_fn(|side| position.rules().pieces() - shown.player(side).total),
            phases: BySide::from_fn(|side| position.phase(side)),
            side_to_move: side,
            move_number: self.move_number(),
            prompt,
            targets,
            movable,
            capturable,
            in_mill: position.board().in_mill(shown.us.pieces)
                | position.board().in_mill(shown.them.pieces),
            held: self.held,
            partial_move: turn.partial_move(),
            last_move: self.game().moves().last().copied(),
            draw_offer: self.game().draw_offer(),
            turns_until_draw: position.turns_until_draw(),
            outcome: self.game().outcome(),
            marks: shown.marks,
        }
    }
}
