//! Solving the two sectors that quiet moves join, one turn at a time.

use std::sync::atomic::AtomicU64;

use merels::Rules;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::row::{Cells, Plan, Smaller, Worker, advance, prepare};
use super::unmoves::Edges;
use crate::Sector;
use crate::error::Result;
use crate::index::{Layout, PER_WORD};
use crate::memory::Zeroed;
use crate::scope::quiet_turns;

/// The memory for each position: its result, its count and two frontiers.
pub const BYTES_EACH: f64 = 3.5;

struct Half {
    plan: Plan,
    counts: Zeroed,
    results: Zeroed,
}

fn for_each<T>(sectors: &[Sector], make: impl Fn(Sector) -> Result<T>) -> Result<Vec<T>> {
    sectors.iter().copied().map(make).collect()
}

/// The results of `sectors`, which are one with equal sides or two that mirror each other.
/// `smaller` gives what one capture and two lead to, and `tick` is called after each turn.
pub fn solve(
    pool: &ThreadPool,
    rules: Rules,
    sectors: &[Sector],
    smaller: impl Fn(Sector) -> Result<Vec<Smaller>>,
    mut tick: impl FnMut() -> Result<()>,
) -> Result<Vec<Zeroed>> {
    let board = rules.board();
    let mut halves = for_each(sectors, |sector| {
        let (layout, earlier) = (Layout::new(board, sector), Layout::new(board, sector.swapped()));
        let (edges, columns) = (Edges::new(board), layout.column_sets().collect());
        let (counts, results) =
            (Zeroed::new(layout.entries())?, Zeroed::new(2 * layout.entries())?);
        Ok(Half { plan: Plan { rules, layout, earlier, edges, columns }, counts, results })
    })?;
    let frontier = |sector| Zeroed::new(Layout::new(board, sector).entries() / 4);
    let (mut current, mut next) = (for_each(sectors, frontier)?, for_each(sectors, frontier)?);

    // Each half decides positions of the other, hence the reversals.
    let others = current.iter_mut().zip(&mut next).rev();
    for (Half { plan, counts, .. }, (current, next)) in halves.iter_mut().zip(others) {
        let smaller = smaller(plan.layout.sector)?;
        let frontiers = [&*current.view::<AtomicU64>(), &*next.view()];
        let rows = counts.view().par_chunks_mut(plan.layout.stride).zip(&plan.layout.movers.rows);
        pool.install(|| {
            rows.for_each_init(
                || Worker::new(plan),
                |worker, (counts, &row)| prepare(worker, row, counts, &smaller, frontiers),
            )
        });
        tick()?;
    }

    for distance in 0..=quiet_turns(rules).unwrap_or(u16::MAX) {
        assert!(distance < 1 << 14, "a distance has outgrown its bits");
        // The next frontier of the first turn is not empty even if that turn adds nothing.
        let mut goes_on = distance == 0;
        let frontiers = current.iter_mut().zip(next.iter_mut().rev());
        for (Half { plan, counts, results }, (current, next)) in halves.iter_mut().zip(frontiers) {
            let (stride, next) = (plan.layout.stride, &*next.view::<AtomicU64>());
            let rows = (
                &plan.layout.movers.rows,
                current.view().par_chunks_mut(stride / PER_WORD),
                counts.view().par_chunks_mut(stride),
                results.view().par_chunks_mut(stride),
            );
            let advanced = rows.into_par_iter().map_init(
                || Worker::new(plan),
                |worker, (&row, frontier, counts, results)| {
                    advance(worker, row, Cells { frontier, counts, results }, distance, next)
                },
            );
            goes_on |= pool.install(|| advanced.reduce(|| false, |a, b| a | b));
        }
        tick()?;
        if !goes_on {
            break;
        }
        std::mem::swap(&mut current, &mut next);
    }
    Ok(halves.into_iter().map(|half| half.results).collect())
}
