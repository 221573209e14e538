//! What the fuzz targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use arbitrary::{Arbitrary, Result, Unstructured};
use merels::{
    Blocked, Board, BoardFull, Move, PlacingMill, Point, Position, Protection, Rules, Setup, Side,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Whatever parses must print as text that parses to the same value.
pub fn check_text<T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>().unwrap(), value),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// `value` must come back whole from JSON.
pub fn check_json<T: Serialize + DeserializeOwned + Debug + PartialEq>(value: &T) {
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), *value);
}

/// Rule sets that between them have every board, and all that a position can keep.
pub fn telling_rules() -> impl Iterator<Item = Rules> {
    let remembering = |rules: Rules| {
        rules.to_builder().different_mills(true).no_comeback(true).no_swing(true).build().unwrap()
    };
    let counting =
        "el_filja,max_captures=3,intervention=true,board_full=both_remove,blocked=remove";
    let [counting, marking] =
        [counting, "da_san_qi,flying=true,fly_at=4"].map(|it| it.parse().unwrap());
    [Rules::STANDARD, Rules::MORABARABA, Rules::SIX, Rules::THREE, counting, marking]
        .into_iter()
        .flat_map(move |rules| [rules, remembering(rules)])
}

/// Any valid first position, under any rules.
#[derive(Debug)]
pub struct Start(pub Position);

impl Arbitrary<'_> for Start {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Start> {
        let board = *input.choose(Board::ALL)?;
        let builder = Rules::STANDARD
            .to_builder()
            .board(board)
            .pieces(input.int_in_range(3..=board.points().len() as u8 / 2)?)
            .flying(input.arbitrary()?)
            .protection(*input.choose(Protection::ALL)?)
            .max_captures(input.int_in_range(1..=3)?)
            .move_while_placing(input.arbitrary()?)
            .blocked(*input.choose(Blocked::ALL)?)
            .quiet_limit(input.int_in_range(0..=20)?)
            .endgame_limit(input.int_in_range(0..=5)?)
            .repetition(*input.choose(&[0, 2, 3])?)
            .different_mills(input.arbitrary()?)
            .no_comeback(input.arbitrary()?)
            .no_swing(input.arbitrary()?);
        let regional = builder
            .fly_at(input.int_in_range(3..=4)?)
            .placing_mill(*input.choose(PlacingMill::ALL)?)
            .last_placer_starts(input.arbitrary()?)
            .board_full(*input.choose(BoardFull::ALL)?)
            .intervention(input.arbitrary()?);
        let rules = input.choose(&[builder, regional])?.build().unwrap();
        let mut setup = Setup::empty();
        setup.side_to_move = side(input.arbitrary()?);
        for side in Side::BOTH {
            for _ in 0..input.int_in_range(3..=rules.pieces())? {
                let point = point(input.arbitrary()?);
                if (board.points() - setup.pieces.white - setup.pieces.black).contains(point) {
                    setup.pieces[side].insert(point);
                } else {
                    setup.hands[side] += 1;
                }
            }
        }
        Ok(Start(setup.to_position(rules).unwrap()))
    }
}

/// A side from a bit.
pub fn side(is_black: bool) -> Side {
    Side::BOTH[usize::from(is_black)]
}

/// A point from a byte.
pub fn point(byte: u8) -> Point {
    Point::ALL[usize::from(byte) % Point::ALL.len()]
}

/// Any move, legal or not. High bytes leave a part out.
pub fn any_move([from, to, first, second]: [u8; 4]) -> Move {
    let mv = match (from < 128, to < 224) {
        (_, false) => Move::PASS,
        (true, true) => Move::shift(point(from), point(to)),
        (false, true) => Move::place(point(to)),
    };
    match (first < 128, second < 128) {
        (true, true) => mv.capturing_both(point(first), point(second)),
        (true, false) => mv.capturing(point(first)),
        _ => mv,
    }
}
