//! Records with passes, removals and marks, as we write them and as Sanmill does.

use merels::{Game, Move, Position, Preset, Reason, Rules, Side, Step};
use merels_records::{Entry, Error, Format, Reader, Record, Variation, Warning, fen, read_one};

/// Eighteen placements without a mill.
const PLACED: &str =
    "1. a7 b6 2. g7 f6 3. a1 b2 4. g1 f2 5. d6 d7 6. b4 a4 7. d2 d1 8. f4 g4 9. c5 e3";
const LAST_STARTS: &str = "standard,last_placer_starts=true";

/// Black places last. White then has a mill and removes two, and Black removes one.
const COUNTING: &str = "[Rules \"el_filja\"] [Position \"WWW/BB./W.B/W....B/.../.../... b 0 1 0\"]";

fn under(rules: &str, text: &str) -> Result<Entry, Error> {
    Reader::new(text.as_bytes()).with_fallback(Position::new(rules.parse().unwrap())).only()
}

fn spaced(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// The moves from the one at `first` on, of a record that has no warning.
fn moves_from(first: usize, entry: Result<Entry, Error>) -> String {
    let entry = entry.unwrap();
    assert_eq!(entry.warnings, []);
    spaced(entry.game.moves()[first..].iter().copied())
}

/// A line of play with all its passes and notes, and no numbers.
fn outline(line: &Variation) -> String {
    let mut words = Vec::new();
    for node in &line.moves {
        words.push(node.mv.to_string());
        words.extend(node.marks.iter().map(|mark| format!("${mark}")));
        words.extend(node.comments.iter().map(|comment| format!("{{{comment}}}")));
        for variation in &node.variations {
            words.push(format!("({})", outline(variation)));
            words.extend(variation.comments_after.iter().map(|comment| format!("{{{comment}}}")));
        }
    }
    words.join(" ")
}

fn movetext(record: &Record) -> String {
    let pgn = record.write(Format::Pgn).unwrap();
    assert_eq!(&read_one(&pgn).unwrap().record, record, "{pgn}");
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn random_game(rules: Rules, mut seed: u64) -> Game {
    let mut game = Game::new(rules);
    let mut next = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 32) as u32
    };
    while !game.is_over() {
        game.play(game.position().random_move(&mut next).unwrap()).unwrap();
    }
    game
}

fn regional_rules() -> impl Iterator<Item = Rules> {
    let presets = Preset::ALL.iter().filter(|it| it.is_regional()).map(|it| it.rules());
    let blockades = ["pass", "remove", "remove_and_move"];
    presets
        .chain(blockades.map(|it| format!("nerenchi,flying=false,blocked={it}").parse().unwrap()))
}

/// No pass, up to three removals glued to each word, and a number before every other word.
fn as_sanmill_writes(game: &Game) -> Vec<String> {
    let (mut words, mut glued) = (Vec::<String>::new(), 0);
    for (position, &mv) in game.positions().zip(game.moves()) {
        for step in position.steps(mv).unwrap().filter(|&step| step != Step::Pass) {
            glued = if matches!(step, Step::Capture(_)) && glued < 3 { glued + 1 } else { 0 };
            words.extend((glued == 0).then(String::new));
            *words.last_mut().unwrap() += &step.to_string();
        }
    }
    words
}

fn numbered(words: &[String]) -> String {
    (1..).zip(words.chunks(2)).map(|(number, it)| format!("{number}. {}\n", it.join(" "))).collect()
}

#[test]
fn games_that_people_have_pasted_are_read() {
    let read = |rules, name| {
        let path = format!("{}/../../testdata/records/{name}.pgn", env!("CARGO_MANIFEST_DIR"));
        under(rules, &std::fs::read_to_string(path).unwrap())
    };
    assert_eq!(read("standard", "russian-mill").unwrap().game.rules(), Rules::ONE_TIME);
    assert_eq!(moves_from(0, read("standard", "russian-mill")), "a7 b6 d7 d6 g7xb6");
    assert_eq!(moves_from(0, read("blocked=pass", "blocked-passes")), "d3-d2 pass d2-d3");
    assert_eq!(moves_from(17, read(LAST_STARTS, "defender-moves-first")), "e3 pass e3-d3");
    let from_hand = read("placing_mill=hand", "mill-takes-from-hand").unwrap().game;
    assert_eq!((from_hand.moves().len(), from_hand.position().hand(Side::Black)), (6, 5));
}

