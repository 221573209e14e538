//! Telling pieces apart, so that a sprite can follow one.

use core::ops::Range;

use crate::{BySide, Point, Position, Side, Step};

/// The most pieces that a side can have, and so the first of Black's ids.
const IDS_PER_SIDE: u8 = 12;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Piece {
    /// Its identity for the whole game: from 0 for White, and from 12 for Black. Pieces that
    /// were set up come first, in reading order, and the others follow as they are placed.
    pub id: u8,
    /// Whose it is.
    pub side: Side,
    /// Where it stands.
    pub point: Point,
}

/// Which piece stands where. It follows from the moves alone, so it is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identities {
    ids: [Option<u8>; 25],
    next: BySide<u8>,
}

impl Identities {
    pub fn at_start(start: &Position) -> Identities {
        let next = BySide { white: 0, black: IDS_PER_SIDE };
        let mut identities = Identities { ids: [None; 25], next };
        for &point in start.board().reading_order() {
            if let Some(side) = start.piece_at(point) {
                identities.follow(side, Step::Place(point));
            }
        }
        identities
    }

    pub fn at(&self, point: Point) -> Option<Piece> {
        let side_of = |id| if id < IDS_PER_SIDE { Side::White } else { Side::Black };
        self.ids[point.index()].map(|id| Piece { id, side: side_of(id), point })
    }

    /// The id of the piece that is known to stand on `point`.
    pub fn id(&self, point: Point) -> u8 {
        self.ids[point.index()].unwrap_or_default()
    }

    /// Follows a legal step by `side`.
    pub fn follow(&mut self, side: Side, step: Step) {
        match step {
            Step::Place(to) => {
                self.ids[to.index()] = Some(self.next[side]);
                self.next[side] += 1;
            }
            Step::Shift(from, to) => self.ids.swap(from.index(), to.index()),
            Step::Capture(point) => self.ids[point.index()] = None,
            Step::Pass => {}
        }
    }

    /// The ids of the pieces at these places in the hand of `side`. It places from the front, and
    /// loses from the back.
    pub fn in_hand(&self, side: Side, places: Range<u8>) -> Range<u8> {
        self.next[side] + places.start..self.next[side] + places.end
    }
}
