//! `merels arena`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use merels::{Position, Side};
use merels_arena::uci::Settings;
use merels_arena::{Arena, Entrant, Played, Score};
use merels_records::{Format, RecordFile};
use serde_json::json;

use crate::files::cannot_save;
use crate::options::Threads;
use crate::{complain, files};

/// A day, in milliseconds.
const LONGEST: u64 = 86_400_000;

/// Play two bots or engines against each other, with each opening played with both colours
#[derive(clap::Args)]
pub struct Args {
    /// The player whose results are reported: random, greedy, level:3, search:ms=100,
    /// search:nodes=50000, mcts:simulations=1000, perfect:DIR, or "uci:COMMAND" for an outside engine
    a: Entrant,
    /// Its opponent
    b: Entrant,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How many random moves begin each game [default: 4 on an empty board, and otherwise 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    opening: Option<u16>,
    /// The same seed gives the same openings, and the same games if no player has a time limit
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Save the games as they end. What the file held is first copied to FILE.1.bak
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print A's results as JSON
    #[arg(long)]
    json: bool,
    /// How long an outside engine thinks about each step, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=LONGEST))]
    engine_ms: u64,
    /// How late an outside engine's answer may be before it forfeits, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=LONGEST))]
    engine_patience: u64,
    /// An option to set in outside engines. It can be given many times
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    engine_option: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let mut arena =
        Arena::new(start).games(args.games).seed(args.seed).threads(args.threads.count());
    if let Some(moves) = args.opening {
        arena = arena.opening(moves);
    }
    let mut settings = Settings::default();
    settings.time = Duration::from_millis(args.engine_ms);
    settings.patience = Duration::from_millis(args.engine_patience);
    settings.options = args.engine_option;
    let names = [&args.a, &args.b].map(Entrant::to_string);
    let names = names.each_ref().map(String::as_str);

    let claim = |path| RecordFile::exclusive(path).with_context(|| cannot_save(path));
    let mut pgn = args.pgn.as_deref().map(claim).transpose()?.zip(args.pgn.as_deref());

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg} ({eta} left)")?;
    let (bar, mut so_far) = (ProgressBar::new(args.games).with_style(style), Score::default());
    bar.tick();
    let arena = arena.stopped_by(crate::interrupt::catch()?);
    let score = arena.play(
        || [args.a.seat(&settings), args.b.seat(&settings)],
        |played: Played| {
            if let Some(report) = played.report_forfeit(names) {
                bar.suspend(|| complain(format_args!("{report}")));
            }
            if let Some((file, path)) = &mut pgn {
                let text = played.record(names).write(Format::Pgn)?;
                // What the file holds stays there until a game has been played.
                let saved = match so_far.games() == 0 {
                    true => file
                        .replace(&text)
                        .map(|copy| bar.suspend(|| files::mention_copy(path, copy))),
                    false => file.add(&text),
                };
                saved.map_err(|why| format!("{}: {why}", cannot_save(path)))?;
            }
            so_far.add(&played);
            bar.set_message(format!("+{} ={} -{}", so_far.wins, so_far.draws, so_far.losses));
            bar.inc(1);
            Ok(())
        },
    );
    bar.finish_and_clear();
    if let Some((file, path)) = &mut pgn {
        file.flush().with_context(|| cannot_save(path))?;
    }
    let score = score.map_err(|error| anyhow!(error))?;
    if args.json { print_json(&score, out) } else { print(&score, names, out) }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn print_json(score: &Score, out: &mut impl Write) -> anyhow::Result<()> {
    let elo = score.elo();
    let summary = json!({
        "wins": score.wins,
        "draws": score.draws,
        "losses": score.losses,
        "distinct": score.distinct(),
        "score": score.share(),
        "score_as_white": score.share_as(Side::White),
        "score_as_black": score.share_as(Side::Black),
        "elo": elo.difference,
        "elo_interval": [elo.low, elo.high],
        "forfeits": score.forfeits,
        "ms_per_move": score.efforts.map(|effort| milliseconds(effort.per_move())),
    });
    Ok(writeln!(out, "{summary}")?)
}

fn print(score: &Score, names: [&str; 2], out: &mut impl Write) -> anyhow::Result<()> {
    let (Score { wins, draws, losses, .. }, [a, b]) = (score, names);
    let percent = 100.0 * score.share();
    writeln!(out, "{a} against {b}: {wins} won, {draws} drawn, {losses} lost ({percent:.1}%)")?;
    writeln!(out, "Elo difference: {}", score.elo())?;
    let share = |side| score.share_as(side).map_or("-".into(), |it| format!("{:.1}%", 100.0 * it));
    let ([white, black], distinct) = (Side::BOTH.map(share), score.distinct());
    writeln!(out, "As White {white}, as Black {black}; distinct games: {distinct}")?;
    for ((name, effort), forfeits) in names.iter().zip(score.efforts).zip(score.forfeits) {
        let [mean, longest] = [effort.per_move(), effort.longest].map(milliseconds);
        let forfeits = if forfeits > 0 { format!("; forfeited {forfeits}") } else { String::new() };
        writeln!(out, "{name}: {mean:.1} ms a move, {longest:.1} at most{forfeits}")?;
    }
    Ok(())
}
