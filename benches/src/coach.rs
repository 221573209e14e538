//! Times the coach, and checks its puzzles and its slips. `scripts/bench coach` builds and runs it.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::time::{Duration, Instant};

use merels::{Game, Position, Side};
use merels_bots::{Bot, BotName, Level, Rng};
use merels_coach::{GameReview, Puzzle, PuzzleMaker, PuzzleOptions, Reviewer, Think};
use merels_solver::Tables;
use rayon::prelude::*;

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// A plain exhaustive search, which shares nothing with the coach's.
fn wins(position: &Position, side: Side, turns: u8) -> bool {
    if position.is_over() || turns == 0 {
        return position.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    }
    let after = position.legal_moves().filter_map(|mv| position.after(mv).ok());
    let mut results = after.map(|next| wins(&next, side, turns - 1));
    if position.side_to_move() == side { results.any(|won| won) } else { results.all(|won| won) }
}

/// Whether only its first move wins in time, none wins sooner, and its solution wins.
fn is_sound(puzzle: &Puzzle, start: &Position) -> bool {
    let (side, turns) = (start.side_to_move(), puzzle.turns);
    let wins_after = |mv| start.after(mv).is_ok_and(|next| wins(&next, side, turns - 1));
    let end = puzzle.solution.iter().try_fold(*start, |position, &mv| position.after(mv));
    start.legal_moves().filter(|&mv| wins_after(mv)).eq([puzzle.solution[0]])
        && !wins(start, side, turns - 1)
        && puzzle.solution.len() == usize::from(turns)
        && end.is_ok_and(|end| wins(&end, side, 0))
}

fn print_times(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let (count, late) = (times.len(), times.iter().filter(|it| it.as_millis() >= 50).count());
    let mean = times.iter().sum::<Duration>() / count as u32;
    let (usual, longest) = (times[count * 99 / 100], times[count - 1]);
    println!(
        "{what}: mean {mean:.1?}, 99 in 100 within {usual:.1?}, longest {longest:.1?}; {late} of {count} over the target of 50 ms."
    );
}

fn puzzles() -> Result {
    let daily = |seed| {
        let began = Instant::now();
        PuzzleMaker::new(PuzzleOptions::new(1, seed))?.run().map(|_| began.elapsed())
    };
    print_times(
        "One puzzle from a seed",
        (0..1000).map(daily).collect::<std::result::Result<_, _>>()?,
    );

    let (mut maker, mut times) = (PuzzleMaker::new(PuzzleOptions::new(10_000, 1))?, Vec::new());
    let mut began = Instant::now();
    while !maker.think(Duration::ZERO) {
        if maker.puzzles()?.len() > times.len() {
            times.push(std::mem::replace(&mut began, Instant::now()).elapsed());
        }
    }
    print_times("Each of a set", times);

    let (puzzles, mut counts, mut starts) = (maker.puzzles()?, BTreeMap::new(), Vec::new());
    for puzzle in puzzles {
        let kinds =
            [format!("{} turns", puzzle.turns), format!("difficulty {}", puzzle.difficulty)];
        for kind in puzzle.themes.iter().map(ToString::to_string).chain(kinds) {
            *counts.entry(kind).or_insert(0) += 1;
        }
        starts.push(Position::parse(puzzle.rules, &puzzle.position)?);
    }
    let distinct: HashSet<_> = starts.iter().map(|start| start.canonical().0).collect();
    println!("{counts:?}\n{} are distinct under symmetry.", distinct.len());
    let sound = puzzles.par_iter().zip(&starts).filter(|(it, start)| is_sound(it, start)).count();
    println!("{sound} of {} agree with the exhaustive search.", puzzles.len());
    if sound.min(distinct.len()) == puzzles.len() {
        Ok(())
    } else {
        Err("a puzzle is wrong".into())
    }
}

/// Up to `length` moves between two levels from 2 to 7, until `quiet` turns in a row are quiet.
fn game(index: u64, length: usize, quiet: u16) -> Game {
    let (mut game, mut rng) = (Game::default(), Rng::stream(2, index));
    let levels = [0; 2].map(|_| Level::new(2 + rng.below(6) as u8).unwrap_or(Level::MAX));
    let mut bots = levels.map(|level| BotName::Level(level).build());
    while game.moves().len() < length
        && game.position().quiet_turns() < quiet
        && let Some(mv) = bots[game.moves().len() % 2].choose(&game, &mut rng)
    {
        game.play(mv).expect("a bot's move is legal");
    }
    game
}

/// The default, and a million nodes for each move.
const REVIEWS: [(&str, Option<&str>); 2] = [("The default", None), ("search", Some("search"))];

fn reviewed(game: &Game, limits: Option<&str>) -> Result<GameReview> {
    Ok(Reviewer::new(game, limits.map(str::parse).transpose()?.as_ref())?.run())
}

fn review() -> Result {
    let games = (0..).map(|index| game(index, 136, u16::MAX));
    for game in games.filter(|game| game.moves().len() == 136).take(3) {
        for (name, limits) in REVIEWS {
            let began = Instant::now();
            reviewed(&game, limits)?;
            println!("{name} reviews 136 moves in {:.2?} (target 3 s).", began.elapsed());
        }
    }
    Ok(())
}

fn agreement(folder: &str) -> Result {
    let (tables, games) =
        (Tables::open(folder)?, Vec::from_iter((0..60).map(|it| game(it, 140, 30))));
    let changes = |game: &Game| {
        let values = game
            .positions()
            .map(|it| tables.value(it))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        Ok(values.windows(2).map(|pair| -pair[1] != pair[0]).collect())
    };
    let truths = games.par_iter().map(changes).collect::<Result<Vec<Vec<bool>>>>()?;
    for (name, limits) in REVIEWS {
        let reviews =
            games.par_iter().map(|it| reviewed(it, limits)).collect::<Result<Vec<_>>>()?;
        let moves = reviews.iter().flat_map(|review| &review.moves).zip(truths.iter().flatten());
        let count = |slip, truth| {
            moves.clone().filter(|it| (it.0.slip.is_some(), *it.1) == (slip, truth)).count()
        };
        let (both, false_alarms, missed) =
            (count(true, true), count(true, false), count(false, true));
        println!(
            "{name}: of {} moves, {} changed the true result. It marks {both} of those, and {false_alarms} others.",
            moves.clone().count(),
            both + missed
        );
        let points = reviews
            .iter()
            .zip(&truths)
            .filter_map(|(it, truth)| Some(truth[it.turning_point? - 1]));
        let (all, real) = (points.clone().count(), points.filter(|&it| it).count());
        println!("{name}: {real} of its {all} turning points changed the true result.");
    }
    Ok(())
}

fn main() -> Result {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [part] if part == "puzzles" => puzzles(),
        [part] if part == "review" => review(),
        [part, folder] if part == "agreement" => agreement(folder),
        _ => Err("usage: coach puzzles | review | agreement TABLES".into()),
    }
}
