//! `merels probe`

use std::io::Write;
use std::path::PathBuf;

use merels::{Game, Move};
use merels_solver::{Tables, Verdict};
use serde_json::json;

use crate::options::{Start, game_after};
use crate::screen::title;

/// Give the true value of a position and of each move, under the tables' rules by default
///
/// Values are the mover's. A distance is the turns until the next capture or the end.
#[derive(clap::Args)]
pub struct Args {
    /// The folder that `merels solve` has built
    #[arg(long, value_name = "DIR")]
    tables: PathBuf,
    /// Moves to play before the position is probed, such as "d6 f4 b4"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// The most memory for unpacked blocks, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    cache: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, start: &Start, out: &mut impl Write) -> anyhow::Result<()> {
    let tables = Tables::open(&args.tables)?.with_cache(usize::from(args.cache) << 20);
    let game =
        game_after(start.position_or(tables.rules())?, args.moves.as_deref().unwrap_or_default())?;
    print(&tables, &game, args.json, out)
}

pub fn print(
    tables: &Tables,
    game: &Game,
    as_json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let position = game.position();
    let (verdict, moves) = (tables.probe_game(game)?, tables.probe_game_moves(game)?);
    if as_json {
        let entry = |(mv, it): &(Move, Verdict)| json!({"move": mv, "value": it.value.name(), "distance": it.distance});
        let moves: Vec<_> = moves.iter().map(entry).collect();
        let found =
            json!({"value": verdict.value.name(), "distance": verdict.distance, "moves": moves});
        return Ok(writeln!(out, "{found}")?);
    }
    if let Some(outcome) = game.outcome() {
        writeln!(out, "{outcome} ({})", outcome.result())?;
    }
    writeln!(out, "{} to move: {verdict}", title(position.side_to_move()))?;
    moves
        .iter()
        .try_for_each(|(mv, verdict)| Ok(writeln!(out, "  {:12} {verdict}", mv.to_string())?))
}
