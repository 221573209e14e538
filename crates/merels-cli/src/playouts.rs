//! `merels playouts`

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::Write;

use anyhow::Context;
use merels::lanes::Width;
use merels::{GameResult, Outcome, Playout, Playouts, Position};
use merels_bots::Rng;
use rayon::prelude::*;

use crate::options::Threads;

/// Games in one job. Each job has its own generator, so threads do not change the results.
const BATCH: u64 = 16_384;

/// Play random games, and sum up how they end
#[derive(clap::Args)]
pub struct Args {
    /// How many games to play
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Tally {
    endings: HashMap<Option<Outcome>, u64>,
    turns: u64,
}

impl Tally {
    fn merged(mut self, other: Tally) -> Tally {
        for (ending, games) in other.endings {
            *self.endings.entry(ending).or_default() += games;
        }
        Tally { turns: self.turns + other.turns, ..self }
    }
}

fn play_batch(start: Position, games: u64, mut rng: Rng) -> Tally {
    // A handful of endings are quicker to search than to hash, which shows in short games.
    let (mut endings, mut turns) = (Vec::<(Option<Outcome>, u64)>::new(), 0);
    let count = |_, playout: Playout| {
        turns += u64::from(playout.turns);
        match endings.iter_mut().find(|(ending, _)| *ending == playout.outcome) {
            Some((_, games)) => *games += 1,
            None => endings.push((playout.outcome, 1)),
        }
        Ok::<(), Infallible>(())
    };
    let Ok(()) = Playouts::new().play_many(&[start.into()], games, || rng.next_u32(), count);
    Tally { endings: endings.into_iter().collect(), turns }
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let Args { games, seed, threads } = args;
    Width::chosen().context(Width::VARIABLE)?;
    let tally = threads.run(|| {
        let batches = (0..games.div_ceil(BATCH)).into_par_iter();
        batches
            .map(|batch| {
                play_batch(start, BATCH.min(games - batch * BATCH), Rng::stream(seed, batch))
            })
            .reduce(Tally::default, Tally::merged)
    })?;
    let mut rows: Vec<_> = tally
        .endings
        .iter()
        .map(|(&ending, &count)| {
            (
                GameResult::from(ending).name(),
                ending.map_or("given up", |end| end.reason.name()),
                count,
            )
        })
        .collect();
    rows.sort();
    for (result, reason, count) in rows {
        writeln!(
            out,
            "{result:8} {reason:12} {count:>12} {:6.2}%",
            100.0 * count as f64 / games as f64
        )?;
    }
    Ok(writeln!(out, "Turns in {games} games:\n{}", tally.turns)?)
}
