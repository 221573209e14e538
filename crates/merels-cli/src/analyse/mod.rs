//! `merels analyse`

mod judge;

use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use merels::{BySide, Game, Move, Position, Side};
use merels_bots::{Analyst, BotName, Slip};
use merels_records::{Entry, Format, Variation};
use merels_solver::{Error, Tables};
use serde_json::json;

use self::judge::{Judged, Remark, judge};
use crate::files::Input;
use crate::screen::title;

/// Find the best moves of a position, or mark the blunders in the games of some files
///
/// Scores are the mover's: +1.00 expects 73% of the points. A mistake (?) throws away 15 in 100
/// of the expected points, and a blunder (??) 30.
#[derive(clap::Args)]
pub struct Args {
    /// PGN, PlayOK or JSON files, or - for standard input [default: the position is analysed]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Moves to play before the position is analysed, such as "d6 f4 b4"
    #[arg(long, value_name = "MOVES", conflicts_with = "files")]
    moves: Option<String>,
    /// How many of a position's best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "files", value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// How hard to look at each position: search:ms=500, search:depth=12 or the like
    #[arg(long, value_name = "NAME", default_value = "search")]
    bot: BotName,
    /// Judge by these tables where they know: a move is a blunder if it changed the true result
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Print JSON: an object for the position, or a line for each game
    #[arg(long)]
    json: bool,
    /// Print each game as PGN, with the marks, the scores and the better lines
    #[arg(long, requires = "files", conflicts_with = "json")]
    pgn: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let mut analyst = args.bot.analyst()?;
    let tables = args.tables.as_ref().map(Tables::open).transpose()?;
    if args.files.is_empty() {
        let game = crate::options::game_after(start, args.moves.as_deref().unwrap_or_default())?;
        match tables.as_ref().map(|tables| (tables, tables.value(game.position()))) {
            Some((_, Err(why @ Error::NotCovered(_)))) => {
                crate::complain(format_args!("This is a search, since {why}."))
            }
            Some((tables, _)) => return crate::probe::print(tables, &game, args.json, out),
            None => {}
        }
        return analyse_position(&args, &game, &mut analyst, out);
    }
    args.input.for_each_game(&args.files, start, |path, entry| {
        let bar = ProgressBar::new(entry.game.moves().len() as u64);
        let judged = judge(&entry.game, &mut analyst, tables.as_ref(), || bar.inc(1))?;
        bar.finish_and_clear();
        if args.json {
            let moves: Vec<_> = judged.iter().map(Judged::to_json).collect();
            writeln!(out, "{}", json!({"line": entry.line, "moves": moves}))?;
        } else if args.pgn {
            print_record(entry, &judged, out)?;
        } else {
            print_reviews(path, &entry, &judged, tables.is_some(), out)?;
        }
        Ok(out.flush()?)
    })
}

fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn analyse_position(
    args: &Args,
    game: &Game,
    analyst: &mut Analyst,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let analysis = analyst.analyse(game, usize::from(args.lines));
    if args.json {
        return Ok(writeln!(out, "{}", json!(analysis))?);
    }
    if let Some(outcome) = game.outcome() {
        return Ok(writeln!(out, "{outcome} ({})", outcome.result())?);
    }
    let mover = title(game.position().side_to_move());
    writeln!(out, "{mover} to move. Depth {}, {} positions.", analysis.depth, analysis.nodes)?;
    for hint in &analysis.hints {
        writeln!(out, "{:>11}  {}", hint.evaluation, spaced(&hint.line))?;
    }
    Ok(())
}

fn print_reviews(
    path: &Path,
    entry: &Entry,
    judged: &[Judged],
    has_tables: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    writeln!(out, "{}: line {}", path.display(), entry.line)?;
    let mut slips = BySide::<Vec<Slip>>::default();
    let skipped = usize::from(entry.game.start().side_to_move() == Side::Black);
    for (turn, judged) in (skipped..).zip(judged) {
        let (side, dots) = [(Side::White, ".  "), (Side::Black, "...")][turn % 2];
        let played = &judged.review.played;
        let marked = format!("{}{}", played.mv, judged.review.slip.map_or("", Slip::mark));
        write!(out, "{:4}{dots} {marked:13} {:>10}", 1 + turn / 2, played.evaluation)?;
        if has_tables {
            write!(out, "  {}", judged.result().map_or("not covered", |value| value.name()))?;
        }
        if let Some(Remark { slip, line, better, .. }) = judged.remark() {
            slips[side].push(slip);
            write!(out, "  {slip}: {} was better ({better})", line[0])?;
        }
        writeln!(out)?;
    }
    for side in Side::BOTH {
        let count = |kind| slips[side].iter().filter(|&&slip| slip == kind).count();
        let (blunders, mistakes) = (count(Slip::Blunder), count(Slip::Mistake));
        writeln!(out, "{}: blunders {blunders}, mistakes {mistakes}", title(side))?;
    }
    Ok(())
}

fn print_record(mut entry: Entry, judged: &[Judged], out: &mut impl Write) -> anyhow::Result<()> {
    for (node, judged) in entry.record.main_line.moves.iter_mut().zip(judged) {
        let Some(Remark { slip, played, line, better }) = judged.remark() else { continue };
        let mut variation: Variation = line.into_iter().collect();
        variation.moves[0].comments.push(better);
        // A record may have been through this before.
        add_once(&mut node.marks, slip.mark_number());
        add_once(&mut node.comments, format!("{slip}: {played}"));
        add_once(&mut node.variations, variation);
    }
    Ok(out.write_all(entry.record.write(Format::Pgn)?.as_bytes())?)
}

fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
