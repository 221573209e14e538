//! Masks with a `bool` for each id.

use std::hint::{black_box, select_unpredictable as select};
use std::sync::OnceLock;

use merels::lanes::{Block, LANES, LaneRules};
use merels::speed::vectorise_inside;
use merels::{Board, Turn};

use super::{Legal, NOWHERE, Write, in_reading_order, needs_no_flight};
use crate::Actions;
use crate::element::expand;

/// The most ids in a band of eight rows. A byte of origins decides one band.
const BAND: usize = 8 * 24;

impl Write for bool {
    #[inline(always)]
    fn write_turn(ids: &Actions, turn: &Turn, mask: &mut [bool]) {
        let (steps, cells) = (turn.step_sets(), ids.cells());
        let row = |from| cells.len() * (1 + ids.place(from));
        mask.fill(false);
        expand((steps.placements | steps.captures).bits(), true, cells, mask);
        for (from, to) in steps.slides() {
            mask[row(from) + ids.place(to)] = true;
        }
        for (from, to) in steps.flights() {
            expand(to.bits(), true, cells, &mut mask[row(from)..]);
        }
    }

    #[inline(always)]
    fn write_lanes<const POINTS: usize>(rules: LaneRules, blocks: &[Block], masks: &mut [bool]) {
        static BANDS: [OnceLock<Bands>; Board::ALL.len()] = [const { OnceLock::new() }; _];
        let (ids, len) = (Actions::of(rules.rules().board()), (1 + POINTS) * POINTS);
        let Bands { targets, origins } =
            *BANDS[ids.board() as usize].get_or_init(|| Bands::new(ids));
        let cells = ids.cell_array::<POINTS>();

        for (block, masks) in blocks.iter().zip(masks.chunks_mut(LANES * len)) {
            let legal = Legal::of(&rules, block);
            // Hidden, or the optimiser takes the work above out of its vectors.
            let (legal, rows) =
                (black_box(&legal), &black_box(in_reading_order(&cells, &legal.origins)));
            for (lane, mask) in (0..LANES).zip(masks.chunks_exact_mut(len)) {
                vectorise_inside();
                let (points, shifts) = mask.split_at_mut(POINTS);
                let set = legal.targets[lane];
                expand(select(legal.origins[lane] & NOWHERE != 0, set, 0), true, &cells, points);

                let ([a, b, c, _], mut columns) = (set.to_le_bytes(), [0; BAND]);
                for (id, column) in columns[..8 * POINTS].iter_mut().enumerate() {
                    let bit = a & targets[0][id] | b & targets[1][id] | c & targets[2][id];
                    *column = select(bit != 0, u8::MAX, 0);
                }
                let origins = &origins[legal.flies[lane] as usize & 1];
                for (band, out) in shifts.chunks_exact_mut(8 * POINTS).enumerate() {
                    let rows = rows[lane].to_le_bytes()[band];
                    for (id, out) in out.iter_mut().enumerate() {
                        *out = rows & origins[band][id] & columns[id] != 0;
                    }
                }
            }
        }
    }
}

/// For each id of a band, the bits that it needs.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bands {
    /// That of its target, in each byte of a set.
    targets: [[u8; BAND]; 3],
    /// That of its row, in each band: for slides, which leave out most ids, and for flights.
    origins: [[[u8; BAND]; 3]; 2],
}

impl Bands {
    fn new(ids: &Actions) -> Bands {
        let mut bands = Bands { targets: [[0; BAND]; 3], origins: [[[0; BAND]; 3]; 2] };
        let points = ids.cells().len();
        for shift in 0..points * points {
            let (band, id) = (shift / (8 * points), shift % (8 * points));
            for (targets, byte) in
                bands.targets.iter_mut().zip(ids.cells()[id % points].to_le_bytes())
            {
                targets[id] = byte;
            }
            let row = 1 << (id / points);
            bands.origins[0][band][id] = row * u8::from(needs_no_flight(ids, points + shift));
            bands.origins[1][band][id] = row;
        }
        bands
    }
}
