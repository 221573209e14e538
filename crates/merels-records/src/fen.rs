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

use std::str::FromStr;

use merels::text::{Excerpt, is_space};
use merels::{Memory, Point, PointSet, Position, Rules, Setup, Side, Step, Turn};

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
    let fields = is_fen(text).then(|| read_fields(rules, text)).transpose()?;
    let Some(Fields { setup, pending: pending @ 1.., .. }) = fields else {
        return read_either(rules, text).map(Turn::new);
    };
    let (mover, board) = (setup.side_to_move, rules.board());
    let empty = board.points() - setup.pieces.white - setup.pieces.black;
    let turn_after = |from: Option<Point>, to: Point| {
        let mut before = setup;
        before.pieces[mover] ^= PointSet::from(from) | to.into();
        before.hands[mover] = before.hands[mover].checked_add(from.is_none().into())?;
        before.quiet_turns = 0;
        let mut turn = Turn::new(before.to_position(rules).ok()?);
        turn.play(from.map_or(Step::Place(to), |from| Step::Shift(from, to))).ok()?;
        (turn.captures_pending() == pending).then_some(turn)
    };
    let origins = || empty.iter().map(Some).chain([None]);
    let mut closings = board.in_mill(setup.pieces[mover]).iter();
    closings.find_map(|to| origins().find_map(|from| turn_after(from, to))).map_or_else(
        || refuse("a capture is pending, but no move under these rules could have earned it"),
        Ok,
    )
}

/// Reads a FEN under `rules`. One with a capture pending is refused: a position lies between
/// turns, and the FEN does not say which move closed the mill.
///
/// # Errors
/// If the text is no FEN, is no position under `rules`, or has a capture pending.
pub fn read(rules: Rules, text: &str) -> Result<Position, Error> {
    let Fields { mut setup, pending, is_over } = read_fields(rules, text)?;
    if pending > 0 {
        return refuse(
            "a capture is pending: give the position before the mill, or after the capture",
        );
    }
    let mut position = setup.to_position(rules);
    if is_over && !position.is_ok_and(|position| position.is_over()) {
        // The side is unreliable once the game is over, so see whether the other one explains it.
        setup.side_to_move = !setup.side_to_move;
        position = setup.to_position(rules).ok().filter(Position::is_over).map_or(position, Ok);
    }
    Ok(position.map_err(merels::Error::from)?)
}

struct Fields {
    setup: Setup,
    /// How many captures have yet to be made.
    pending: u8,
    is_over: bool,
}

fn read_fields(rules: Rules, text: &str) -> Result<Fields, Error> {
    check_board(rules)?;
    let fields: Vec<&str> =
        text.split(is_space).filter(|field| !field.is_empty()).take(30).collect();
    let is_number = |field: &&&str| !field.contains(':');
    let count = fields.iter().take_while(is_number).take(17).count();
    let (Some((&[grid, side, phase, action], rest)), 11 | 12 | 17) =
        (fields.split_first_chunk(), count)
    else {
        return refuse(format!("it needs 17 fields, or 11 or 12 as of old, but has {count}"));
    };
    let (numbers, extras) = rest.split_at(count - 4);
    if let Some(extra) = extras.iter().find(|extra| !extra.eq_ignore_ascii_case("ids:nodes")) {
        return refuse(format!(
            "\"{}\" belongs to a variant that merels lacks",
            Excerpt::of(extra)
        ));
    }
    // The short forms have no memory, and the shortest has one count of captures.
    let (counts, rest) = numbers.split_at(4);
    let (rest, [quiet_turns, move_number]) = rest.split_last_chunk().unwrap_or((rest, &["", ""]));
    let (pending, memory) = rest.split_at(rest.len().min(2));
    let pending = pending.iter().map(|field| number(field)).collect::<Result<Vec<i8>, _>>()?;
    if pending.iter().any(|&captures| captures < 0) {
        return refuse("a negative count of captures belongs to a variant that merels lacks");
    }
    let (phase, action) = (letter(phase, "pmorn", "phase")?, letter(action, "psr?", "action")?);
    let pending = pending.into_iter().fold((action == 'r').into(), i8::max) as u8;
    let memory = memory.iter().map(|field| number(field)).collect::<Result<Vec<i128>, _>>()?;
    if memory.iter().any(|&field| field > 0)
        && (rules.no_swing() || rules.no_comeback() || rules.different_mills())
    {
        return refuse(
            "it remembers mills by Sanmill's rules, which are not these: set fields 11 to 15 to 0",
        );
    }
    number::<u32>(move_number)?;

    let mut setup = read_grid(grid)?;
    setup.side_to_move = if letter(side, "wb", "side")? == 'w' { Side::White } else { Side::Black };
    setup.quiet_turns = number(quiet_turns)?;
    for (side, counts) in Side::BOTH.into_iter().zip(counts.chunks(2)) {
        let (stated, found) = (number::<usize>(counts[0])?, setup.pieces[side].len());
        if stated != found {
            return refuse(format!(
                "it counts {stated} {side} pieces on the board, but shows {found}"
            ));
        }
        setup.hands[side] = number(counts[1])?;
    }
    Ok(Fields { setup, pending: if phase == 'o' { 0 } else { pending }, is_over: phase == 'o' })
}

