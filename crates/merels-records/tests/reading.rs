//! Files as people and other programs save them.

use std::io::Read;
use std::path::Path;

use merels::{GameResult, Position, Reason, RuleOption, Rules, Side};
use merels_records::{Encoding, Entry, Error, Reader, Warning, fen, read_one};

const CLEAN: &str =
    "[White \"Zoë\"]\n[Result \"1-0\"]\n\n1. d4 d5 {a note} 2. c5 e3 3. e5 c3 4. c5-c4 d5-c5 1-0\n";

fn read_all(text: &str) -> Vec<Result<Entry, Error>> {
    Reader::new(text.as_bytes()).collect()
}

fn on_three(bytes: &[u8]) -> Entry {
    Reader::decoding(bytes, Encoding::default())
        .with_fallback(Position::new(Rules::THREE))
        .only()
        .unwrap()
}

fn moves(entry: &Entry) -> String {
    entry.game.moves().iter().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

fn error(text: &str) -> String {
    read_one(text).unwrap_err().to_string()
}

#[test]
#[ignore = "it needs other projects' files, which cannot be kept here"]
fn real_games_replay_to_their_known_ends() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside/games");
    for (name, count, board, reason, declared) in [
        ("playok.txt", 39, "1-0", Some(Reason::Blocked), "1-0"),
        ("sanmill-finished.pgn", 40, "0-1", Some(Reason::TwoPieces), "0-1"),
        ("sanmill-padded.pgn", 49, "1-0", Some(Reason::TwoPieces), "*"),
        ("sanmill-resigned.pgn", 37, "*", None, "1-0"),
    ] {
        let Entry { game, record, .. } =
            Reader::new(std::fs::File::open(folder.join(name)).unwrap()).only().unwrap();
        assert_eq!(
            (game.moves().len(), game.result().name(), record.result.name()),
            (count, board, declared)
        );
        assert_eq!(game.outcome().map(|outcome| outcome.reason), reason);
    }
}

