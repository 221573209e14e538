//! `merels puzzles`

use std::io::Write;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use merels::{Position, Stored};
use merels_coach::{Puzzle, PuzzleMaker, PuzzleOptions, Theme, Think};

use crate::options::fresh_seed;
use crate::screen::{spaced, title};

/// Make puzzles, in each of which exactly one first move wins in time
#[derive(clap::Args)]
pub struct Args {
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = PuzzleOptions::USUAL_COUNT)]
    count: usize,
    /// The same seed gives the same puzzles, so a date such as 20270101 gives a daily one [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only those that take this many turns of both sides: 3, 5, 7, 9 or 11
    #[arg(long, value_name = "N")]
    turns: Option<u8>,
    /// Only those with this theme
    #[arg(long, value_name = "NAME", value_parser = themes())]
    theme: Option<Theme>,
    /// Only those that this level, from 1 to 10, is the lowest to solve
    #[arg(long, value_name = "N")]
    difficulty: Option<u8>,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

fn themes() -> impl TypedValueParser<Value = Theme> {
    let described = |theme: &Theme| PossibleValue::new(theme.name()).help(theme.english());
    PossibleValuesParser::new(Theme::ALL.iter().map(described))
        .try_map(|name| name.parse::<Theme>())
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let is_from_empty_board = start == Position::new(start.rules());
    anyhow::ensure!(
        is_from_empty_board,
        "puzzles come from whole games, so --position does not apply"
    );
    let mut options = PuzzleOptions::new(args.count, args.seed.unwrap_or_else(fresh_seed));
    (options.rules, options.turns) = (start.rules(), args.turns);
    (options.theme, options.difficulty) = (args.theme, args.difficulty);
    let (mut maker, mut printed, mut is_done) = (PuzzleMaker::new(options)?, 0, false);
    if !args.json {
        writeln!(out, "Rules: {}. Seed: {}.", options.rules, options.seed)?;
    }
    while !is_done {
        is_done = maker.think(Duration::from_millis(1));
        for puzzle in &maker.puzzles()?[printed..] {
            printed += 1;
            match args.json {
                true => writeln!(out, "{}", puzzle.to_json()?)?,
                false => print(puzzle, printed, out)?,
            }
            out.flush()?;
        }
    }
    Ok(())
}

fn print(puzzle: &Puzzle, number: usize, out: &mut impl Write) -> anyhow::Result<()> {
    let Puzzle { turns, difficulty, .. } = puzzle;
    let position = Position::parse(puzzle.rules, &puzzle.position)?;
    let solver = title(position.side_to_move());
    let themes: Vec<_> = puzzle.themes.iter().map(|theme| theme.name()).collect();
    writeln!(
        out,
        "\n{number}. {solver} moves, and wins within {turns} turns of both sides. Difficulty {difficulty}."
    )?;
    writeln!(out, "{}\n\nPosition: {position}", position.diagram())?;
    Ok(writeln!(out, "Themes: {}\nSolution: {}", themes.join(", "), spaced(&puzzle.solution))?)
}
