//! Masks with a bit for each id.

use std::hint::black_box;
use std::sync::OnceLock;

use merels::lanes::{Block, LANES, LaneRules, when};
use merels::speed::vectorise_inside;
use merels::{Board, Step, Turn};

use super::{Legal, NOWHERE, Write, in_reading_order, needs_no_flight};
use crate::Actions;

impl Write for u8 {
    #[inline(always)]
    fn write_turn(ids: &Actions, turn: &Turn, mask: &mut [u8]) {
        mask.fill(0);
        turn.legal_steps().filter(|&step| step != Step::Pass).for_each(|step| {
            let id = ids.id_on_board(step);
            mask[id / 8] |= 1 << (id % 8);
        });
    }

    #[inline(always)]
    fn write_lanes<const POINTS: usize>(rules: LaneRules, blocks: &[Block], masks: &mut [u8]) {
        static PARTS: [OnceLock<[Part; 2]>; Board::ALL.len()] = [const { OnceLock::new() }; _];
        // Two vectors that overlap cover a mask of 75 bytes, or of 34.
        let (ids, len) = (Actions::of(rules.rules().board()), (1 + POINTS) * POINTS / 8);
        let (head_len, tail_at) = (if POINTS == 24 { 64 } else { 32 }, len - 16);
        let parts = || [0, tail_at].map(|first| Part::new(ids, first));
        let [head, tail] = *PARTS[ids.board() as usize].get_or_init(parts);
        let cells = ids.cell_array::<POINTS>();

        for (block, masks) in blocks.iter().zip(masks.chunks_mut(LANES * len)) {
            let mut legal = Legal::of(&rules, block);
            legal.targets = in_reading_order(&cells, &legal.targets);
            // Hidden, or the optimiser takes the work above out of its vectors.
            let legal = black_box(&legal);
            for (lane, mask) in (0..LANES).zip(masks.chunks_exact_mut(len)) {
                let game = [legal.origins[lane], legal.targets[lane], legal.flies[lane]];
                vectorise_inside();
                head.write(game, &mut mask[..head_len]);
                tail.write(game, &mut mask[tail_at..]);
            }
        }
    }
}

/// How to make some words of a mask. Each has the end of one row, and the start of the next.
#[derive(Clone, Copy, Default)]
struct Part {
    /// The origins of those two rows.
    origins: [[u32; 16]; 2],
    /// How far the first lies to the right, and the second to the left.
    shifts: [[u32; 16]; 2],
    needs_no_flight: [u32; 16],
}

impl Part {
    fn new(ids: &Actions, first_byte: usize) -> Part {
        let (mut part, points) = (Part::default(), ids.cells().len());
        let origin = |row: usize| row.checked_sub(1).map_or(NOWHERE, |place| ids.cells()[place]);
        for (word, first) in (8 * first_byte..=ids.count() - 32).step_by(32).take(16).enumerate() {
            let (row, column) = (first / points, first % points);
            (part.origins[0][word], part.shifts[0][word]) = (origin(row), column as u32);
            (part.origins[1][word], part.shifts[1][word]) =
                (origin(row + 1), (points - column) as u32);
            let bits = (0..32).filter(|bit| needs_no_flight(ids, first + bit));
            part.needs_no_flight[word] = bits.fold(0, |word, bit| word | 1 << bit);
        }
        part
    }

    #[inline(always)]
    fn write(&self, [origins, targets, flies]: [u32; 3], out: &mut [u8]) {
        for (word, out) in (0..16).zip(out.as_chunks_mut().0) {
            let has = |row: usize| when(origins & self.origins[row][word] != 0);
            let rows = has(0) & targets.wrapping_shr(self.shifts[0][word])
                | has(1) & targets.wrapping_shl(self.shifts[1][word]);
            *out = (rows & (self.needs_no_flight[word] | flies)).to_le_bytes();
        }
    }
}
