//! Writing which actions are legal, as a `bool` or a bit for each id.
//!
//! A mask has a row of ids for the points, and then one for the shifts from each point.

mod bits;
mod bools;

use merels::Turn;
use merels::lanes::{Block, LANES, LaneRules, Words, when};

use crate::{Actions, Error};

impl Actions {
    /// How many elements a mask has: one for each id, or with `u8` one for every eight.
    #[inline]
    pub fn mask_len<M: MaskElement>(&self) -> usize {
        self.count().div_ceil(M::IDS)
    }

    /// Sets each element of `mask` to whether its id is legal in `turn`.
    ///
    /// # Errors
    /// If `mask` has the wrong length.
    #[inline]
    pub fn write_mask(&self, turn: &Turn, mask: &mut [bool]) -> Result<(), Error> {
        Error::check_length("the mask", self.count(), mask.len())?;
        bool::write_turn(self, turn, mask);
        Ok(())
    }
}

/// What masks are made of: a `bool` for each id, or a `u8` for every eight, the lowest bit first.
pub trait MaskElement: Write + Send {
    /// How many ids one element stands for.
    const IDS: usize;
}

impl MaskElement for bool {
    const IDS: usize = 1;
}

impl MaskElement for u8 {
    const IDS: usize = 8;
}

/// It is not exported, which seals [`MaskElement`].
pub trait Write: Sized {
    /// Writes the mask of `turn`.
    fn write_turn(ids: &Actions, turn: &Turn, mask: &mut [Self]);

    /// Writes the masks of the games in `blocks`, on a board with `POINTS` points.
    fn write_lanes<const POINTS: usize>(rules: LaneRules, blocks: &[Block], masks: &mut [Self]);
}

/// The origin of the first row, whose steps have none on the board.
const NOWHERE: u32 = 1 << 31;

/// A block's legal steps. An id is legal if its row is an origin, its column is a target, and a
/// piece can get from the one to the other.
#[derive(Default)]
struct Legal {
    origins: Words,
    targets: Words,
    /// Ones if a piece can get anywhere, and not only along an edge.
    flies: Words,
}

impl Legal {
    #[inline(always)]
    fn of(rules: &LaneRules, block: &Block) -> Legal {
        let mut legal = Legal::default();
        for lane in 0..LANES {
            let steps = rules.legal_steps(block.get(lane));
            let has_points = !steps.points.is_empty();
            legal.origins[lane] =
                (steps.sliders | steps.flyers).bits() | NOWHERE & when(has_points);
            // Where a side may both place and shift, both go to the empty points.
            legal.targets[lane] = if has_points { steps.points } else { steps.empty }.bits();
            legal.flies[lane] = when(!steps.flyers.is_empty());
        }
        legal
    }
}

/// The points of each set as bits in reading order, which is that of `cells`.
#[inline(always)]
fn in_reading_order<const POINTS: usize>(cells: &[u32; POINTS], sets: &Words) -> Words {
    let mut ordered = [0; LANES];
    for (ordered, set) in ordered.iter_mut().zip(sets) {
        for (place, cell) in cells.iter().enumerate() {
            *ordered |= when(set & cell != 0) & 1 << place;
        }
    }
    ordered
}

/// Whether an id is on the first row, or shifts along an edge.
fn needs_no_flight(ids: &Actions, id: usize) -> bool {
    let (board, points) = (ids.board(), ids.board().reading_order());
    let (row, to) = (id / points.len(), points[id % points.len()]);
    row == 0 || board.neighbours(points[row - 1]).contains(to)
}
