//! Bad input is refused for the right reason, and untidy input is read.

mod support;

use merels::{Game, GameResult, IllegalMove::*, Move, Point::*, Position, Rules};
use support::{mv, position};

#[test]
fn illegal_moves_say_why() {
    let placing = "WW./BBB/.../....../W.B/.../... w 5 5 0";
    let moving = "WW./.../..B/W....W/B.B/W.B/BB. w 0 0 0";
    let two_lines = "WW./BBB/.../.....W/B../.../..W w 3 3 0";
    let remembering = |memory| format!("{moving} w:{memory}");
    for (rules, text, attempt, reason) in [
        ("standard", placing, "d4", OffBoard(D4)),
        ("standard", placing, "d6", Occupied(D6)),
        ("standard", placing, "a7-a4", MustPlace),
        ("standard", placing, "g7", CaptureRequired),
        ("standard", placing, "g7xd6", Protected(D6)),
        ("standard", placing, "g7xc3", NoEnemy(C3)),
        ("standard", placing, "g7xd4", OffBoard(D4)),
        ("standard", placing, "g1xe3", NoMill),
        ("standard", placing, "g7xe3xd6", TooManyCaptures),
        ("standard", moving, "g7", EmptyHand),
        ("standard", moving, "g7-g4", NoPiece(G7)),
        ("standard", moving, "e5-e4", OpponentsPiece(E5)),
        ("standard", moving, "a7-g7", NotAdjacent { from: A7, to: G7 }),
        ("standard,max_captures=2", two_lines, "g7xc3", SecondCaptureRequired),
        ("standard,max_captures=2", two_lines, "g7xb6xd6", Protected(B6)),
        (
            "standard,different_mills=true",
            &remembering("closed:a7-d7-g7"),
            "g4-g7xa1",
            RepeatedMill,
        ),
        (
            "standard,no_comeback=true",
            &remembering("bar:a7-d7-g7:g4"),
            "g4-g7xa1",
            NoComeback { from: G4, to: G7 },
        ),
        (
            "standard,no_swing=true",
            &remembering("swing:g7-g4"),
            "g4-g7xa1",
            NoSwing { from: G4, to: G7 },
        ),
        ("standard", "BWB/.../.../W....W/.../.../BWB b 0 0 0", "a7-a4", GameOver),
    ] {
        assert_eq!(position(rules, text).check(mv(attempt)), Err(reason), "{attempt}");
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    assert_eq!(mv(" D6\n"), Move::place(D6));
    for text in ["d6d5", "d6 d5", "d6–d5", "D6 — D5", "d6\u{a0}-\u{a0}d5"] {
        assert_eq!(mv(text), Move::shift(D6, D5), "{text}");
    }
    for text in ["d6 - d5 x a1", "d6d5×a1", "D6-D5XA1"] {
        assert_eq!(mv(text), Move::shift(D6, D5).capturing(A1), "{text}");
    }
    assert_eq!(mv("g7xd6xb6").to_string(), "g7xb6xd6");
    assert_eq!("½–½".parse(), Ok(GameResult::Draw));
}

#[test]
fn other_text_is_no_move() {
    for text in [
        "",
        "d",
        "d6-",
        "d66",
        "xa1xb2",
        "d6--d5",
        "d6-d5-d4",
        "d6xa1xa1",
        "d6xa1xa4xa7",
        "é6",
        "d6é",
    ] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
    assert_eq!("d6-a2".parse::<Move>().unwrap_err().to_string(), "\"a2\" is not a point");
    let message = "\u{1b}[2J".repeat(99).parse::<Move>().unwrap_err().to_string();
    assert!(message.len() < 120 && !message.contains('\u{1b}'), "{message}");
}

#[test]
fn rules_are_judged_after_all_overrides() {
    assert_eq!(
        " Standard, BOARD = six, pieces=6, flying=off, repetition=3,".parse(),
        Ok(Rules::SIX)
    );
    for (text, message) in [
        ("", "the text ends before the name of a preset"),
        ("chess", "unknown preset \"chess\""),
        ("standard,fly=true", "unknown option \"fly\""),
        ("standard,flying", "such as flying=false"),
        ("standard,flying=maybe", "flying must be true or false, not \"maybe\""),
        ("standard,pieces=300", "pieces must be 3 to 12, not \"300\""),
        ("standard,repetition=1", "repetition must be 2 to 9, or 0 for off"),
        ("standard,quiet_limit=1001", "quiet_limit must be 1 to 1000"),
        ("standard,board=six", "9 pieces a side do not fit on board six"),
    ] {
        let error = text.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    assert!(Rules::STANDARD.to_builder().max_captures(0).build().is_err());
}

#[test]
fn positions_are_validated() {
    let rules = "three,no_comeback=true".parse().unwrap();
    assert_eq!(Position::parse(rules, " …/…/…  W 3 3 0\r\n"), Ok(Position::new(rules)));
    for (text, code) in [
        (".../... w 3 3 0", "bad_rows"),
        (".../..../.. w 3 3 0", "bad_row"),
        (".../.../... x 3 3 0", "unexpected_text"),
        (".../.../... w 3 3", "missing_text"),
        (".../.../... w 3 3 65536", "unexpected_text"),
        ("W../.../... w 3 3 0", "too_many_pieces"),
        ("W../.../... w 255 3 0", "too_many_pieces"),
        (".../.../... w 3 2 0", "too_few_pieces"),
        (".../.../... w 3 3 0 w:swing:c5-d5", "option_off"),
        (".../.../... w 3 3 0 w:bar:c5-d5-e5:c4", "impossible_bar"),
        ("W../.../... w 2 3 0 w:bar:a7-d7-g7:c5", "line_off_board"),
        ("WW./.../... w 1 3 0 w:bar:c3-d3-e3:c5,w:bar:c3-d3-e3:d5", "unexpected_text"),
    ] {
        assert_eq!(Position::parse(rules, text).unwrap_err().code(), code, "{text}");
    }
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = Position::default().to_bytes();
    let code = |rules, bytes: &[u8]| Position::from_bytes(rules, bytes).unwrap_err().code();
    assert_eq!(code(Rules::TWELVE, &bytes), "other_rules");
    assert_eq!(code(Rules::STANDARD, &bytes[..10]), "corrupt");
    assert_eq!(code(Rules::STANDARD, &[&bytes[..], &[0]].concat()), "corrupt");
    assert_eq!(code(Rules::STANDARD, &[&[3], &bytes[1..]].concat()), "unknown_version");
}

#[test]
fn stored_games_are_played_again() {
    assert_eq!("tabletop; d6, F4".parse::<Game>().unwrap().moves().len(), 2);
    for (text, message) in [
        ("v2; standard;", "version 2"),
        ("standard; d6 f4 d6", "move 3 of the game, d6, is illegal: d6 is occupied"),
        ("standard; d6 blocked:white", "cannot be declared"),
        ("standard; d6 resignation:white f4", "the end of the game"),
    ] {
        let error = text.parse::<Game>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