#[test]
fn sanmills_names_are_read_and_written() {
    for (preset, name, id) in [
        ("one_time", "Russian Mill", "russian_mill"),
        ("cheng_san_qi", "Cheng San Qi", "cheng_san_qi"),
        ("el_filja", "El Filja", "el_filja"),
        ("dooz", "Dooz", "dooz"),
        ("nerenchi", "Nerenchi", "nerenchi"),
        ("mul_mulan", "Mul-Mulan", "mul_mulan"),
        ("cham_gonu", "Cham Gonu", "cham_gonu"),
        ("zhi_qi", "Zhi Qi", "zhi_qi"),
        ("da_san_qi", "Da San Qi", "da_san_qi"),
    ] {
        for variant in [name, id] {
            let record = read_one(&format!("[Variant \"{variant}\"] d6 *")).unwrap().record;
            assert_eq!(record.start.rules().to_string(), preset);
            let tags = format!("[Variant \"{name}\"]\n\n");
            assert!(record.write(Format::Pgn).unwrap().contains(&tags), "{variant}");
        }
    }
    let house = under("placing_mill=count", "d6").unwrap().record.write(Format::Pgn).unwrap();
    assert!(house.contains("\"Custom\"]\n[Rules \"standard,placing_mill=count\"]"), "{house}");
}

#[test]
fn the_position_tells_a_capture_from_a_removal() {
    for joint in ["", " "] {
        let mill = format!("a7 b6 d7 d6 g7{joint}xb6");
        assert_eq!(moves_from(4, under("cheng_san_qi", &mill)), "g7xb6");
        let counted = format!("{COUNTING} e4{joint}xe5{joint}xb6{joint}xa7 a4-a1 *");
        assert_eq!(moves_from(0, read_one(&counted)), "e4 xe5 pass xb6 xa7 a4-a1");
    }
    let three_lines = "[Rules \"da_san_qi\"] [Position \"WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0\"]";
    let entry = read_one(&format!("{three_lines} 1. g7xd5xb2xa1 d6 *"));
    assert_eq!(moves_from(0, entry), "g7xb2xd5 pass xa1 d6");
    let error = under("dooz", "a7 b6 d7 d6 g7 xb6").unwrap_err();
    assert_eq!(error.code(), "not_from_board");
}

#[test]
fn whole_games_are_read_as_sanmill_writes_them() {
    let (mut passes, mut lone_removals) = (0, 0);
    for (rules, seed) in regional_rules().flat_map(|rules| (0..40).map(move |it| (rules, it))) {
        let game = random_game(rules, seed);
        let words = as_sanmill_writes(&game);
        let written = game.moves().iter().filter(|&&mv| mv != Move::PASS).map(Move::to_string);
        let apart = numbered(&words).replace('x', " x");
        for text in [numbered(&words), apart, numbered(&written.collect::<Vec<_>>())] {
            let entry = under(&rules.to_string(), &format!("{text}{}", game.result()));
            let entry = entry.unwrap_or_else(|error| panic!("{error}\n{rules}\n{text}"));
            assert_eq!((&entry.game, entry.warnings), (&game, vec![]), "{text}");
        }
        assert!(
            !movetext(&Record::from_game(&game)).contains("pass ")
                || game.moves().last() == Some(&Move::PASS)
        );
        passes += game.moves().iter().filter(|&&mv| mv == Move::PASS).count();
        lone_removals += words.iter().filter(|word| word.starts_with('x')).count();
    }
    assert!(passes > 100 && lone_removals > 0, "{passes} and {lone_removals}");
}

#[test]
fn a_missing_word_is_never_passed_over() {
    for (rules, seed) in regional_rules().flat_map(|rules| (0..3).map(move |it| (rules, it))) {
        let words = as_sanmill_writes(&random_game(rules, seed));
        for gap in 0..words.len().min(40).saturating_sub(2) {
            let mut words = words.clone();
            words[gap].clear();
            let text = numbered(&words);
            assert!(under(&rules.to_string(), &text).is_err(), "{rules}\n{text}");
        }
    }
}

