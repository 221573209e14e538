//! What the terminal says about a turn, before it and after it.

use std::io::{self, Write};

use merels::{Move, Position, RemovalCause, Step, Turn};

use crate::screen::title;

/// Asks for the next step of `turn`. If that takes a piece, it says why.
pub fn prompt(turn: &Turn) -> String {
    let (side, choices) = (title(turn.position().side_to_move()), turn.capturable());
    let why = match turn.position().removal_due() {
        None if !turn.awaits_capture() => return format!("{side} to move: "),
        None => {
            let why = if turn.is_intervention() { "Between two!" } else { "Mill!" };
            return format!("{why} {side} captures one of {choices}: ");
        }
        Some(RemovalCause::NoMills) => {
            return format!(
                "Neither side has a mill. {side} removes one of their own, {choices}: "
            );
        }
        Some(RemovalCause::ThirdLine) => "The third line takes a piece too.",
        Some(RemovalCause::CountedMills) => "The mills have been counted.",
        Some(RemovalCause::BoardFull) => "The board is full.",
        Some(RemovalCause::Blocked) => "No piece can move.",
        Some(_) => "A removal is due.",
    };
    format!("{why} {side} removes one of {choices}: ")
}

/// Tells of `mv`, which has led from `before` to `after`, and of what its text does not show.
pub fn announce(
    out: &mut impl Write,
    before: &Position,
    mv: Move,
    after: &Position,
) -> io::Result<()> {
    let (side, enemy) = (title(before.side_to_move()), !before.side_to_move());
    match mv.first_step() {
        Step::Pass => writeln!(out, "{side} has to pass")?,
        Step::Capture(point) => writeln!(out, "{side} removes {point}")?,
        Step::Place(_) | Step::Shift(..) => writeln!(out, "{side} plays {mv}")?,
    }
    match before.hand(enemy) - after.hand(enemy) {
        0 => Ok(()),
        1 => writeln!(out, "Mill! {side} takes a piece from {}'s hand", title(enemy)),
        pieces => writeln!(out, "Mill! {side} takes {pieces} pieces from {}'s hand", title(enemy)),
    }
}
