//! `merels convert`

use std::io::Write;
use std::path::PathBuf;

use merels::Position;
use merels_records::Format;

use crate::files::Input;

/// Write the games of PGN, PlayOK or JSON files to standard output in one format
///
/// --rules and --position apply to games that do not state their own.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Pgn,
    Json,
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let format = match args.to {
        Target::Pgn => Format::Pgn,
        Target::Json => Format::Json,
    };
    args.input.for_each_game(&args.files, start, |_, entry| {
        Ok(out.write_all(entry.record.write(format)?.as_bytes())?)
    })
}
