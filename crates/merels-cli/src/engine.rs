//! `merels engine`

use std::io::{self, Write};

use merels::Position;

/// Speak the engine protocol, which is UCI in shape, on standard input and output
///
/// Commands: uci, isready, ucinewgame, setoption name N value V, position startpos|fen F
/// [moves ...], go depth N|nodes N|movetime MS|wtime MS btime MS|infinite, stop, quit.
/// --rules and --position say what startpos is.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    Ok(merels_arena::uci::serve(start, io::stdin(), out)?)
}
