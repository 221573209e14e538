//! Tunes the evaluation by self-play, starting from a count of the pieces alone.
//!
//! ```sh
//! cargo run --release -p merels-bots --features tuning --example tune -- standard 8 2000 \
//!     > nine.in && mv nine.in crates/merels-bots/src/evaluate/
//! ```
//!
//! The arguments are the rules, the rounds and the games in each. A round plays with the latest
//! weights, then fits new ones by logistic regression to a blend of each position's search score
//! and its game's result. The same arguments give the same games on any number of threads.

use std::error::Error;

use merels::{Game, Rules};
use merels_bots::tuning::{self, COUNTED, Features, STAGES, WEIGHT_UNIT, Weights};
use merels_bots::{Bot, Evaluation, Random, Rng, SearchOptions};
use rayon::prelude::*;

const NODES: u64 = 6000;
/// A game that is this quiet is going nowhere, and would swamp the others with its positions.
const QUIET_TURNS: u16 = 30;
/// How much of a target is the game's result rather than the search's score.
const RESULT_SHARE: f64 = 0.3;
/// Pulls weights that the games say little about towards zero.
const RIDGE: f64 = 1.0;
/// From log-odds to the evaluation's weights.
const SCALE: f64 = 100.0 * WEIGHT_UNIT as f64;
const COUNT: usize = size_of::<Features>() / 2;

struct Sample {
    stage: usize,
    features: Features,
    freshness: f32,
    target: f64,
}

fn play(rules: Rules, weights: &'static Weights, mut rng: Rng) -> Vec<Sample> {
    let mut analyst = tuning::analyst(SearchOptions::UNLIMITED.nodes(NODES), weights);
    let (mut game, mut seen, opening) = (Game::new(rules), Vec::new(), 2 + rng.below(7) as usize);
    let mut last_chance = 0;
    while !game.is_over() && game.position().quiet_turns() < QUIET_TURNS {
        let hint = analyst.analyse(&game, 1).hints.remove(0);
        // A few random moves show it the bad positions that a search must judge too.
        let by_chance = game.moves().len() < opening || rng.below(25) == 0;
        if !matches!(hint.evaluation, Evaluation::Win(..=3) | Evaluation::Loss(..=2)) {
            seen.push((*game.position(), hint.evaluation.expected_score()));
        }
        let mv = if by_chance { Random.choose(&game, &mut rng) } else { Some(hint.mv) };
        last_chance = if by_chance { seen.len() } else { last_chance };
        game.play(mv.expect("the game goes on")).expect("bots play legal moves");
    }
    let sample = |(index, (position, searched)): (usize, (merels::Position, f64))| {
        // The result says little about what came before a random move.
        let winner = game.outcome().filter(|_| index >= last_chance).map(|end| end.winner);
        let result = match winner {
            Some(Some(side)) => f64::from(side == position.side_to_move()),
            Some(None) => 0.5,
            None if index >= last_chance => 0.25 + searched / 2.0,
            None => searched,
        };
        let (features, freshness) = tuning::features(&position);
        let target = RESULT_SHARE * result + (1.0 - RESULT_SHARE) * searched;
        Sample { stage: tuning::stage(&position), features, freshness, target }
    };
    seen.into_iter().enumerate().map(sample).collect()
}

/// Newton's method on one stage's samples.
fn fit(samples: &[&Sample]) -> Features {
    let mut weights = [0.0; COUNT];
    for _ in 0..8 {
        // The Hessian, with the gradient as its last column.
        let mut system = [[0.0; COUNT + 1]; COUNT];
        for sample in samples {
            let x = sample.features.map(|count| f64::from(count) * f64::from(sample.freshness));
            let log_odds: f64 = x.iter().zip(&weights).map(|(x, weight)| x * weight).sum();
            let predicted = 1.0 / (1.0 + libm::exp(-log_odds));
            for (row, &own) in system.iter_mut().zip(&x).filter(|(_, own)| **own != 0.0) {
                let curvature = own * predicted * (1.0 - predicted);
                row.iter_mut().zip(&x).for_each(|(cell, other)| *cell += curvature * other);
                row[COUNT] += own * (sample.target - predicted);
            }
        }
        for (index, row) in system.iter_mut().enumerate() {
            row[index] += RIDGE;
            row[COUNT] -= RIDGE * weights[index];
        }
        weights.iter_mut().zip(solve(system)).for_each(|(weight, step)| *weight += step);
    }
    weights.map(|weight| (weight * SCALE).round() as i16)
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut system: [[f64; COUNT + 1]; COUNT]) -> [f64; COUNT] {
    for index in 0..COUNT {
        let pivot = system[index].map(|cell| cell / system[index][index]);
        for row in &mut system {
            let factor = row[index];
            row.iter_mut().zip(pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        system[index] = pivot;
    }
    system.map(|row| row[COUNT])
}

fn print(weights: &Weights) {
    let row = |weights: &[i16]| weights.iter().map(|w| format!("{w:5},")).collect::<String>();
    println!("[");
    for (name, weights) in STAGES.iter().zip(weights) {
        let rows: Vec<_> = weights.chunks(COUNTED.len()).map(row).collect();
        println!("    // {name}\n    [{}],", rows.join("\n     "));
    }
    println!("]");
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, rounds, games] = &arguments[..] else { Err("usage: tune RULES ROUNDS GAMES")? };
    let (rules, rounds, games): (Rules, u64, u64) =
        (rules.parse()?, rounds.parse()?, games.parse()?);

    let mut material = [0; COUNT];
    (material[0], material[COUNTED.len()]) = (SCALE as i16, -SCALE as i16);
    let (mut weights, mut history): (&'static Weights, Vec<Vec<Sample>>) =
        (Box::leak(Box::new([material; _])), Vec::new());
    for round in 0..rounds {
        let play = |game| play(rules, weights, Rng::stream(round, game));
        history.push((0..games).into_par_iter().flat_map_iter(play).collect());
        // The first rounds' play is poor, so only the later half of all rounds is learnt from.
        let samples = || history[history.len() / 2..].iter().flatten();
        let of_stage = |stage| samples().filter(|sample| sample.stage == stage).collect::<Vec<_>>();
        let fitted: Vec<_> = (0..STAGES.len()).into_par_iter().map(|s| fit(&of_stage(s))).collect();
        weights = Box::leak(Box::new(std::array::from_fn(|stage| fitted[stage])));
        eprintln!("round {} of {rounds}: fitted to {} positions", round + 1, samples().count());
    }
    print(weights);
    Ok(())
}
