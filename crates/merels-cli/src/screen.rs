//! The board as the terminal shows it.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use merels::{Game, Move, Phase, Side, Turn};
use merels_coach::MoveReason;

const WHITE: Style = Style::new().bold();
const BLACK: Style = AnsiColor::BrightBlue.on_default().bold();
const CAPTURABLE: Style = AnsiColor::Red.on_default().invert().bold();
const IN_MILL: Style = AnsiColor::Yellow.on_default().invert();

pub fn title(side: Side) -> &'static str {
    match side {
        Side::White => "White",
        Side::Black => "Black",
    }
}

/// The sentences of `reasons`, each after a space.
pub fn sentences(reasons: &[MoveReason]) -> String {
    reasons.iter().flat_map(|reason| [" ", &reason.text]).collect()
}

/// Moves with spaces between them.
pub fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Draws `game` with the steps of `turn` made, in colour if standard output takes it.
pub fn draw(out: &mut impl Write, game: &Game, turn: &Turn) -> io::Result<()> {
    let (position, board) = (game.position(), game.rules().board());
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let last_move = game.moves().iter().copied().rfind(|&mv| mv != Move::PASS);
    let last_point = turn.partial_move().or(last_move).and_then(Move::to);
    let diagram = board.diagram(|point| {
        let Some(side) = Side::BOTH.into_iter().find(|&side| turn.pieces(side).contains(point))
        else {
            return if turn.marks().contains(point) { "x" } else { "." }.to_owned();
        };
        let style = match side {
            _ if !is_coloured => return title(side)[..1].to_owned(),
            _ if turn.capturable().contains(point) => CAPTURABLE,
            _ if board.in_mill(turn.pieces(side)).contains(point) => IN_MILL,
            Side::White => WHITE,
            Side::Black => BLACK,
        };
        let style = if last_point == Some(point) { style.underline() } else { style };
        format!("{style}{}{style:#}", &title(side)[..1])
    });
    writeln!(out, "{diagram}\n")?;
    for side in Side::BOTH {
        let (pieces, hand) = (turn.pieces(side).len(), turn.hand(side));
        let flying = if position.phase(side) == Phase::Flying { ", flying" } else { "" };
        writeln!(out, "{}: {pieces} on the board, {hand} in hand{flying}", title(side))?;
    }
    if !turn.marks().is_empty() {
        writeln!(out, "Marked until placing ends: {}", turn.marks())?;
    }
    Ok(())
}
