//! `merels arena`

use std::io::Write;

use merels::Position;
use merels_arena::Score;
use merels_bots::BotName;
use serde_json::json;

/// Play two bots against each other, in pairs of games with colours swapped
#[derive(clap::Args)]
pub struct Args {
    /// The bot whose results are reported: random or greedy
    a: BotName,
    /// Its opponent
    b: BotName,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print A's wins, draws and losses as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let Args { a, b, games, seed, json } = args;
    let score = merels_arena::play_match(&start, &mut *a.build(), &mut *b.build(), games, seed);
    let Score { wins, draws, losses, .. } = score;
    if json {
        writeln!(out, "{}", json!({"wins": wins, "draws": draws, "losses": losses}))?;
    } else {
        let percent = 100.0 * score.share().unwrap_or_default();
        writeln!(out, "{a} against {b}: {wins} won, {draws} drawn, {losses} lost ({percent:.1}%)")?;
    }
    Ok(())
}
