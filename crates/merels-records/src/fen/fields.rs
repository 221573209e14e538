//! Reading the fields of a FEN, before anything is made of them.

use std::str::FromStr;

use merels::text::{Excerpt, is_space};
use merels::{Rules, Setup, Side};

use super::{check_board, refuse, squares};
use crate::Error;

#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub setup: Setup,
    pub owed: Owed,
    /// Whether the side to move was placing when its turn began.
    pub is_placing: bool,
    pub is_over: bool,
}

/// How many pieces each side has yet to take. A negative count is of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Owed {
    pub mover: i8,
    pub other: i8,
    /// Whether the mover is blocked, and moves after its removal.
    pub then_moves: bool,
}

impl Owed {
    pub const NOTHING: Owed = Owed { mover: 0, other: 0, then_moves: false };
}

pub(super) fn read(rules: Rules, text: &str) -> Result<Fields, Error> {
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
    let mut then_moves = false;
    for extra in extras {
        let why = match extra.to_ascii_lowercase().as_str() {
            "ids:nodes" => continue,
            "s:1" => {
                then_moves = true;
                continue;
            }
            it if it.starts_with("i:") || it.starts_with("p:") => {
                "is in the middle of an intervention: give the position before or after it"
            }
            _ => "belongs to a variant that merels lacks",
        };
        return refuse(format!("\"{}\" {why}", Excerpt::of(extra)));
    }
    // The short forms have no memory, and the shortest has one count of captures.
    let (counts, rest) = numbers.split_at(4);
    let (rest, [quiet_turns, move_number]) = rest.split_last_chunk().unwrap_or((rest, &["", ""]));
    let (pending, memory) = rest.split_at(rest.len().min(2));
    let pending = pending.iter().map(|field| number(field)).collect::<Result<Vec<i8>, _>>()?;
    let (phase, action) = (letter(phase, "pmorn", "phase")?, letter(action, "psr?", "action")?);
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
    let (mover, other) = match pending[..] {
        [white, black] if setup.side_to_move == Side::White => (white, black),
        [white, black] => (black, white),
        _ => (pending.first().copied().unwrap_or_default(), 0),
    };
    let mover = if (mover, other, action) == (0, 0, 'r') { 1 } else { mover };
    let owed = if phase == 'o' { Owed::NOTHING } else { Owed { mover, other, then_moves } };
    Ok(Fields { setup, owed, is_placing: phase != 'm', is_over: phase == 'o' })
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
            'X' | 'x' => setup.marks.insert(point),
            _ => return refuse(format!("\"{}\" is not O, @, X or *", Excerpt::of(mark))),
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
