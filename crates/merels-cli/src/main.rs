//! The `merels` command.

mod analyse;
mod arena;
mod convert;
mod engine;
mod files;
mod interrupt;
mod options;
mod perft;
mod play;
mod playouts;
mod probe;
mod puzzles;
mod replay;
mod screen;
mod show;
mod solve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Nine Men's Morris and its family: play it, check and analyse games, and match bots.
#[derive(Parser)]
#[command(name = "merels", version)]
struct Cli {
    #[command(flatten)]
    start: options::Start,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Show(show::Args),
    Replay(replay::Args),
    Convert(convert::Args),
    Perft(perft::Args),
    Playouts(playouts::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Puzzles(puzzles::Args),
    Arena(arena::Args),
    Engine(engine::Args),
    Solve(solve::Args),
    Probe(probe::Args),
}

fn run(Cli { start, command }: Cli, out: &mut impl Write) -> anyhow::Result<()> {
    let result = match command {
        Command::Play(args) => play::run(args, start.position()?, out),
        Command::Show(args) => show::run(args, start.position()?, out),
        Command::Replay(args) => replay::run(args, start.position()?, out),
        Command::Convert(args) => convert::run(args, start.position()?, out),
        Command::Perft(args) => perft::run(args, start.position()?, out),
        Command::Playouts(args) => playouts::run(args, start.position()?, out),
        Command::Analyse(args) => analyse::run(args, start.position()?, out),
        Command::Puzzles(args) => puzzles::run(args, start.position()?, out),
        Command::Arena(args) => arena::run(args, start.position()?, out),
        Command::Engine(args) => engine::run(args, start.position()?, out),
        Command::Solve(args) => solve::run(args, start.rules, out),
        Command::Probe(args) => probe::run(args, &start, out),
    };
    out.flush()?;
    result
}

/// Prints a line on standard error. If that is closed, there is nowhere left to complain.
fn complain(message: impl std::fmt::Display) {
    let _closed = writeln!(io::stderr(), "{message}");
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match run(Cli::parse(), &mut io::BufWriter::new(io::stdout().lock())) {
        Err(error) if !is_closed_pipe(&error) => {
            complain(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