#[test]
fn untidy_files_read_like_the_clean_one() {
    let clean = on_three(CLEAN.as_bytes());
    assert_eq!(moves(&clean), "d4 d5 c5 e3 e5 c3 c5-c4 d5-c5");
    let (tags, movetext) = CLEAN.split_once("\n\n").unwrap();
    let with = |movetext: &str| format!("{tags}\n\n{movetext}");
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', " "),
        CLEAN.replace(' ', "\n"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace('-', "–"),
        CLEAN.replace(" \"", " “").replace("\"]", "”]"),
        format!("% private\n{CLEAN}TXT\u{1a}"),
        with(&movetext.to_uppercase().replace("A NOTE", "a note")),
        with(&movetext.replace('-', " - ")),
        with(&movetext.replace('-', "-\n")),
        with(&movetext.replace(". ", ".")),
        with(&movetext.replace(". ", " ")),
        with("d4, d5 ; a note\nc5, e3, e5, c3, c5c4, d5c5 1-0"),
        with("1. d4 1. d5 {a note} 2. c5 2... e3 3. e5 3… c3 4. c5-c4 4. ... d5-c5 *"),
    ];
    for bytes in variants.iter().map(String::as_bytes).chain([&utf16[..]]) {
        let entry = on_three(bytes);
        assert_eq!(
            (&entry.record, entry.warnings),
            (&clean.record, vec![]),
            "{}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn the_text_around_a_game_is_kept() {
    let text = format!("Club night, game 3\n==========\n2026-01-02\n\n{CLEAN}\nExported by hand\n");
    let (entry, mut expected) = (on_three(text.as_bytes()), on_three(CLEAN.as_bytes()).record);
    expected.main_line.comments_before = vec!["Club night, game 3".into(), "2026-01-02".into()];
    expected.main_line.comments_after = vec!["Exported by hand".into()];
    assert_eq!((entry.record, entry.line, entry.warnings), (expected, 5, vec![]));
}

#[test]
fn playok_numbers_the_points() {
    for text in ["1. 1 4 2.\n2 5 3. 3x4 24 1-0 TXT", "Game 1\n1 4 2 5 3 x4 24 1–0"] {
        let entry = read_one(text).unwrap();
        assert_eq!(
            (moves(&entry).as_str(), entry.record.result),
            ("a7 b6 d7 d6 g7xb6 g1", GameResult::WhiteWins)
        );
    }
    assert_eq!(error("1. 5 13\n2. 5"), "line 2: move 2. 5 (d6) is illegal: d6 is occupied");
    assert_eq!(error("1. 5 25"), "line 1: expected a move, with points from 1 to 24, not \"25\"");
}

#[test]
fn captures_may_stand_apart() {
    for capture in ["g7 xb6", "g7 x b6", "g7x\nb6", "g7 {mill} ×b6"] {
        assert_eq!(
            moves(&read_one(&format!("a7 b6 d7 d6 {capture}")).unwrap()),
            "a7 b6 d7 d6 g7xb6"
        );
    }
}

#[test]
fn black_starts_after_three_dots() {
    assert_eq!(
        read_one("1... d6 2. f4").unwrap().record.start,
        Position::with_first(Rules::STANDARD, Side::Black)
    );
}

#[test]
fn a_record_may_stop_before_a_capture() {
    let entry = read_one("1. a7 b6 2. d7 d6 3. g7 *").unwrap();
    assert_eq!(moves(&entry), "a7 b6 d7 d6");
    assert!(matches!(entry.warnings[..], [Warning::MissingCapture(_)]));
    assert!(error("1. a7 b6 2. d7 d6 3. g7 f4").contains("3. g7 is illegal: a mill has closed"));
}

#[test]
fn a_record_may_play_on_past_a_draw() {
    for (rules, option) in [
        ("standard,repetition=2", RuleOption::Repetition),
        ("standard,quiet_limit=2", RuleOption::QuietLimit),
        ("standard,endgame_limit=2", RuleOption::EndgameLimit),
    ] {
        let start = "[FEN \"..W/.../..W/...BB./..B/.../W.. w 0 0 0\"]";
        let entry =
            read_one(&format!("[Rules \"{rules}\"]{start} e5-d6 f4-a7 d6-e5 a7-f4 e5-d6 *"))
                .unwrap();
        assert_eq!(
            (entry.game.moves().len(), entry.warnings),
            (5, vec![Warning::PlayedPastDraw(option)])
        );
        assert_eq!(entry.game.rules().get(option).to_string(), "0");
    }
    assert!(error("[Rules \"three\"] d4 d5 c5 e5 e3xd5 c3").contains("the game is over"));
}

#[test]
fn variants_are_known_by_name_or_refused_by_name() {
    let rules_of =
        |name| read_one(&format!("[Variant \"{name}\"] d6")).map(|entry| entry.game.rules());
    assert_eq!(rules_of("TWELVE MEN’S MORRIS").unwrap(), Rules::TWELVE);
    assert_eq!(rules_of("lasker_morris").unwrap(), Rules::LASKER);
    for name in ["Experimental", "Hop Mill"] {
        assert!(
            rules_of(name).unwrap_err().to_string().contains(&format!("\"{name}\" needs rules"))
        );
    }
    let custom = on_three(b"[Variant \"Custom\"] d4 *");
    assert_eq!(custom.warnings, [Warning::CustomVariant(Rules::THREE)]);
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_read() {
    let good = "[Event \"good\"]\n\n1. d6 f4 *\n\n";
    for (bad, message) in [
        ("1. d6 f4\n2. b4 f4 *", "line 8: move 2... f4 is illegal: f4 is occupied"),
        ("1. d6 h9 *", "line 7: \"h9\" is not a point"),
        ("1. d6 {oops *", "line 7: a comment is never closed"),
        ("1. d6 (1. f4 *", "line 7: a variation is never closed"),
        (
            "1. d6 (1. d6-d5) *",
            "line 7: move 1. d6-d5 is illegal: all pieces must be placed before any moves",
        ),
        ("1. d6 ) *", "line 7: expected a move, not \")\""),
        ("[White \"Ada\n[Black \"Bo\"]\n1. d6 *", "line 7: a tag is never closed"),
        ("[Result \"0-1\"]\n1. d6 1-0", "line 8: the result is given as both \"0-1\" and \"1-0\""),
        (
            "[SetUp \"1\"]\n1. d6 *",
            "line 7: expected a FEN tag with the position, not \"[SetUp \"1\"] alone\"",
        ),
    ] {
        let entries = read_all(&format!("{good}[Event \"bad\"]\n\n{bad}\n\n{good}"));
        let found: Vec<_> = entries
            .iter()
            .map(|entry| entry.as_ref().map_or_else(Error::to_string, moves))
            .collect();
        assert_eq!(found, ["d6 f4", message, "d6 f4"]);
    }
}

#[test]
fn games_need_no_result_to_be_told_apart() {
    for text in [
        "1. d6 f4\n\n1. b4 d2\n",
        "1. d6 f4\n\nGame 2\n[Event \"?\"]\n1. b4 d2",
        "d6 f4 * b4 d2",
        "Ada\n\nd6 f4\n\nBo\n\nb4 d2",
        "1. d6 f4\n-----\n1. b4 d2",
    ] {
        assert_eq!(
            read_all(text).iter().map(|entry| moves(entry.as_ref().unwrap())).collect::<Vec<_>>(),
            ["d6 f4", "b4 d2"]
        );
    }
}

#[test]
fn a_mistyped_first_line_is_not_taken_for_a_title() {
    assert!(error("d9 f4\nb4 d2").contains("\"d9\" is not a point"));
    assert!(error("1. d6 ff4 2. b4 d2").contains("\"ff4\" is not a move"));
    assert_eq!(read_one("The d6 opening\n1. d6").unwrap().warnings, [Warning::DoubtfulTitle(1)]);
    assert_eq!(error("just some words"), "line 1: no game was found in \"just some words\"");
    assert_eq!(error("\n"), "no game was found");
}

#[test]
fn undecodable_bytes_spoil_only_their_game() {
    let bytes = b"[White \"Zo\xeb\"]\n1. d6 *\n\n[White \"Bo\"]\n1. f4 *";
    let entries: Vec<_> = Reader::decoding(&bytes[..], Encoding::default()).collect();
    assert_eq!(
        (entries[0].as_ref().unwrap_err().code(), moves(entries[1].as_ref().unwrap()).as_str()),
        ("undecodable", "f4")
    );
    for before in ["1. b4 *\n", "1. b4\n\n"] {
        let entries: Vec<_> = Reader::new(before.as_bytes().chain(&bytes[..])).collect();
        assert_eq!(entries.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    }
    let first = Reader::decoding(&bytes[..], "windows-1252".parse().unwrap()).next().unwrap();
    assert_eq!(first.unwrap().record.tag("white"), Some("Zoë"));
}

/// `opening`, and then `filler` for ever.
fn endless(opening: &'static str, filler: &'static str) -> impl Read {
    struct Cycle(std::iter::Cycle<std::str::Bytes<'static>>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
        }
    }
    opening.as_bytes().chain(Cycle(filler.bytes().cycle()))
}

#[test]
fn input_past_a_limit_is_refused_without_reading_on() {
    for (opening, filler) in [
        ("", "d6 "),
        ("", "5 "),
        ("d6 ", "(d6 "),
        ("d6 {", "a"),
        ("d6 ", "{}"),
        ("d6 ", "()"),
        ("d6 ", "! "),
        ("d6 ", "1. "),
        ("d6 ", "* "),
        ("", "[A \"\"]"),
        ("{\"version\":1,\"moves\":[", "{},"),
        ("[White \"", "a"),
        ("", " "),
        ("", "a title\n"),
        ("{\"version\":1,\"moves\":", "["),
        ("{\"version\":1,\"rules\":\"", "a"),
    ] {
        let first = Reader::new(endless(opening, filler)).next().unwrap();
        assert_eq!(first.unwrap_err().code(), "over_limit", "{opening}{filler}");
    }
}

#[test]
fn the_game_after_a_refused_one_is_read() {
    for refused in ["d6 ".repeat(100_001), format!("d6 {{{} 1-0 }}", "a ".repeat(8_100_000))] {
        let entries = read_all(&format!("{refused} *\n\n[Event \"?\"]\nf4 *"));
        assert_eq!(entries[0].as_ref().unwrap_err().code(), "over_limit");
        assert_eq!((entries.len(), moves(entries[1].as_ref().unwrap()).as_str()), (2, "f4"));
    }
}

#[test]
fn games_stream_out_of_an_endless_file() {
    assert_eq!(
        Reader::new(endless("", "1. d6 f4 *\n")).take(50_000).filter(Result::is_ok).count(),
        50_000
    );
}

#[test]
fn json_may_be_a_list_and_a_bad_object_spares_the_rest() {
    let good = r#"{"version":1,"rules":"standard","moves":["d6"]}"#;
    assert_eq!(read_all(&format!("[\n{good},\n{good}]")).iter().flatten().count(), 2);
    for (bad, message) in [
        (
            r#"{"version":1,"rules":"standard","moves":["d6","#,
            "line 2: a JSON object is never closed",
        ),
        (r#"{"version":2,"variant":7}"#, "line 2: unknown record format version 2"),
        (
            r#"{"version":1,"rules":"standard","moves":["d6","d6"]}"#,
            "line 2: move 1... d6 is illegal",
        ),
        (r#"{"version":1,"rules":"standard","moves":["q"]}"#, "\"q\" is not a move"),
        ("nonsense", "line 2: no game was found in \"nonsense\""),
    ] {
        let entries = read_all(&format!("{good}\n{bad}\n{good}\n"));
        assert_eq!(
            entries.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true],
            "{bad}"
        );
        assert!(entries[1].as_ref().unwrap_err().to_string().contains(message), "{:?}", entries[1]);
    }
}

#[test]
fn fens_are_checked() {
    let read = |text: &str| fen::read(Rules::STANDARD, text).map(|position| position.to_string());
    let old = "****OO@@/OO@OOOOO/******** b m s 9 0 3 0 0 0 0 0 0 0 0 0 1";
    assert_eq!(read(old).unwrap(), ".../WWW/B../.WB.B./WW./WWW/... b 0 0 0");
    let over = "O*******/OO@@****/******** w o ? 3 0 2 0 0 0 -1 -1 -1 -1 0 0 30 ids:nodes";
    assert!(read(over).unwrap().ends_with(" b 0 0 0"));
    for (text, message) in [
        (
            "********/@******@/OO*****O w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
            "a capture is pending",
        ),
        (&old.replace("s 9", "s 8"), "counts 8 white pieces on the board, but shows 9"),
        (&old.replacen('*', "X", 1), "a mark on d5 needs placing_mill=mark"),
        (&format!("{old} c:w-0"), "\"c:w-0\" belongs to a variant"),
        (&old[..40], "needs 17 fields"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(message), "{text}");
    }
}

#[test]
fn what_people_paste_around_a_game_does_not_change_it() {
    for text in [
        "TXT 1. 5 14 2. 20 11\n3. 22 24 1-0 TXT",
        "1 5 14\n2 20 11\n3 22 24",
        "1) d6 f4\n2) d2 b4\n3) a1 g1",
        "[Event \"?\"]\n\nClub final\n1. d6 f4 2. d2 b4 3. a1 g1 *",
        "1. d6 f4 2. d2 b4 3. a1 g1 0-1 White resigns",
    ] {
        let entry = read_one(text).unwrap();
        assert_eq!(
            (moves(&entry).as_str(), entry.warnings),
            ("d6 f4 d2 b4 a1 g1", vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_likely_misreading_is_never_silent() {
    for text in [
        "1. d6 f4 2. d2 3. b4 a1",
        "1. d6 f4 3. b4 a1",
        "3. a1 g1 4. d1 d2",
        "1. 5 13\n2 20 19\n3. 14 21",
        "1\n1. 5 13 2. 20 19 1-0",
        "1 d6 f4\n2 d2 b4\n\n1 a1 g1",
        "Game 1: 1. 5 13 2. 20 19\n3. 14 21",
        "Moves: 5 13 20 19 1-0",
        "Variant: Morabaraba, as in Lesotho\n1. d6 f4",
        "1. d6 f4 {oops\n2. d2 1-0\n\n1. a1 {fine} g1 0-1",
        "1. d6, f4; 2. d2, b4",
        "d 6\nb4\na1",
    ] {
        let first = read_all(text).remove(0);
        assert!(!first.is_ok_and(|entry| entry.warnings.is_empty()), "{text}");
    }
}

#[test]
fn files_that_were_joined_without_a_line_break_keep_their_games() {
    let text = "[White \"a\"]\n\n1. d6 f4 *[Event \"the next one\"]\n[Variant \"Six Men's Morris\"]\n1. b6 *";
    let games: Vec<_> = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().game).collect();
    assert_eq!(games, ["standard; d6 f4", "six; b6"].map(|game| game.parse().unwrap()));
}