#[test]
fn numbers_must_keep_to_one_way_of_counting() {
    for rest in [
        "10. pass e3-d3 11. c5-d5 d3-e3",
        "10.\npass e3-d3\n11. c5-d5 d3-e3",
        "10... e3-d3 11. c5-d5 d3-e3",
        "10. e3-d3 11. c5-d5 d3-e3",
        "10. e3-d3 c5-d5 11. d3-e3",
    ] {
        let entry = under(LAST_STARTS, &format!("{PLACED} {rest}"));
        assert_eq!(moves_from(18, entry), "pass e3-d3 c5-d5 d3-e3", "{rest}");
    }
    for (rest, message) in [
        ("11. e3-d3", "\"11.\" stands where white's move 10 should"),
        ("10... e3-d3 c5-d5 11. d3-e3", "\"11.\" stands where black's move 11 should"),
        ("10. c5-d5 e3-d3 11. d5-c5", "move 10... c5-d5 is illegal"),
        ("10. pass pass", "a side passes only when it has no other move"),
    ] {
        let error = under(LAST_STARTS, &format!("{PLACED} {rest}")).unwrap_err().to_string();
        assert!(error.contains(message), "{rest}: {error}");
    }
}

#[test]
fn the_old_rules_have_no_pass_and_no_removal() {
    for (text, code) in [
        ("1. d6 pass 2. f4", "cannot_pass"),
        ("1. d6 f4 2. xf4", "no_mill"),
        ("xd6", "bad_record"),
        ("a7 b6 d7 d6 g7xb6xd6", "too_many_captures"),
        (&format!("{PLACED} 10. e3-d3"), "opponents_piece"),
    ] {
        assert_eq!(read_one(text).unwrap_err().code(), code, "{text}");
    }
    let remark = read_one("1. d6 f4 pass the salt").unwrap().record;
    assert_eq!(outline(&remark.main_line), "d6 f4 {pass the salt}");
}

#[test]
fn notes_land_on_their_moves() {
    for (text, expected) in [
        ("e4xe5xb6xa7! {a}", "e4 xe5 pass xb6 xa7 $1 {a}"),
        ("e4? {a}xe5 {b}xb6!xa7", "e4 $2 {a} xe5 {b} pass xb6 $1 xa7"),
        ("e4 xe5 pass {a} (pass xd6) xb6 xa7", "e4 xe5 pass {a} (pass xd6) xb6 xa7"),
        ("1... e4 2. xe5 (2. xd6 3. xb6) 3. xb6 (3. xd6)", "e4 xe5 (xd6 pass xb6) pass xb6 (xd6)"),
        // Sanmill puts variations after the whole word, and repeats the step before a removal.
        (
            "1... e4xe5xb6xa7 (1... d1xb6xd6) {a} 2. a4-a1",
            "e4 (d1 xb6 pass xd6) {a} xe5 pass xb6 xa7 a4-a1",
        ),
        ("1... e4xe5xb6xa7 (xb6xd7)", "e4 xe5 pass xb6 (xb6 xd7) xa7"),
    ] {
        let entry = read_one(&format!("{COUNTING} {text} *")).unwrap();
        assert_eq!((outline(&entry.record.main_line).as_str(), entry.warnings), (expected, vec![]));
        movetext(&entry.record);
    }
    // Its variations have the main line's numbers, with the real sides.
    let text = format!("{PLACED} 10. e3-d3 c5-d5 (10. c5-c4 d3-e3 11. c4-c5) *");
    let entry = under(LAST_STARTS, &text).unwrap();
    assert!(outline(&entry.record.main_line).ends_with("e3-d3 c5-d5 (c5-c4 d3-e3 c4-c5)"));
}

#[test]
fn a_pass_is_written_only_where_a_reader_needs_it() {
    for (text, written) in [
        ("e4 xe5 xb6 xa7", "1... e4 2. xe5 3. xb6 xa7 *"),
        ("e4 xe5 pass {why} xb6", "1... e4 2. xe5 pass {why} 3. xb6 *"),
        ("e4 xe5", "1... e4 2. xe5 pass *"),
        ("e4", "1... e4 *"),
    ] {
        assert_eq!(movetext(&read_one(&format!("{COUNTING} {text} *")).unwrap().record), written);
    }
}

#[test]
fn a_game_that_stops_before_a_pass_comes_back_so() {
    let mut game = under(LAST_STARTS, PLACED).unwrap().game;
    assert_eq!(game.undo(), Some(Move::PASS));
    game.resign(Side::White).unwrap();
    let record = Record::from_game(&game);
    assert!(movetext(&record).ends_with("9. c5 e3 10. 0-1"));
    assert_eq!(read_one(&record.write(Format::Json).unwrap()).unwrap().game, game);
}

