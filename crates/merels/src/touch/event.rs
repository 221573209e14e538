//! What happened, for animation, sound and the network.

use alloc::vec::Vec;

use super::Piece;
use crate::{Error, Lines, Move, Outcome, Phase, Point, PointSet, Side};

/// Something that happened in a [`Session`](crate::Session).
///
/// `piece` is a [`Piece::id`], and `side` is that piece's side where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Event {
    /// A piece went from the hand to `point`.
    Placed { piece: u8, side: Side, point: Point },
    /// The piece on `point` was picked up.
    PickedUp { piece: u8, side: Side, point: Point },
    /// The held piece was put back on `point`.
    PutDown { piece: u8, side: Side, point: Point },
    /// The held piece went `from` one point `to` another.
    Moved { piece: u8, side: Side, from: Point, to: Point },
    /// `side` completed `lines`, whether or not they capture.
    MillClosed { side: Side, lines: Lines },
    /// The piece on `point` was captured or removed.
    Captured { piece: u8, side: Side, point: Point },
    /// `side` finished `mv`, the game's move `number` from 1. These are what
    /// [`Session::play_as`](crate::Session::play_as) takes on a server.
    TurnEnded {
        side: Side,
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        mv: Move,
        number: usize,
    },
    /// `side` is now in `phase`.
    PhaseChanged { side: Side, phase: Phase },
    /// Move `number`, or the part of it that had been made, was taken back. `piece` returns to
    /// where `mv` brought it from, and the pieces that it captured are `restored`.
    Undone {
        piece: u8,
        side: Side,
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        mv: Move,
        number: usize,
        restored: Vec<Piece>,
    },
    /// An offer of a draw by `side` now stands.
    DrawOffered { side: Side },
    /// The offer by `side` was declined, lapsed or was undone, and the game goes on.
    DrawOfferEnded { side: Side },
    /// The game ended.
    GameOver { outcome: Outcome },
    /// The game's ending was taken back.
    Reopened,
    /// A tap or drag on `point` changed nothing. [`Error::code`] names the `reason`, for a host
    /// to translate.
    Ignored {
        point: Point,
        #[cfg_attr(feature = "serde", serde(rename = "code", serialize_with = "code"))]
        #[cfg_attr(feature = "schema", schemars(with = "str"))]
        reason: Error,
    },
    /// A mill took a piece from the hand of `side`.
    CapturedFromHand { piece: u8, side: Side },
    /// That was taken back, with the move that was undone just before.
    ReturnedToHand { piece: u8, side: Side },
    /// `side` could only pass, so the pass was made for it. Its `TurnEnded` follows.
    Passed { side: Side },
    /// Move `number`, a pass or a removal, was taken back. A removed piece is `restored`.
    ForcedTurnUndone {
        side: Side,
        #[cfg_attr(feature = "serde", serde(rename = "move"))]
        mv: Move,
        number: usize,
        restored: Vec<Piece>,
    },
    /// The marked points are now `marks`.
    MarksChanged { marks: PointSet },
}

#[cfg(feature = "serde")]
fn code<S: serde::Serializer>(reason: &Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(reason.code())
}
