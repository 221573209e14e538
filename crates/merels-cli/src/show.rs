//! `merels show`

use std::io::Write;

use merels::{Move, Position, Session, Turn};
use serde_json::json;

use crate::{options, screen};

/// Show the board after some moves
#[derive(clap::Args)]
pub struct Args {
    /// Moves such as d6, d6-d5, d6-d5xa1, xa1 or pass. A forced pass before a move may be left out
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Print position, legal, result and reason as JSON
    #[arg(long)]
    json: bool,
    /// Print an SVG picture, with what a touch screen would light up
    #[arg(long, conflicts_with = "json")]
    svg: bool,
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let game = options::game_after(start, &args.moves.join(" "))?;
    if args.svg {
        return Ok(out.write_all(Session::from_game(game).view().to_svg().as_bytes())?);
    }
    let position = game.position();
    let mut legal: Vec<Move> = game.legal_moves().collect();
    legal.sort();

    if args.json {
        let (position, reason) = (position.to_string(), game.outcome().map(|end| end.reason));
        let shown = json!({"position": position, "legal": legal, "result": game.result(), "reason": reason});
        return Ok(writeln!(out, "{shown}")?);
    }
    screen::draw(out, &game, &Turn::new(*position))?;
    writeln!(out, "Position: {position}")?;
    match game.outcome() {
        Some(outcome) => writeln!(out, "{outcome} ({})", outcome.result())?,
        None => {
            let legal: Vec<String> = legal.iter().map(Move::to_string).collect();
            writeln!(
                out,
                "{} to move: {}",
                screen::title(position.side_to_move()),
                legal.join(" ")
            )?;
        }
    }
    Ok(())
}
