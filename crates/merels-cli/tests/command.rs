//! The command, run as a user runs it.

mod support;

use std::process::Command;

use serde_json::{Value, json};
use support::merels;

fn output(args: &str, input: &str) -> String {
    let run = merels(&args.split(' ').collect::<Vec<_>>(), input);
    assert!(run.succeeded, "{}", run.err);
    run.out
}

fn json_output(args: &str, input: &str) -> Value {
    serde_json::from_str(&output(args, input)).unwrap()
}

#[test]
fn show_gives_the_position_and_the_outcome() {
    let won = json!({"position": "W.B/.W./..W b 0 1 0", "legal": [], "result": "1-0", "reason": "two_pieces"});
    assert_eq!(json_output("show --json --rules three d4 d5 c5 e5 E3 x d5", ""), won);
    assert_eq!(json_output("show --json", "")["reason"], Value::Null);
    assert!(output("show --svg d6", "").starts_with("<svg"));
}

#[test]
fn perft_and_playouts_end_with_their_count_whatever_the_threads() {
    assert_eq!(output("perft 0", ""), "1\n");
    assert_eq!(output("perft 6 --threads 2", ""), "99274176\n");
    assert!(output("perft 2 --divide", "").ends_with("g4 23\ng7 23\n552\n"));
    let playouts = output("playouts 20000 --seed 3 --rules six", "");
    assert!(playouts.lines().last().unwrap().parse::<u64>().unwrap() > 20000 * 12);
    assert_eq!(output("playouts 20000 --seed 3 --rules six --threads 2", ""), playouts);
    assert_ne!(output("playouts 20000 --seed 4 --rules six", ""), playouts);
}

#[test]
fn a_cap_on_the_lanes_changes_no_total_and_must_name_a_width() {
    let capped = |cap| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_merels"));
        command.args(["playouts", "301"]).env("MERELS_LANES", cap).output().unwrap()
    };
    for cap in ["", "portable", "AVX2"] {
        assert_eq!(capped(cap).stdout, output("playouts 301", "").as_bytes());
    }
    let error = String::from_utf8(capped("wide").stderr).unwrap();
    assert!(error.starts_with("error: MERELS_LANES: unknown lane width \"wide\""), "{error}");
}

#[test]
fn arena_reports_the_first_bots_games() {
    let score = json_output("arena random greedy --games 4 --json", "");
    assert_eq!([&score["wins"], &score["draws"], &score["losses"]], [0, 0, 4]);
}

