//! `merels perft`

use std::io::Write;

use merels::{Move, Position};
use rayon::prelude::*;

use crate::options::Threads;

/// The first few moves are shared out, which gives each thread many small jobs.
const SHARED_MOVES: u8 = 3;

/// Below this depth a job is too small to be worth sharing.
const SMALLEST_JOB: u8 = 4;

/// Count the sequences of moves of some length
#[derive(clap::Args)]
pub struct Args {
    /// How many moves each sequence has
    #[arg(value_parser = clap::value_parser!(u8).range(0..=64))]
    depth: u8,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let Some(rest) = args.depth.checked_sub(1) else {
        return Ok(writeln!(out, "{}", start.perft(0))?);
    };
    let counts = args.threads.run(|| divide(&start, rest, SHARED_MOVES))?;
    if args.divide {
        for (mv, count) in &counts {
            writeln!(out, "{mv} {count}")?;
        }
    }
    Ok(writeln!(out, "{}", total(&counts))?)
}

/// Each legal move, with the number of sequences of `rest` moves that can follow it.
fn divide(position: &Position, rest: u8, shared_moves: u8) -> Vec<(Move, u64)> {
    let mut moves: Vec<Move> = position.legal_moves().collect();
    moves.sort();
    let count = |next: Position| match shared_moves > 1 && rest > SMALLEST_JOB {
        true => total(&divide(&next, rest - 1, shared_moves - 1)),
        false => next.perft(rest),
    };
    let jobs = moves.into_par_iter().with_max_len(1);
    jobs.map(|mv| (mv, position.after(mv).map_or(0, count))).collect()
}

fn total(counts: &[(Move, u64)]) -> u64 {
    counts.iter().map(|(_, count)| count).sum()
}
