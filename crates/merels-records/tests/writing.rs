//! What is written comes back whole.

use merels::{Game, Position, Preset, Reason, Rules, Side};
use merels_records::{Format, MAX_NOTES, Node, Reader, Record, Variation, read_one};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRng};

const PGN: &str = include_str!("../../../testdata/formats/record-v1.pgn");
const JSON: &str = include_str!("../../../testdata/formats/record-v1.json");

fn assert_round_trips(record: &Record) {
    for format in [Format::Pgn, Format::Json] {
        let text = record.write(format).unwrap();
        let entry = read_one(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((&entry.record, entry.warnings), (record, vec![]), "{text}");
    }
}

#[test]
fn version_1_opens_whole_in_both_forms() {
    let record = read_one(PGN).unwrap().record;
    assert_eq!(read_one(JSON).unwrap().record, record);
    assert_eq!(
        (record.tag("Event"), record.ending),
        (Some("The \"Winter\" cup"), Some(Reason::Timeout))
    );
    assert_eq!(
        record.to_game().unwrap().to_string(),
        "v1; tabletop,flying=false; WW./BB./.../....../.../.../... b 7 7 0; f6xd7 d7 g7 timeout:white"
    );
    let first = &record.main_line.moves[0];
    assert_eq!((&first.marks, &first.comments), (&vec![1, 18], &vec!["A brace: }".to_owned()]));
    assert_eq!(first.variations[0].moves[1].variations[0].moves[0].mv.to_string(), "a4");
    assert_eq!(record.write(Format::Pgn).unwrap(), PGN);
}

#[test]
fn sanmills_variants_get_its_names() {
    for (rules, tags) in [
        ("standard", "[Variant \"Nine Men's Morris\"]\n\n"),
        ("morabaraba", "[Variant \"Morabaraba\"]\n\n"),
        (
            "standard,repetition=3",
            "[Variant \"Nine Men's Morris\"]\n[Rules \"standard,repetition=3\"]\n",
        ),
        ("six", "[Variant \"Custom\"]\n[Rules \"six\"]\n"),
    ] {
        let text =
            Record::from_game(&Game::new(rules.parse().unwrap())).write(Format::Pgn).unwrap();
        assert!(text.contains(tags), "{text}");
    }
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    for (name, value) in [("Result", "1-0"), ("a\"]\n[b", ""), ("", "")] {
        let mut record = Record::from_game(&Game::default());
        record.set_tag(name, value);
        assert!(record.write(Format::Pgn).is_err(), "{name}");
    }
}

#[test]
fn variations_nest_exactly_to_the_limit() {
    let nested = |depth| format!("d6 {}{}", "(d6 $1 ".repeat(depth), ")".repeat(depth));
    assert_round_trips(&read_one(&nested(100)).unwrap().record);
    assert_eq!(read_one(&nested(101)).unwrap_err().code(), "over_limit");
}

#[test]
fn a_game_may_have_exactly_the_most_moves() {
    let mut game: Game =
        "standard,quiet_limit=0; ..W/.../..W/...BB./..B/.../W.. w 0 0 0".parse().unwrap();
    let mut moves = ["e5-d6", "f4-a7", "d6-e5", "a7-f4"].into_iter().cycle();
    moves.by_ref().take(100_000).for_each(|mv| assert!(game.play_text(mv).is_ok()));
    assert_round_trips(&Record::from_game(&game));
    game.play_text(moves.next().unwrap()).unwrap();
    assert_eq!(Record::from_game(&game).write(Format::Json).unwrap_err().code(), "over_limit");
}

#[test]
fn a_game_may_have_exactly_the_most_notes() {
    let mut record = read_one(&format!("d6 {}", "() {} ".repeat(MAX_NOTES / 2))).unwrap().record;
    assert_round_trips(&record);
    record.set_tag("One", "more");
    assert_eq!(record.write(Format::Pgn).unwrap_err().code(), "over_limit");
}

#[test]
fn following_a_game_keeps_the_notes_on_shared_moves() {
    let mut record = read_one("[White \"Ada\"] d6 {kept} f4 {dropped} *").unwrap().record;
    record.follow(&"standard; d6 b4 resignation:white".parse().unwrap());
    let expected = "[White \"Ada\"] [Termination \"resignation\"] d6 {kept} b4 0-1";
    assert_eq!(record, read_one(expected).unwrap().record);
}

fn awkward_text(rng: &mut TestRng) -> String {
    const PARTS: [&str; 21] = [
        "\"",
        "\\",
        "{",
        "}",
        "\n",
        "\r\n",
        "]",
        "[Event \"x\"]",
        " ",
        "\u{a0}",
        "&#10;",
        "&",
        "#",
        ";",
        "%",
        "1-0",
        " d6 ",
        "é”",
        "\0",
        "\u{feff}",
        "\"moves\":1,\"rules\":",
    ];
    (0..rng.next_u32() % 6).map(|_| PARTS[rng.next_u32() as usize % PARTS.len()]).collect()
}

fn comments(rng: &mut TestRng) -> Vec<String> {
    (0..(rng.next_u32() % 8).saturating_sub(5)).map(|_| awkward_text(rng)).collect()
}

fn annotated_line(mut game: Game, length: u32, rng: &mut TestRng) -> (Variation, Game) {
    let mut line = Variation::default();
    (line.comments_before, line.comments_after) = (comments(rng), comments(rng));
    for _ in 0..length {
        let Some(mv) = game.position().random_move(|| rng.next_u32()).filter(|_| !game.is_over())
        else {
            break;
        };
        let mut node = Node::from(mv);
        node.comments = comments(rng);
        node.marks = (0..rng.next_u32() % 3).map(|_| (rng.next_u32() % 9) as u8).collect();
        while rng.next_u32().is_multiple_of(6) {
            node.variations.push(annotated_line(game.clone(), length / 8, rng).0);
        }
        line.moves.push(node);
        game.play(mv).unwrap();
    }
    (line, game)
}

fn record() -> impl Strategy<Value = Record> {
    let house = "tabletop,different_mills=true,no_comeback=true,no_swing=true".parse().unwrap();
    let crowded = [
        "six,pieces=8,blocked=pass,board_full=remove",
        "six,placing_mill=count,last_placer_starts=true,blocked=remove_and_move",
    ];
    let others = crowded.iter().map(|rules| rules.parse().unwrap()).chain([house]);
    let rules: Vec<Rules> = Preset::ALL.iter().map(|preset| preset.rules()).chain(others).collect();
    (select(rules), select(Side::ALL), 0..3_u32, 0..50_u32).prop_perturb(
        |(rules, first, lead, length), mut rng| {
            let lead_in = annotated_line(
                Game::from_position(Position::with_first(rules, first)),
                lead * 20,
                &mut rng,
            )
            .1;
            let (main_line, mut game) =
                annotated_line(Game::from_position(*lead_in.position()), length, &mut rng);
            let _may_be_over = match rng.next_u32() % 6 {
                0 => game.resign(first).ok(),
                1 => game.abandon(!first).ok(),
                2 => game.declare(merels::Outcome::draw(Reason::Agreement)).ok(),
                _ => None,
            };
            let mut record = Record::from_game(&game);
            record.main_line = main_line;
            record.tags = ["Event", "White", "Event"]
                .map(|name| (name.to_owned(), awkward_text(&mut rng)))
                .into();
            record
        },
    )
}

/// Cuts `file` at each byte. Each game that is read without a word must be one of the whole ones.
fn assert_cuts_are_noticed(file: &[u8]) {
    let facts = |it: Record| (it.start, it.to_game().unwrap(), it.result, it.ending, it.tags);
    let whole: Vec<_> = Reader::new(file).map(|entry| facts(entry.unwrap().record)).collect();
    for end in 0..file.len() {
        for (entry, whole) in Reader::new(&file[..end]).zip(whole.iter().map(Some).chain([None])) {
            if let Some(entry) = entry.ok().filter(|entry| entry.warnings.is_empty()) {
                let cut = String::from_utf8_lossy(&file[..end]);
                assert_eq!(Some(&facts(entry.record)), whole, "{cut}");
            }
        }
    }
}

#[test]
#[ignore = "it needs other projects' files, which cannot be kept here"]
fn real_files_that_are_cut_anywhere_say_so() {
    let folder =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside/games");
    let read = |name| std::fs::read(folder.join(name)).unwrap();
    let files = ["playok.txt", "sanmill-finished.pgn", "sanmill-resigned.pgn"].map(read);
    files.iter().for_each(|file| assert_cuts_are_noticed(file));
    // This one has no tags, so only the games before it show that it should end in a result.
    assert_cuts_are_noticed(&[files.join(&b"\n"[..]), read("sanmill-padded.pgn")].join(&b"\n"[..]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_file_that_is_cut_anywhere_gives_whole_games_or_says_so(
        games in prop::collection::vec((record(), select(&[Format::Pgn, Format::Pgn, Format::Json][..])), 1..3),
    ) {
        let file: String = games.iter().map(|(record, format)| record.write(*format).unwrap()).collect();
        assert_cuts_are_noticed(file.as_bytes());
    }

    #[test]
    fn a_word_that_is_put_anywhere_is_kept_or_refused(record in record(), joint in select(&[" ", "\n", "\n\n"][..])) {
        let text = record.write(Format::Pgn).unwrap();
        for (at, _) in text.match_indices([' ', '\n']) {
            let text = format!("{}{joint}zebra{joint}{}", &text[..at], &text[at..]);
            let entries: Result<Vec<_>, _> = Reader::new(text.as_bytes()).collect();
            let Ok(entries) = entries else { continue };
            prop_assert!(entries.iter().any(|it| format!("{:?}", it.record).contains("zebra")), "{text}");
            let is_same = entries.len() == 1 && entries[0].game == record.to_game().unwrap();
            prop_assert!(is_same || entries.iter().any(|it| !it.warnings.is_empty()), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_record_round_trips(record in record()) {
        assert_round_trips(&record);
    }
}
