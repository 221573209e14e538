//! Records as people paste them: each is read rightly, or the reader says why not.

use std::path::Path;

use merels::{GameResult, Reason, Rules, Side};
use merels_records::{Entry, Format, Reader, Variation, Warning, read_one};

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/records");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn read(text: &str) -> Entry {
    read_one(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn moves(entry: &Entry) -> String {
    entry.game.moves().iter().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// The moves of each game, or its error's code.
fn games(text: &str) -> Vec<String> {
    let entries = Reader::new(text.as_bytes());
    entries.map(|entry| entry.map_or_else(|it| it.code().into(), |it| moves(&it))).collect()
}

/// The movetext as we write it, on one line.
fn written(entry: &Entry) -> String {
    let pgn = entry.record.write(Format::Pgn).unwrap();
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn ordinary_records_are_read_without_a_warning() {
    for (name, expected) in [
        ("settings-header-dropped.txt", "1. b4 d2 2. f4 d6 *"),
        ("old-fen.pgn", "1... d2 2. f4 *"),
        ("bare-fen.txt", "*"),
        ("slash-separated.txt", "1. b4 d2 2. f4 d6 3. a4 c4 4. g4 e4 *"),
        ("trailing-remark.txt", "1. b4 d2 2. f4 d6 {← too slow} *"),
        ("evaluation-signs.pgn", "1. b4 d2 2. f4?! $10 d6 3. a4 $16 c4 4. g4 $18 *"),
        ("goldtoken.txt", "1. a1 b6 2. d1 d6 3. g1xd6 d6 *"),
        ("abandoned-unfinished.pgn", "1. d2 d6 2. f4 f2 *"),
    ] {
        let entry = read(&sample(name));
        assert_eq!((written(&entry).as_str(), &entry.warnings), (expected, &vec![]), "{name}");
    }
}

#[test]
fn what_people_type_among_moves_is_understood_or_kept() {
    for (text, expected) in [
        ("1.d6/f4/2.b4/d2", "1. d6 f4 2. b4 d2 *"),
        ("1. d6 | f4 | 2. b4 | d2", "1. d6 f4 2. b4 d2 *"),
        ("1. 5 14 / 2. 10 20 1/2", "1. d6 f4 2. a4 d2 1/2-1/2"),
        (
            "1. d6+= f4-+ 2. b4∓ d2 −/+ 3. a1⁉ g1 ∞ ½",
            "1. d6 $14 f4 $19 2. b4 $17 d2 $17 3. a1!? g1 $13 1/2-1/2",
        ),
        ("1. d6 f4 0:1", "1. d6 f4 0-1"),
        ("1. d6 f4 0,5-0,5", "1. d6 f4 1/2-1/2"),
        ("1. d6 f4 1/2 - 1/2 agreed", "1. d6 f4 1/2-1/2 {agreed}"),
        (
            "1. d6 much too slow for my taste\n1... f4",
            "1. d6 {much too slow for my taste} 1... f4 *",
        ),
        ("1. d6 f4 - a blunder (really)\n2. b4", "1. d6 f4 {- a blunder (really)} 2. b4 *"),
        ("1. d6 f4 // the usual\n2. b4", "1. d6 f4 {the usual} 2. b4 *"),
        ("1. d6 f4 白方认输 0-1", "1. d6 f4 {白方认输} 0-1"),
        ("1. d6 (1. f4 is as good) f4", "1. d6 (1. f4 {is as good}) 1... f4 *"),
        ("1. d6 (1. f4 1-0) f4", "1. d6 (1. f4 {1-0}) 1... f4 *"),
        ("1. d6\n\nthen came\n1... f4 *", "1. d6 {then came} 1... f4 *"),
        (
            "Final [2026]\n1. d6 *\n\nTyped by Bo\n\n{and checked}",
            "{Final [2026]} 1. d6 * {Typed by Bo} {and checked}",
        ),
        ("1. d6 f4 1-0\n1-0", "1. d6 f4 1-0"),
        ("1 5 14\n2 20 11", "1. d6 f4 2. d2 b4 *"),
    ] {
        let entry = read(text);
        assert_eq!((written(&entry).as_str(), &entry.warnings), (expected, &vec![]), "{text}");
    }
    let naming_a_move = read("1. d6 f4 but b4 was better\n2. d2");
    assert_eq!(naming_a_move.warnings, [Warning::DoubtfulComment(1)]);
}

#[test]
fn a_title_goes_with_the_game_below_it() {
    let text =
        "Game one\n1. d6 1-0\nA rout.\n\nGame two\n[White \"Bo\"]\n1. f4 0-1\nGame three\n1. b4 *";
    let found: Vec<_> = Reader::new(text.as_bytes()).map(|it| written(&it.unwrap())).collect();
    let expected =
        ["{Game one} 1. d6 1-0 {A rout.}", "{Game two} 1. f4 0-1", "{Game three} 1. b4 *"];
    assert_eq!(found, expected);
}

#[test]
fn a_missing_move_is_an_error() {
    let error = read_one(&sample("missing-move.pgn")).unwrap_err().to_string();
    assert!(error.contains("\"3.\" stands where black's move 2 should"), "{error}");
    for text in [
        "1. d6 f4 2. b4 2. d2 3. g7 4. a1",
        "1. d6 f4 3. b4 a1",
        "1. d6 f4 2... d2",
        "1. d6 f4 2. d2 3. 1-0",
        "1. d6 f4 b4 2. d2",
        "3. a1 g1 4. d1 d2",
        "1. 5 13 2. 20 3. 14 21",
        "1 5 14\n2 20\n3 22 24",
        "1\tPlace to a1\tPlace to b6\n2\t\tPlace to d6",
        "1. d6 oops f4 2. b4 d2",
    ] {
        assert!(read_one(text).is_err(), "{text}");
    }
}

#[test]
fn a_variation_whose_numbers_do_not_fit_is_kept_as_a_comment() {
    for (text, expected) in [
        (&*sample("variation-number-misfit.pgn"), "1. b4 d2 {(1... f4 2. d6 g4 2... a4)} 2. f4 *"),
        (&sample("nested-variation.pgn"), "1. d6 f4 (1... b4 {(2. a1)} 2. d2) 2. d2 *"),
        ("1. d6 f4 (1. b4 {why not} (3. a1)) 2. d2", "1. d6 f4 {(1. b4 why not (3. a1))} 2. d2 *"),
        ("1. d6 (1. b4 2. a1) f4 (2. d2)", "1. d6 {(1. b4 2. a1)} 1... f4 {(2. d2)} *"),
    ] {
        let entry = read(text);
        assert_eq!(written(&entry), expected);
        assert_eq!(entry.warnings, [Warning::VariationNumbers(1)]);
    }
}

#[test]
fn settings_give_the_rules() {
    let rules = |text: &str| text.parse::<Rules>().unwrap();
    let sample = read(&sample("settings-header-dropped.txt"));
    assert_eq!(sample.game.rules(), rules("board=twelve,pieces=12,flying=false"));

    let report = "Sanmill 3.7.0\nSkillLevel = 1\nPiecesCount = 10\nFlyPieceCount = 3\nMayMoveInPlacingPhase = True\n\
        MayRemoveFromMillsAlways = true\nMayRemoveMultiple = true\nHasBannedLocations = false\nNMoveRule = 60\n\
        EndgameNMoveRule = 100\nThreefoldRepetitionRule = true\nBoardFullAction = 0\nStalemateAction = 4\n\n 1.    b4    d2\n";
    let entry = read(report);
    let expected =
        rules("tabletop,max_captures=3,pieces=10,move_while_placing=true,quiet_limit=30");
    assert_eq!((entry.game.rules(), &entry.warnings), (expected, &vec![]));
    assert_eq!(written(&entry), "{Sanmill 3.7.0} {SkillLevel = 1} 1. b4 d2 *");

    let both = Reader::new(&b"MayFly = false\n1. d6\nPiecesCount = 10\n1. f4"[..]);
    let found: Vec<_> = both.map(|entry| entry.unwrap().game.rules()).collect();
    assert_eq!(found, [rules("flying=false"), rules("pieces=10")]);

    for (setting, code) in [
        ("FlyPieceCount = 5", "unsupported_variant"),
        ("StalemateAction = 5", "unsupported_variant"),
        (
            "HasBannedLocations = true\nMayOnlyRemoveUnplacedPieceInPlacingPhase = true",
            "unsupported_variant",
        ),
        ("PiecesAtLeastCount = 4", "unsupported_variant"),
        ("PiecesCount = 40", "bad_value"),
        ("HasDiagonalLines = maybe", "bad_record"),
        ("MayFly = true\nMayFly = false", "conflicting_record"),
    ] {
        assert_eq!(games(&format!("{setting}\n1. d6")), [code]);
    }
}

#[test]
fn a_position_on_its_own_is_a_start_and_an_engines_is_not() {
    let after_b4 = ".../.../.../.W..../.../.../... b 8 9 0";
    let engines = read(&sample("fen-line-phantom-games.txt"));
    assert_eq!((moves(&engines).as_str(), &engines.warnings), ("b4 d2 f4 d6", &vec![]));
    assert!(engines.record.main_line.comments_before[0].starts_with("position fen"));
    let bare = read(&sample("bare-fen.txt"));
    assert_eq!(bare.record.start.to_string(), ".../W../.../....../.../.../... b 8 9 0");

    let short = "********/******O*/******** b p p 1 8 0 9 0 0 1";
    for text in [
        format!("{short}\n1... d2"),
        format!("FEN: {short} moves d2"),
        format!("{short} 7... d2"),
        format!("{after_b4}\nd2"),
    ] {
        let entry = read(&text);
        assert_eq!((entry.record.start.to_string(), moves(&entry)), (after_b4.into(), "d2".into()));
    }
    assert_eq!(games(&format!("{short}\n{short}\nd2\n{short}")), ["", "d2", ""]);
    assert_eq!(written(&read(&format!("1. b4\n{short}"))), format!("1. b4 {{{short}}} *"));
    assert_eq!(games(&format!("{}\n1... d2", &short[..30])), ["bad_fen"]);
    assert_eq!(
        read(&format!("From {short} or so, as I recall it now, she played\nd2")).warnings,
        [Warning::DoubtfulTitle(1)]
    );
}

#[test]
fn rings_and_seats() {
    let entry = read(&sample("ring-coordinates.txt"));
    assert_eq!((moves(&entry).as_str(), &entry.warnings), ("d7 d2 g7 f2 a7xf2", &vec![]));
    assert_eq!(entry.record.main_line.moves[4].comments, ["00:04.500", "00:05.000"]);

    let shifts =
        "[Rules \"lasker\"]\n 1.    (3,1)    (1,1)\n 2.    (3,1)->(3,2)    (1,1) -> (1,8) *";
    assert_eq!(moves(&read(shifts)), "d7 d5 d7-g7 d5-c5");
    let two = "r3 s000 t00\n(3,1) 00:00.000\nPlayer2 give up!\nr3 s000 t00\n(2,1) 00:00.000\n";
    assert_eq!(games(two), ["d7", "d6"]);
    let first = Reader::new(two.as_bytes()).next().unwrap().unwrap();
    assert!(matches!(first.warnings[..], [Warning::UnknownRules(..)]), "{:?}", first.warnings);
    assert!(read_one("(3,1)\n(4,1)").is_err());
}

#[test]
fn goldtokens_page_is_kept_around_its_rows() {
    let rows = sample("goldtoken.txt");
    let page =
        format!("GoldToken\n[Home] 12\n3 4\nMove\tAda\tBo\n{rows}\nQuick Jump\n1 2 3\n(c) 2026\n");
    for text in [page.clone(), page.replace('\t', "  "), page.replace('\n', "\r\n")] {
        let entry = read(&text);
        assert_eq!((moves(&entry).as_str(), &entry.warnings), ("a1 b6 d1 d6 g1xd6 d6", &vec![]));
        let Variation { comments_before, moves, .. } = &entry.record.main_line;
        assert_eq!((comments_before.len(), moves[5].comments.len()), (4, 3));
    }
    assert_eq!(games(&page.repeat(2)).len(), 2);
    let shift = "[Rules \"lasker\"]\n1\tPlace to a1\tPlace to b6\n2\ta1 -> a4\tb6 -> b4\t*";
    assert_eq!(moves(&read(shift)), "a1 b6 a1-a4 b6-b4");
}

#[test]
fn half_a_point_is_a_draw() {
    let text = sample("result-half.pgn");
    let results: Vec<_> =
        Reader::new(text.as_bytes()).map(|it| it.unwrap().record.result).collect();
    assert_eq!(results, [GameResult::Draw; 2]);
}

#[test]
fn pgn_and_json_may_share_a_file() {
    assert_eq!(games(&sample("pgn-then-json.pgn")), ["a7 b6", "d6 f4", "d6 f4", "d6 f4"]);
    let json = r#"{"moves":["d6"],"rules":"standard","version":1}"#;
    let pgn = "[White \"Ada\"]\n1. f4 *";
    for (text, expected) in [
        (
            format!("{json}\n{pgn}\n[\n{json},{json}]\n1. b4\n{json}"),
            &["d6", "f4", "d6", "d6", "b4", "d6"][..],
        ),
        (format!("{pgn}{json}"), &["f4", "d6"]),
        (format!("[White \"Ada\"]\n1. f4\n{json}"), &["f4", "d6"]),
        (format!("{}\n{pgn}", &json[..20]), &["bad_record", "f4"]),
        (format!("My games\n{json}"), &["no_game", "d6"]),
        ("[White \"Ada\"]\n\n{\"moves\": many} 1. f4\n{\"why\": no} *".into(), &["f4"]),
    ] {
        assert_eq!(games(&text), expected, "{text}");
    }
    let both = merels_records::Record::from_json(&format!("{json}\n{json}"));
    assert_eq!(both.unwrap_err().code(), "several_games");
}

#[test]
fn a_record_that_is_cut_off_does_not_look_finished() {
    for (name, expected) in [
        ("tags-only.pgn", ""),
        ("cut-off-after-a-move.pgn", "d6 f4 b4 d2 g7"),
        ("cut-off-in-a-number.txt", "d6 f4 d2"),
    ] {
        let entry = read(&sample(name));
        assert_eq!((moves(&entry).as_str(), &entry.warnings[0]), (expected, &Warning::CutOff));
        let again = read(&entry.record.write(Format::Pgn).unwrap());
        assert_eq!((again.record.result, again.game.outcome()), (GameResult::Unfinished, None));
        assert!(
            again.record.main_line.comments_after[0].starts_with("Cut off. The result was given")
        );
    }
    let resigned = read("[Result \"1-0\"]\n[Termination \"resignation\"]\n1. d6");
    assert_eq!((resigned.game.outcome(), resigned.record.ending), (None, None));
    for text in ["1. d6 f4 2.", "1. d6 f4 *\n1. b4", "1. 5 14 2. 20 1"] {
        let last = Reader::new(text.as_bytes()).last().unwrap().unwrap();
        assert_eq!(last.warnings.len(), 1, "{text}");
    }
}

#[test]
fn a_game_without_a_closing_result_is_whole_where_more_shows_it() {
    let won = read("[Rules \"three\"]\n[Result \"1-0\"]\n1. d4 d5 2. c5 e5 3. e3xd5");
    let followed = "[Result \"1-0\"]\n1. d6\n\n[Result \"0-1\"]\n1. f4 0-1";
    for entry in [won, Reader::new(followed.as_bytes()).next().unwrap().unwrap()] {
        assert_eq!((entry.record.result, entry.warnings), (GameResult::WhiteWins, vec![]));
    }
}

#[test]
fn an_abandoned_game_can_be_played_on_to_any_ending() {
    let Entry { record, game, .. } = read(&sample("abandoned-unfinished.pgn"));
    let mut won = game.clone();
    let (mut state, mut resigned) = (1_u32, game.clone());
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state
    };
    while let Some(mv) = won.position().random_move(&mut random) {
        won.play(mv).unwrap();
    }
    resigned.resign(Side::White).unwrap();
    assert!(won.result().winner().is_some());
    for (game, ending) in [(game, None), (won, None), (resigned, Some(Reason::Resignation))] {
        let mut record = record.clone();
        record.follow(&game);
        for format in [Format::Pgn, Format::Json] {
            let again = read(&record.write(format).unwrap());
            assert_eq!((&again.game, again.record.ending), (&game, ending));
            assert_eq!(again.record.tag("Termination").is_some(), !game.is_over());
        }
    }
}

#[test]
fn a_lost_move_is_an_error_where_no_number_would_show_it() {
    for text in [
        "d6 f4\nd2 al\nb4 g7\n",
        "d6 f4\nd2 --\nb4 g7\n",
        "d6\ndz\nb4\n",
        "d6\npass\nb4\n",
        "d6,f4\nd2,\nb4,g7\n",
        "d6\tf4\n\td2\nb4\tg7\n",
        "d6 f4\nd2 ...\nb4 g7\n",
        "1. d6 f4 2. d2 \u{430}1\n",
        "1. d6 f4 2. d2 ｂ４\n",
        "1. d6 f4 2. d2 *b4*\n",
    ] {
        assert!(Reader::new(text.as_bytes()).all(|entry| entry.is_err()), "{text}");
    }
    for text in ["d6 f4\nd2 b4\ng7\n", "d6\nf4\nd2 b4\ng7", "1. d6 ok\nf4 2. d2 b4 3. g7 gg"] {
        let entry = read(text);
        assert_eq!((moves(&entry).as_str(), entry.warnings), ("d6 f4 d2 b4 g7", vec![]), "{text}");
    }
}

#[test]
fn plain_words_that_may_have_changed_the_game_are_named() {
    for (text, line) in [
        ("1. d6 f4\n2. d2 b4\nd7 was better here\n", 3),
        ("a1 opening\n\nd6 f4 d2\n", 1),
        ("1. d6 f4\n2. d2 b4\nMatch score so far 1-0\n", 3),
        ("Game 1\nd6 f4 d2\nGame 2\nb4 a1 g7\n", 3),
    ] {
        assert_eq!(read(text).warnings, [Warning::DoubtfulComment(line)], "{text}");
    }
    assert_eq!(read("1. d6 f4\nBlack resigns 1-0\n").warnings, []);
    assert_eq!(
        written(&read("1. d6 f4\n2. d2 b4\n3 points to Ada")),
        "1. d6 f4 2. d2 b4 {3 points to Ada} *"
    );
}

#[test]
fn rules_above_the_moves_are_heeded_and_those_below_make_no_game() {
    for (title, rules) in [
        ("tabletop,flying=false", "tabletop,flying=false"),
        ("pieces=10", "standard,pieces=10"),
        ("# Morabaraba", "morabaraba"),
        ("Twelve Men's Morris", "twelve"),
        ("Rules: lasker", "lasker"),
        ("Variant: Morabaraba", "morabaraba"),
        ("\"MayFly\": false,", "standard,flying=false"),
        ("- MayFly: false", "standard,flying=false"),
        ("PiecesCount 12", "standard,pieces=12"),
        ("Nine Men's Morris", "standard"),
    ] {
        let entry = read(&format!("{title}\n1. d6 f4\n"));
        assert_eq!(
            (entry.game.rules(), entry.warnings),
            (rules.parse().unwrap(), vec![]),
            "{title}"
        );
    }
    assert_eq!(read("A game of Morabaraba\n1. d6 f4\n").warnings, [Warning::DoubtfulTitle(1)]);
    let below = games("1. d6 f4 1-0\nMayFly = false\n");
    assert_eq!(below, ["d6 f4", games("just words").remove(0).as_str()]);
}
