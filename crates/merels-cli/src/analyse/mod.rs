//! `merels analyse`

mod judge;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;
use merels::{BySide, Game, Position, Side};
use merels_bots::{BotName, SearchOptions, Slip};
use merels_coach::{Analyst, GameReview, Reviewer, Think};
use merels_records::{Entry, Format, Variation};
use merels_solver::{Error, Tables};
use serde_json::json;

use self::judge::{Judged, Remark, hint_json, judge, turning_point};
use crate::files::Input;
use crate::screen::{sentences, spaced, title};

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
    /// How hard to look at each position: search:ms=500, search:depth=12 or the like [default:
    /// search for a position; for a game, a quick look at each move and a long one at those in doubt]
    #[arg(long, value_name = "NAME")]
    bot: Option<BotName>,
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
    let usual = BotName::Search(SearchOptions::default());
    // Made first, so that a bot that cannot analyse is refused before any file is read.
    let mut analyst = Analyst::from(args.bot.as_ref().unwrap_or(&usual).analyst()?);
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
    drop(analyst);
    args.input.for_each_game(&args.files, start, |path, entry| {
        let mut review = review(&entry.game, args.bot.as_ref())?;
        let judged = judge(&entry.game, std::mem::take(&mut review.moves), tables.as_ref())?;
        review.turning_point = turning_point(&judged, review.turning_point);
        if args.json {
            let plain = json!({
                "line": entry.line,
                "moves": judged.iter().map(Judged::to_json).collect::<Vec<_>>(),
                "accuracy": review.accuracy,
                "turning_point": review.turning_point,
            });
            writeln!(out, "{plain}")?;
        } else if args.pgn {
            print_record(entry, &judged, out)?;
        } else {
            print_reviews(path, &entry, &judged, &review, tables.is_some(), out)?;
        }
        Ok(out.flush()?)
    })
}

fn review(game: &Game, limits: Option<&BotName>) -> anyhow::Result<GameReview> {
    let (mut reviewer, bar) = (Reviewer::new(game, limits)?, ProgressBar::new(100));
    while !reviewer.think(Duration::from_millis(50)) {
        bar.set_position((100.0 * reviewer.progress()) as u64);
    }
    bar.finish_and_clear();
    Ok(reviewer.into_review())
}

fn analyse_position(
    args: &Args,
    game: &Game,
    analyst: &mut Analyst,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let analysis = analyst.analyse(game, usize::from(args.lines));
    if args.json {
        let hints: Vec<_> = analysis.hints.iter().map(hint_json).collect();
        let plain = json!({"depth": analysis.depth, "nodes": analysis.nodes, "hints": hints});
        return Ok(writeln!(out, "{plain}")?);
    }
    if let Some(outcome) = game.outcome() {
        return Ok(writeln!(out, "{outcome} ({})", outcome.result())?);
    }
    let mover = title(game.position().side_to_move());
    writeln!(out, "{mover} to move. Depth {}, {} positions.", analysis.depth, analysis.nodes)?;
    for hint in &analysis.hints {
        writeln!(out, "{:>11}  {}", hint.evaluation, spaced(&hint.line))?;
        if !hint.reasons.is_empty() {
            writeln!(out, "{:12}{}", "", sentences(&hint.reasons))?;
        }
    }
    Ok(())
}

fn print_reviews(
    path: &Path,
    entry: &Entry,
    judged: &[Judged],
    summary: &GameReview,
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
            if !judged.review.reasons.is_empty() {
                write!(out, ".{}", sentences(&judged.review.reasons))?;
            }
        }
        writeln!(out)?;
    }
    for side in Side::BOTH {
        let count = |kind| slips[side].iter().filter(|&&slip| slip == kind).count();
        let (blunders, mistakes) = (count(Slip::Blunder), count(Slip::Mistake));
        let accuracy = summary.accuracy[side].map(|share| format!(", accuracy {share:.0}%"));
        let accuracy = accuracy.unwrap_or_default();
        writeln!(out, "{}: blunders {blunders}, mistakes {mistakes}{accuracy}", title(side))?;
    }
    if let Some(number) = summary.turning_point {
        let (turn, mv) = (skipped + number - 1, judged[number - 1].review.played.mv);
        writeln!(out, "The turning point: {}{} {mv}", 1 + turn / 2, [".", "..."][turn % 2])?;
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
        for reason in &judged.review.reasons {
            add_once(&mut node.comments, reason.text.clone());
        }
        add_once(&mut node.variations, variation);
    }
    Ok(out.write_all(entry.record.write(Format::Pgn)?.as_bytes())?)
}

fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
