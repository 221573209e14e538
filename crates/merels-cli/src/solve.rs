//! `merels solve`

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use indicatif::{DecimalBytes, HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use merels::Rules;
use merels_solver::{Progress, Sector, Solver, Stage, Tables, Totals, Verified};
use serde_json::json;

use crate::complain;

/// Build tables of perfect play, or go on with a build that was cut short
#[derive(clap::Args)]
pub struct Args {
    /// The folder for the tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Solve only the endgames with up to this many pieces a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=12))]
    max_pieces: Option<u8>,
    /// Leave out the values of the first few moves, which "perfect" needs to be quick
    #[arg(long)]
    no_openings: bool,
    /// Check stored values against their successors. If DIR has tables, they are only checked,
    /// unless --max-pieces asks for more
    #[arg(long)]
    verify: bool,
    /// How many positions to check in each sector that is too large to check whole
    #[arg(long, value_name = "N", default_value_t = 5000, requires = "verify", value_parser = clap::value_parser!(u32).range(1..))]
    samples: u32,
    /// How many threads to solve with [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print each sector's totals as a line of JSON
    #[arg(long)]
    json: bool,
}

/// A bar on a terminal, and otherwise a line for each stage.
fn follow() -> anyhow::Result<impl FnMut(Progress) -> bool> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg} ({elapsed})")?;
    let (bar, mut last) = (ProgressBar::new(0).with_style(style), None);
    Ok(move |Progress { stage, done, total, .. }| {
        let doing = match stage {
            Stage::Solving(sector) => format!("solving {sector}"),
            Stage::Verifying(sector) => format!("checking {sector}"),
            _ => "solving the openings".to_owned(),
        };
        let percent = 100 * done / total.max(1);
        let news = Some((stage, if stage == Stage::Openings { percent / 10 } else { 0 }));
        if bar.is_hidden() && std::mem::replace(&mut last, news) != news {
            complain(format_args!("{percent:3}% {doing}"));
        }
        bar.set_length(total);
        bar.set_position(done);
        bar.set_message(doing);
        true
    })
}

fn build(args: &Args, rules: Rules) -> anyhow::Result<Tables> {
    let solver = Solver::new(rules)?
        .max_pieces(args.max_pieces.unwrap_or(u8::MAX))
        .openings(!args.no_openings);
    let solver = args.threads.map_or(solver, |threads| solver.threads(threads.into()));
    let (expected, begun) = (solver.estimate(&args.out)?, Instant::now());
    complain(format_args!(
        "{rules} has {} positions left to solve. Expect about {} (threads: {}), {} of memory and {} on disk.",
        HumanCount(expected.positions),
        HumanDuration(expected.time),
        expected.threads,
        DecimalBytes(expected.memory),
        DecimalBytes(expected.disk),
    ));
    if solver.has_openings() {
        complain("The openings then take about half as long as a whole solve.");
    }
    let tables = solver.solve(&args.out, follow()?)?;
    complain(format_args!("Solved in {:.1} s.", begun.elapsed().as_secs_f64()));
    Ok(tables)
}

fn build_or_check(args: &Args, rules: Option<Rules>) -> anyhow::Result<(Tables, Option<Verified>)> {
    let existing = Tables::open(&args.out).ok();
    let rules = rules.or(existing.as_ref().map(Tables::rules)).unwrap_or_default();
    let wanted = args.max_pieces.unwrap_or(0).min(rules.pieces());
    // A build would mend the very damage that a check is there to report.
    let tables = match existing.filter(|tables| args.verify && tables.max_pieces() >= wanted) {
        Some(tables) => tables.check_rules(rules).map(|()| tables)?,
        None => build(args, rules)?,
    };
    let verified =
        if args.verify { Some(tables.verify(args.samples.into(), follow()?)?) } else { None };
    Ok((tables, verified))
}

pub fn run(args: Args, rules: Option<Rules>, out: &mut impl Write) -> anyhow::Result<()> {
    let (tables, verified) = build_or_check(&args, rules)?;
    let mut sectors: Vec<_> = tables.sectors().collect();
    sectors.sort();
    if !args.json {
        writeln!(
            out,
            "mover opponent {:>11} {:>11} {:>11} longest win",
            "wins", "draws", "losses"
        )?;
    }
    for sector @ Sector { mover, opponent } in sectors {
        let Totals { wins, draws, losses, longest_win, .. } = tables.totals(sector)?;
        if args.json {
            let row = json!({"mover": mover, "opponent": opponent, "wins": wins, "draws": draws, "losses": losses, "longest_win": longest_win});
            writeln!(out, "{row}")?;
        } else {
            writeln!(
                out,
                "{mover:5} {opponent:8} {wins:11} {draws:11} {losses:11} {longest_win:11}"
            )?;
        }
    }
    if let Some(Verified { positions, whole, sampled, .. }) = verified {
        let positions = HumanCount(positions);
        complain(format_args!(
            "Verified {positions} positions. Sectors checked whole: {whole}. By sample: {sampled}."
        ));
    }
    Ok(())
}