#[test]
fn our_engine_takes_a_seat_and_its_games_are_saved() {
    let engine = format!("uci:'{}' engine", env!("CARGO_BIN_EXE_merels"));
    let pgn = format!("{}/arena-{}.pgn", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let options = "--games 2 --rules lasker --engine-ms 5 --engine-option Level=5 --json";
    let mut args = vec!["arena", &engine, "random", "--pgn", &pgn];
    args.extend(options.split(' '));
    let score: Value = serde_json::from_str(&merels(&args, "").out).unwrap();
    assert_eq!((&score["wins"], &score["forfeits"]), (&json!(2), &json!([0, 0])));
    assert_eq!(merels(&["replay", &pgn, "--json"], "").out.lines().count(), 2);
    std::fs::remove_file(pgn).unwrap();

    let refused = merels(&["arena", &engine, "random", "--engine-option", "Levle=1"], "");
    assert!(!refused.succeeded && refused.err.contains("unknown option"), "{}", refused.err);
}

#[test]
fn analyse_gives_hints_and_marks_blunders() {
    let found = json_output("analyse --rules three --lines 1 --json", "");
    let hint = &found["hints"][0];
    assert_eq!((&hint["move"], &hint["evaluation"]), (&json!("d4"), &json!({"win": 9})));

    let game = "1. c5 c4 2. d5 d4 3. c3 e4xc3 0-1";
    assert!(
        output("analyse - --rules three", game).contains("blunder: e5xc4 was better (win in 1)")
    );
    let marked = output("analyse - --rules three --pgn", game);
    assert!(marked.contains("{blunder: loss in 2}"), "{marked}");
    assert_eq!(output("analyse - --rules three --pgn", &marked), marked);
    assert_eq!(json_output("replay - --json", &marked)["result"], "0-1");
}

#[test]
fn a_review_has_reasons_accuracy_and_the_turning_point() {
    let game = "1. c5 c4 2. d5 d4 3. c3 e4xc3 0-1";
    let text = output("analyse - --rules three", game);
    for expected in ["It misses the mill on c5, d5, e5.", "accuracy 67%", "turning point: 3. c3"] {
        assert!(text.contains(expected), "{text}");
    }
    let found = json_output("analyse - --rules three --json", game);
    assert_eq!((&found["turning_point"], &found["accuracy"]["white"]), (&json!(5), &json!(0.0)));
    assert_eq!(found["moves"][4]["best"]["evaluation"], json!({"win": 1}));
}

#[test]
fn play_gives_reasons_with_its_hints_and_its_bot_answers_an_offer() {
    let text = output("play --rules three --white human --black human", "c5\nc4\nd5\nd4\nhint\n");
    assert!(text.contains("(win in 1) It closes the mill on c5, d5, e5."), "{text}");
    let text = output("play --rules three --white level:9 --black human", "draw\n");
    assert!(text.contains("The bot plays on.") && text.contains("left unfinished"), "{text}");
    assert!(output("play --rules three", "draw\n").contains("the players agreed"));
}

#[test]
fn a_seed_gives_the_recorded_puzzles() {
    for line in include_str!("../../../testdata/puzzles.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let (rules, expected) =
            (row["rules"].as_str().unwrap(), row["puzzles"].as_array().unwrap());
        let args = format!(
            "puzzles --json --rules {rules} --seed {} --count {}",
            row["seed"],
            expected.len()
        );
        let found: Vec<Value> = output(&args, "").lines().map(|it| it.parse().unwrap()).collect();
        assert_eq!(&found, expected);
    }
}

#[test]
fn replay_tells_the_board_from_the_declared_result() {
    let found = json_output("replay - --json", "[Termination \"resignation\"] 1. d6 1-0");
    let position = ".../.W./.../....../.../.../... b 8 9 0";
    assert_eq!(
        found,
        json!({"moves": ["d6"], "position": position, "result": "*", "reason": null, "declared": "1-0"})
    );
}

#[test]
fn replay_goes_on_after_a_bad_game_and_then_fails() {
    let run = merels(&["replay", "no such file", "-"], "1. d6 *\n\n1. d6 d6 *\n\n1. f4 *");
    assert_eq!((run.succeeded, run.out.lines().count()), (false, 2));
    assert!(
        run.err.contains("no such file") && run.err.contains("line 3: move 1... d6 is illegal"),
        "{}",
        run.err
    );
}

#[test]
fn convert_goes_there_and_back() {
    let pgn = include_str!("../../../testdata/formats/record-v1.pgn");
    assert_eq!(
        output("convert - --to pgn", &output("convert - --to json", &pgn.repeat(2))),
        pgn.repeat(2)
    );
}

#[test]
fn bad_input_names_its_cause() {
    for (args, cause) in [
        (&["show", "d6", "d6"][..], "move 2, d6, is illegal: d6 is occupied"),
        (&["show", "--rules", "standard,pieces=2"], "pieces must be 3 to 12"),
        (&["perft", "1", "--position", "nonsense"], "7 rows"),
        (&["perft", "999"], "999"),
        (&["arena", "greedy", "genius"], "unknown bot \"genius\""),
        (&["replay", "-"], "no game was found"),
        (&["replay", "-", "--encoding", "runes"], "unknown encoding \"runes\""),
        (&["play", "--save", "no/such/folder/game.pgn"], "cannot save"),
    ] {
        let run = merels(args, "");
        assert!(!run.succeeded && run.err.contains(cause), "{args:?}: {}", run.err);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Command::new(env!("CARGO_BIN_EXE_merels")).arg("show").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn people_play_a_game_with_mistakes_and_undo() {
    let out = output(
        "play --rules three --black human",
        "help\nd4\nd4\nzz\nc3\nundo\nd5\nc5\ne5\ne3\nc3\nd5\n",
    );
    for line in [
        "That is illegal: d4 is occupied.",
        "\"zz\" is not a move",
        "Took back c3",
        "captures one of d5 e5",
        "no enemy piece on c3",
    ] {
        assert!(out.contains(line), "{line} in {out}");
    }
    assert!(out.ends_with("White wins: Black has fewer than three pieces (1-0)\n"));
}

#[test]
fn a_seed_repeats_a_game_between_bots() {
    let play = || output("play --white greedy --black random --seed 5", "");
    assert!(play().ends_with("(1-0)\n"));
    assert_eq!(play(), play());
}

#[test]
fn tables_are_solved_probed_played_and_used_to_judge() {
    let folder = tempfile::tempdir().unwrap();
    let with_tables = |args: &str, input| {
        let path = folder.path().to_str().unwrap();
        let args: Vec<_> = args.split(' ').map(|word| word.replace("DIR", path)).collect();
        merels(&args.iter().map(String::as_str).collect::<Vec<_>>(), input)
    };
    let solved = with_tables("solve --out DIR --rules three --verify", "");
    assert!(
        solved.err.starts_with("three has") && solved.err.contains("Verified"),
        "{}",
        solved.err
    );

    let found: Value =
        serde_json::from_str(&with_tables("probe --tables DIR --json", "").out).unwrap();
    assert_eq!((&found["value"], &found["moves"][0]["move"]), (&json!("win"), &json!("d4")));
    let judged = with_tables("analyse - --rules three --tables DIR --pgn", "1. c5 d4 *").out;
    assert!(judged.contains("{blunder: a win becomes a draw}"), "{judged}");
    let score = with_tables("arena perfect:DIR search --rules three --games 2 --opening 0", "").out;
    assert!(score.contains("1 won, 0 drawn, 1 lost"), "{score}");

    for args in
        ["probe --tables DIR --rules six", "arena perfect:DIR random", "play --white perfect:DIR"]
    {
        let refused = with_tables(args, "");
        assert!(
            !refused.succeeded && refused.err.contains("for the rules three"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn tables_judge_a_game_with_its_repetitions() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path().to_str().unwrap();
    assert!(merels(&["solve", "--rules", "six", "--out", tables], "").succeeded);
    let record = include_str!("../../../testdata/records/repetition-blunder.pgn");
    let run = merels(&["analyse", "-", "--bot", "level:1", "--tables", tables, "--json"], record);
    let last = &serde_json::from_str::<Value>(&run.out).unwrap()["moves"][7];
    let found = [&last["slip"], &last["truth"]["before"], &last["truth"]["after"]];
    assert_eq!(found, ["blunder", "win", "draw"]);

    let (start, moves) = (".WW/..B/BB../.B./WB. w 0 0 0", "d6-b6 d2-f2 b6-d6 f2-d2 ".repeat(2));
    let run = merels(
        &["probe", "--tables", tables, "--position", start, "--moves", &moves, "--json"],
        "",
    );
    let found: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(found, json!({"value": "draw", "distance": null, "moves": []}));
}
