//! Sanmill's FEN: its text form of a position on the two 24-point boards.
//!
//! ```
//! use merels::{Position, Rules};
//! use merels_records::fen;
//!
//! let text = "********/@******@/O******O w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes";
//! let position = fen::read(Rules::STANDARD, text)?;
//! assert_eq!(position.to_string(), "WW./BB./.../....../.../.../... w 7 7 0");
//! assert_eq!(fen::write(&position)?, text);
//! # Ok::<(), merels_records::Error>(())
//! ```

mod fields;
mod owed;

use merels::{BySide, Memory, Point, Position, Rules, Side, Turn};

use self::fields::{Fields, Owed};
use crate::{Error, Problem};

fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Problem::Fen(why.into()).into())
}

/// The inner, middle and outer square, each clockwise from its top middle.
pub(crate) fn squares() -> [[Point; 8]; 3] {
    [16, 8, 0].map(|first| std::array::from_fn(|step| Point::ALL[first + (step + 1) % 8]))
}

fn check_board(rules: Rules) -> Result<(), Error> {
    match rules.board().points().len() {
        24 => Ok(()),
        _ => refuse(format!("it has 24 points, so it cannot describe board {}", rules.board())),
    }
}

/// Reads either a FEN or the text form of [`Position::parse`], which differ in shape.
///
/// # Errors
/// If the text is neither, or is no position under `rules`.
pub fn read_either(rules: Rules, text: &str) -> Result<Position, Error> {
    if is_fen(text) { read(rules, text) } else { Ok(Position::parse(rules, text)?) }
}

fn is_fen(text: &str) -> bool {
    text.contains(['*', '@'])
}

/// As [`read_either`], but a FEN may have a capture pending. It does not say which move closed
/// the mill, so the turn has one that could have: its captures lead to the right positions, but
/// the position in which it began may never have stood on the board.
///
/// # Errors
/// If the text is neither, or is no turn under `rules`.
pub fn read_turn(rules: Rules, text: &str) -> Result<Turn, Error> {
    let fields = is_fen(text).then(|| fields::read(rules, text)).transpose()?;
    let Some(fields) = fields.filter(|fields| fields.owed != Owed::NOTHING) else {
        return read_either(rules, text).map(Turn::new);
    };
    let turn = fields.with_removals(rules).map(Turn::new).or_else(|| fields.with_captures(rules));
    turn.map_or_else(
        || refuse("a capture is pending, but no move under these rules could have earned it"),
        Ok,
    )
}

/// Reads a FEN under `rules`, with its marks and the removals that are due. One with a capture
/// pending is refused: a position lies between turns, and the FEN does not say which move closed
/// the mill.
///
/// # Errors
/// If the text is no FEN, is no position under `rules`, or has a capture pending.
pub fn read(rules: Rules, text: &str) -> Result<Position, Error> {
    let fields @ Fields { mut setup, owed, is_over, .. } = fields::read(rules, text)?;
    if owed != Owed::NOTHING {
        let why = match owed {
            Owed { mover: 1.., other: 0, then_moves: false } => {
                "a capture is pending: give the position before the mill, or after the capture"
                    .to_owned()
            }
            _ => format!("its counts of captures are no removals that are due under {rules}"),
        };
        return fields.with_removals(rules).map_or_else(|| refuse(why), Ok);
    }
    let mut position = setup.to_position(rules);
    if is_over && !position.is_ok_and(|position| position.is_over()) {
        // The side is unreliable once the game is over, so see whether the other one explains it.
        setup.side_to_move = !setup.side_to_move;
        position = setup.to_position(rules).ok().filter(Position::is_over).map_or(position, Ok);
    }
    Ok(position.map_err(merels::Error::from)?)
}

/// Writes a FEN.
///
/// # Errors
/// If a FEN cannot carry all of the position: on the small boards, if it remembers anything, or if
/// an earlier move has left it a pass or a third line's removal.
pub fn write(position: &Position) -> Result<String, Error> {
    check_board(position.rules())?;
    if Side::BOTH.iter().any(|&side| position.memory(side) != Memory::default()) {
        return refuse("it cannot carry what different_mills, no_comeback and no_swing remember");
    }
    let mark = |point| match position.piece_at(point) {
        Some(Side::White) => 'O',
        Some(Side::Black) => '@',
        None if position.marks().contains(point) => 'X',
        None => '*',
    };
    let grid = squares().map(|square| square.map(mark).iter().collect::<String>()).join("/");
    let mover = position.side_to_move();
    let side = if mover == Side::White { 'w' } else { 'b' };
    let owed = Owed::of(position);
    let phase_and_action = match position.hand(mover) {
        _ if owed != Owed::NOTHING => "m r",
        0 => "m s",
        _ => "p p",
    };
    let BySide { white: white_takes, black: black_takes } =
        BySide::from_fn(|side| if side == mover { owed.mover } else { owed.other });
    let extra = if owed.then_moves { " s:1" } else { "" };
    let [white, black] =
        Side::BOTH.map(|side| format!("{} {}", position.pieces(side).len(), position.hand(side)));
    let placed = 2 * position.rules().pieces() - position.hand(mover) - position.hand(!mover);
    let (quiet, number) = (position.quiet_turns(), 1 + placed / 2);
    let text = format!(
        "{grid} {side} {phase_and_action} {white} {black} {white_takes} {black_takes} \
         -1 -1 -1 -1 0 {quiet} {number} ids:nodes{extra}"
    );
    if position.rules().is_regional() && read(position.rules(), &text).ok() != Some(*position) {
        return refuse("it cannot carry the forced turns of this position");
    }
    Ok(text)
}
