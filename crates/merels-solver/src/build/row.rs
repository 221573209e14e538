//! The work on one row, in which all predecessors of its positions lie.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use merels::Rules;

use super::unmoves::{Edges, Unmoves, capture_choices};
use crate::bits::{Bits, ones};
use crate::index::{Layout, PER_WORD, Row};
use crate::memory::Zeroed;
use crate::sector::FEWEST;
use crate::value::{LOST, LOW_BITS, Value, WON};

/// How many marks are fetched into the cache before the first is written.
const BATCH: usize = 64;

/// Two bits for each position of a sector: whether it has just been found won or lost.
pub type Frontier<'a> = &'a [AtomicU64];

/// What all rows of a sector share. A row's set is the mover's in that sector, and the waiter's
/// in the positions a turn earlier, whose unrefuted moves the row counts.
pub struct Plan {
    pub rules: Rules,
    pub layout: Layout,
    /// The sector of the positions a turn earlier.
    pub earlier: Layout,
    pub edges: Edges,
    pub columns: Vec<u32>,
}

/// A solved sector that captures lead to, with its packed values.
pub type Smaller = (Layout, Zeroed);

/// Packed sets, with room to write one more before it is known to count.
struct Found {
    sets: Vec<u32>,
    length: usize,
}

impl Found {
    #[inline(always)]
    fn push_if(&mut self, packed: u32, counts: bool) {
        self.sets[self.length] = packed;
        self.length += usize::from(counts);
    }
}

/// A thread's buffers.
pub struct Worker<'a> {
    plan: &'a Plan,
    won: Found,
    lost: Found,
    /// Bits of the frontier that are to be set.
    marks: Vec<usize>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan) -> Worker<'a> {
        let found = || Found { sets: vec![0; plan.columns.len() + 1], length: 0 };
        Worker { plan, won: found(), lost: found(), marks: Vec::new() }
    }

    #[inline(always)]
    fn unmoves(&self, bits: impl Bits, row: Row) -> Unmoves<'a> {
        let Plan { rules, edges, layout, .. } = self.plan;
        Unmoves::new(bits, *rules, edges, row.set, layout.sector.opponent)
    }

    /// Notes that each move of `arrivals` wins. A position that is decided has a count of zero.
    #[inline(always)]
    fn win(
        &mut self,
        bits: impl Bits,
        by: &Unmoves,
        pieces: u32,
        arrivals: u32,
        counts: &mut [u8],
    ) {
        let (sets, won) = (self.plan.layout.opponents, &mut self.won);
        by.origins(
            bits,
            pieces,
            arrivals,
            #[inline(always)]
            |packed| {
                won.push_if(packed, std::mem::take(&mut counts[sets.rank(packed)]) != 0);
            },
        );
    }

    /// Notes that each move of `arrivals` loses.
    #[inline(always)]
    fn refute(
        &mut self,
        bits: impl Bits,
        by: &Unmoves,
        pieces: u32,
        arrivals: u32,
        counts: &mut [u8],
    ) {
        let (sets, lost) = (self.plan.layout.opponents, &mut self.lost);
        by.origins(
            bits,
            pieces,
            arrivals,
            #[inline(always)]
            |packed| {
                let count = &mut counts[sets.rank(packed)];
                lost.push_if(packed, *count == 1);
                *count = count.saturating_sub(1);
            },
        );
    }

    /// Moves what has been decided to the frontier of its own sector, and says if there was any.
    #[inline(always)]
    fn publish(&mut self, bits: impl Bits, waiter: Row, frontier: Frontier) -> bool {
        let layout = &self.plan.earlier;
        let (images, free) = (layout.index.images(waiter.set), layout.index.points ^ waiter.set);
        self.marks.clear();
        for (found, code) in [(&mut self.won, WON), (&mut self.lost, LOST)] {
            for &packed in &found.sets[..std::mem::take(&mut found.length)] {
                let (start, row, symmetry) = layout.row_of(bits, bits.spread(packed, free));
                let first_bit = 2 * start + usize::from(code - 1);
                self.marks.push(first_bit + 2 * layout.column_of(bits, row, images[symmetry]));
                if row.stabiliser != 0 {
                    let duplicates = layout.index.images(images[symmetry]);
                    for other in ones(row.stabiliser.into()) {
                        self.marks
                            .push(first_bit + 2 * layout.column_of(bits, row, duplicates[other]));
                    }
                }
            }
        }
        for batch in self.marks.chunks(BATCH) {
            // Plain loads miss the cache side by side, where locked writes would queue.
            let touched = batch.iter().fold(0, |all, bit| all ^ frontier[bit / 64].load(Relaxed));
            std::hint::black_box(touched);
            for bit in batch {
                frontier[bit / 64].fetch_or(1 << (bit % 64), Relaxed);
            }
        }
        !self.marks.is_empty()
    }
}