#[test]
fn a_last_pass_may_end_the_game_and_endless_ones_are_not_made() {
    let text = "[Position \"BWB/.../.../W....W/.../.W./WB. b 0 1 0\"] 1... g1 1-0";
    let entry = under(LAST_STARTS, text).unwrap();
    assert_eq!(entry.game.outcome().map(|it| it.reason), Some(Reason::Blocked));
    assert_eq!(moves_from(0, Ok(entry)), "g1 pass");

    let endless = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0";
    let deadlock =
        |moves| under(endless, &format!("[Position \"WWW/BBB/WBBW/BBB/WWW w 0 0 0\"] {moves} *"));
    assert_eq!(moves_from(0, deadlock("")), "");
    assert_eq!(moves_from(0, deadlock("pass pass")), "pass pass");
    assert_eq!(deadlock("b6-d6").unwrap_err().code(), "must_pass");
}

#[test]
fn a_record_may_stop_before_an_intervention_takes() {
    let entry = under("mul_mulan", "1. c3 a7 2. e3 g7 3. d7 *").unwrap();
    assert!(matches!(entry.warnings[..], [Warning::MissingCapture(_)]));
    assert_eq!(entry.game.moves().len(), 4);
}

#[test]
fn json_may_leave_passes_out_before_a_move() {
    let json = r#"{"version":1,"rules":"el_filja","start":"WWW/BB./W.B/W....B/.../.../... b 0 1 0",
        "moves":["e4",{"move":"xe5","variations":[{"moves":["xd6","xb6"]}]},"xb6"]}"#;
    let record = read_one(json).unwrap().record;
    assert_eq!(outline(&record.main_line), "e4 xe5 (xd6 pass xb6) pass xb6");
    assert!(record.write(Format::Json).unwrap().contains(r#""pass","xb6"]"#));
}

#[test]
fn other_dialects_keep_passes_and_removals() {
    for text in [
        "1... 13x9x4x1 2. 10-22",
        "1... 13 2. x9 pass 3. x4 x1 4. 10-22",
        "(1,3)\n-(1,2)\n-(2,8)\n-(3,8)\n(3,7)->(3,6)",
        "1\t\tPlace to e4, take e5, take b6, take a7\n2\ta4 -> a1",
    ] {
        let entry = read_one(&format!("{COUNTING}\n{text} *"));
        assert_eq!(moves_from(0, entry), "e4 xe5 pass xb6 xa7 a4-a1", "{text}");
    }
    let error = read_one("1. 5 pass").unwrap_err().to_string();
    assert!(error.contains("move 1... pass is illegal"), "{error}");
}

#[test]
fn settings_give_the_regional_options() {
    for (settings, rules) in [
        ("FlyPieceCount = 4", "fly_at=4"),
        ("MayRemoveMultiple = true", "max_captures=3"),
        ("IsDefenderMoveFirst = true", "last_placer_starts=true"),
        (
            "HasBannedLocations = true\nMayOnlyRemoveUnplacedPieceInPlacingPhase = false",
            "placing_mill=mark",
        ),
        (
            "MayOnlyRemoveUnplacedPieceInPlacingPhase = true\nHasBannedLocations = false",
            "placing_mill=hand",
        ),
        ("MillFormationActionInPlacingPhase = 4", "placing_mill=mark"),
        ("MillFormationActionInPlacingPhase = 5\nLeapCaptureEnabled = false", "placing_mill=count"),
        ("OneTimeUseMill = true", "different_mills=true"),
        ("RestrictRepeatedMillsFormation = true", "no_swing=true"),
        ("InterventionCaptureEnabled = true", "intervention=true"),
        ("StalemateAction = 1", "blocked=pass"),
        ("StalemateAction = 2", "blocked=remove_and_move"),
        ("StalemateAction = 3", "blocked=remove"),
        ("BoardFullAction = 0", "standard"),
        ("BoardFullAction = 0\nPiecesCount = 12", "pieces=12,board_full=loss"),
        ("BoardFullAction = 1\nPiecesCount = 12", "pieces=12,board_full=both_remove"),
        ("BoardFullAction = 3\nPiecesCount = 12", "pieces=12,board_full=remove"),
        (
            "BoardFullAction = 2\nPiecesCount = 12\nIsDefenderMoveFirst = true",
            "pieces=12,board_full=both_remove,last_placer_starts=true",
        ),
    ] {
        let entry = read_one(&format!("{settings}\n1. d6")).unwrap();
        assert_eq!((entry.game.rules(), entry.warnings), (rules.parse().unwrap(), vec![]));
    }
}

#[test]
fn black_thinning_a_full_board_first_is_refused_where_it_happens() {
    let settings = "PiecesCount = 12\nBoardFullAction = 2";
    let early = read_one(&format!("{settings}\n1. d6")).unwrap();
    assert!(matches!(early.warnings[..], [Warning::UnknownRules(..)]));
    let full = format!("{settings}\n{PLACED} 10. e5 d5 11. c3 c4 12. e4 d3xa7xb6");
    let error = read_one(&full).unwrap_err().to_string();
    assert!(error.contains("the setting \"BoardFullAction = 2\" needs rules"), "{error}");
}

#[test]
fn fens_hold_marks_and_removals() {
    for (rules, position, text) in [
        (
            "cheng_san_qi",
            "WWW/xB./.../....../.../.../... b 6 7 0",
            "********/@******X/OO*****O b p p 3 6 1 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        ),
        (
            "el_filja",
            "WWW/BB./W.B/W..B.B/.../.../... w 0 0 0 w:remove:counted_mills,b:pass,w:remove:counted_mills,b:remove:counted_mills",
            "*@@****O/@******@/OO@***OO w m r 5 0 5 0 2 1 -1 -1 -1 -1 0 0 13 ids:nodes",
        ),
        (
            "el_filja",
            "WW./BB./W.B/W..B.B/.../.../... w 0 0 0 w:remove:no_mills,b:remove:no_mills",
            "*@@****O/@******@/O*@***OO w m r 4 0 5 0 -1 -1 -1 -1 -1 -1 0 0 13 ids:nodes",
        ),
        (
            "blocked=remove_and_move",
            "BWB/.../.../W....W/.../.W./WBB b 0 0 0",
            "********/****O***/O@O@@OO@ b m r 5 0 4 0 0 1 -1 -1 -1 -1 0 0 10 ids:nodes s:1",
        ),
    ] {
        let position = Position::parse(rules.parse().unwrap(), position).unwrap();
        assert_eq!(fen::read(position.rules(), text).unwrap(), position);
        assert_eq!(fen::write(&position).unwrap(), text);
        assert!(fen::read(Rules::STANDARD, text).is_err(), "{text}");
    }
}

#[test]
fn a_fen_may_stand_before_or_between_several_captures() {
    let text = "@@@@@OO*/O@O@@O@@/O*@OOO** w m r 9 0 11 0 1 0 -1 -1 -1 -1 0 0 14 ids:nodes";
    let turn = fen::read_turn(Rules::DA_SAN_QI, text).unwrap();
    assert_eq!((turn.captures_pending(), turn.capturable().len()), (1, 11));
    let three = "@@XOXX@@/@OOOOO@@/*O@OOOX@ w p r 10 0 9 1 3 0 -1 -1 -1 -1 0 0 12 ids:nodes";
    let turn = fen::read_turn(Rules::DA_SAN_QI, three).unwrap();
    assert_eq!((turn.captures_pending(), turn.removals_owed(Side::White)), (2, 1));
}

#[test]
fn what_a_fen_cannot_hold_goes_into_the_position_tag() {
    let (mut held, mut refused) = (0, 0);
    for game in regional_rules().flat_map(|rules| (0..12).map(move |it| random_game(rules, it))) {
        for position in game.positions().filter(|it| !it.forced_turns().is_empty()) {
            let record = Record::from_game(&Game::from_position(*position));
            let pgn = record.write(Format::Pgn).unwrap();
            assert_eq!(read_one(&pgn).unwrap().record, record, "{pgn}");
            *(if pgn.contains("[FEN ") { &mut held } else { &mut refused }) += 1;
        }
    }
    assert!(held > 20 && refused > 20, "{held} and {refused}");
}

#[test]
fn words_may_be_numbered_from_either_side_when_black_begins_with_a_removal() {
    let start =
        "WWW/..B/W.B/....../B.B/W../BB. b 0 0 0 b:remove:counted_mills,w:remove:counted_mills";
    for moves in ["1... xa7xa1 2. d1-d2", "1. xa7xa1 d1-d2"] {
        let text = format!("[Variant \"El Filja\"]\n[Position \"{start}\"]\n\n{moves} *");
        let entry = merels_records::Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(entry.game.moves().len(), 3, "{moves}");
    }
}
