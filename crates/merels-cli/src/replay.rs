//! `merels replay`

use std::io::Write;
use std::path::PathBuf;

use merels::{GameResult, Move, Position, Reason};

use crate::files::Input;

/// Check each game in PGN, PlayOK or JSON files
///
/// --rules and --position apply to games that do not state their own.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each game: moves, position, result, reason and declared
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    moves: &'a [Move],
    position: String,
    result: GameResult,
    reason: Option<Reason>,
    declared: GameResult,
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    args.input.for_each_game(&args.files, start, |path, mut entry| {
        let declared_outcome = entry.game.reopen();
        let (game, declared) = (&entry.game, entry.record.result);
        if args.json {
            let summary = Summary {
                moves: game.moves(),
                position: game.position().to_string(),
                result: game.result(),
                reason: game.outcome().map(|outcome| outcome.reason),
                declared,
            };
            return Ok(writeln!(out, "{}", serde_json::to_string(&summary)?)?);
        }
        write!(out, "{}: line {}: {} moves, ", path.display(), entry.line, game.moves().len())?;
        match game.outcome().or(declared_outcome) {
            Some(outcome) => writeln!(out, "{} ({outcome})", outcome.result())?,
            None if declared == GameResult::Unfinished => writeln!(out, "unfinished")?,
            None => writeln!(out, "{declared} (declared only: the board is undecided)")?,
        }
        Ok(())
    })
}