/// Counts the moves of a row's positions and resolves their captures. Those that are blocked go to
/// the first frontier, at distance 0, and those that captures decide go to the second.
#[macro_rules_attribute::apply(merels::multiversioned)]
pub fn prepare(
    worker: &mut Worker,
    row: Row,
    counts: &mut [u8],
    smaller: &[Smaller],
    frontiers: [Frontier; 2],
) {
    let (bits, plan) = (best_bits!(), worker.plan);
    let unmoves = worker.unmoves(bits, row);
    for (count, &packed) in counts.iter_mut().zip(&plan.columns) {
        let pieces = bits.spread(packed, unmoves.free);
        *count = unmoves.shifts(pieces);
        if *count == 0 {
            let position = crate::sector::arrange(plan.rules, pieces, row.set);
            worker.lost.push_if(packed, Value::of_ended(&position) == Some(Value::Loss));
        }
    }
    worker.publish(bits, row, frontiers[0]);

    // For each choice of captures, the row that it leads to. There is none if it ends the game.
    let remains = capture_choices(plan.rules, row.set).map(|choices| {
        let after = |taken: &u32| {
            let is_playing = (row.set ^ taken).count_ones() >= FEWEST.into();
            let (layout, values) = is_playing.then(|| &smaller[taken.count_ones() as usize - 1])?;
            Some((layout, values.bytes(), layout.row_of(bits, row.set ^ taken)))
        };
        choices.iter().map(after).collect::<Option<Vec<_>>>()
    });
    for &packed in &plan.columns {
        let pieces = bits.spread(packed, unmoves.free);
        for (arrivals, remains) in unmoves.by_captures_earned(pieces).into_iter().zip(&remains) {
            if arrivals == 0 {
                continue;
            }
            let images = plan.layout.index.images(pieces);
            let mut victims = if remains.is_some() { Value::Win } else { Value::Loss };
            for &(layout, values, (start, row, symmetry)) in remains.iter().flatten() {
                let entry = start + layout.column_of(bits, row, images[symmetry]);
                victims = victims.min(Value::unpack(values, entry));
                if victims == Value::Loss {
                    break;
                }
            }
            match victims {
                Value::Loss => worker.win(bits, &unmoves, pieces, arrivals, counts),
                Value::Win => worker.refute(bits, &unmoves, pieces, arrivals, counts),
                Value::Draw => {}
            }
        }
    }
    worker.publish(bits, row, frontiers[1]);
}

/// A row's part of each array.
pub struct Cells<'a> {
    pub frontier: &'a mut [u64],
    pub counts: &'a mut [u8],
    /// Each position's distance, times four, plus the bits of its value.
    pub results: &'a mut [u16],
}

/// Takes a row's frontier into its results, and decides what can be decided a turn earlier. Says
/// whether that was anything.
#[macro_rules_attribute::apply(merels::multiversioned)]
pub fn advance(worker: &mut Worker, row: Row, cells: Cells, distance: u16, next: Frontier) -> bool {
    if cells.frontier.iter().fold(0, |any, word| any | word) == 0 {
        return false;
    }
    let (bits, plan) = (best_bits!(), worker.plan);
    let unmoves = worker.unmoves(bits, row);
    for (first, word) in (0..).step_by(PER_WORD).zip(cells.frontier).filter(|(_, word)| **word != 0)
    {
        let word = std::mem::take(word);
        for code in [WON, LOST] {
            for bit in ones(word >> (code - 1) & LOW_BITS) {
                cells.results[first + bit / 2] = distance << 2 | u16::from(code);
                let pieces = bits.spread(plan.columns[first + bit / 2], unmoves.free);
                let arrivals = pieces ^ unmoves.capturers(pieces);
                match code {
                    WON => worker.refute(bits, &unmoves, pieces, arrivals, cells.counts),
                    _ => worker.win(bits, &unmoves, pieces, arrivals, cells.counts),
                }
            }
        }
    }
    worker.publish(bits, row, next)
}