fn read_grid(grid: &str) -> Result<Setup, Error> {
    if !grid.split('/').map(str::len).eq([8, 8, 8]) {
        return refuse(format!("\"{}\" is not three squares of eight points", Excerpt::of(grid)));
    }
    let mut setup = Setup::empty();
    for (mark, &point) in grid.split('/').flat_map(str::chars).zip(squares().as_flattened()) {
        match mark {
            'O' | 'o' => setup.pieces.white.insert(point),
            '@' => setup.pieces.black.insert(point),
            '*' => {}
            'X' | 'x' => {
                return refuse("a marked piece, X, belongs to a variant that merels lacks");
            }
            _ => return refuse(format!("\"{}\" is not O, @ or *", Excerpt::of(mark))),
        }
    }
    Ok(setup)
}

fn number<T: FromStr>(field: &str) -> Result<T, Error> {
    let plain = field.replace(merels::text::is_dash, "-");
    plain
        .parse()
        .or_else(|_| refuse(format!("\"{}\" is not a number in range", Excerpt::of(field))))
}

fn letter(field: &str, allowed: &str, what: &str) -> Result<char, Error> {
    match field.parse::<char>().map(|c| c.to_ascii_lowercase()) {
        Ok(c) if allowed.contains(c) => Ok(c),
        _ => refuse(format!("\"{}\" is no {what}", Excerpt::of(field))),
    }
}

/// Writes a FEN.
///
/// # Errors
/// On the small boards, or if the position remembers anything: a FEN cannot carry those.
pub fn write(position: &Position) -> Result<String, Error> {
    check_board(position.rules())?;
    if Side::BOTH.iter().any(|&side| position.memory(side) != Memory::default()) {
        return refuse("it cannot carry what different_mills, no_comeback and no_swing remember");
    }
    let mark = |point| match position.piece_at(point) {
        Some(Side::White) => 'O',
        Some(Side::Black) => '@',
        None => '*',
    };
    let grid = squares().map(|square| square.map(mark).iter().collect::<String>()).join("/");
    let mover = position.side_to_move();
    let side = if mover == Side::White { 'w' } else { 'b' };
    let phase_and_action = if position.hand(mover) > 0 { "p p" } else { "m s" };
    let [white, black] =
        Side::BOTH.map(|side| format!("{} {}", position.pieces(side).len(), position.hand(side)));
    let placed = 2 * position.rules().pieces() - position.hand(mover) - position.hand(!mover);
    let (quiet, number) = (position.quiet_turns(), 1 + placed / 2);
    Ok(format!(
        "{grid} {side} {phase_and_action} {white} {black} 0 0 -1 -1 -1 -1 0 {quiet} {number} ids:nodes"
    ))
}
