//! The command where sides pass, remove and leave marks.

mod support;

use serde_json::{Value, json};
use support::merels;

/// Black places last. White then removes two pieces, with Black's pass between, and Black one.
const COUNTING: [&str; 2] = ["el_filja", "WWW/BB./W.B/W....B/.../.../... b 0 1 0"];

fn run([rules, position]: [&str; 2], args: &str, input: &str) -> String {
    let mut args: Vec<_> = args.split_whitespace().collect();
    args.extend(["--rules", rules]);
    args.extend(["--position", position].iter().filter(|_| !position.is_empty()));
    let run = merels(&args, input);
    assert!(run.succeeded, "{args:?}: {}", run.err);
    run.out
}

fn json(start: [&str; 2], args: &str, input: &str) -> Value {
    serde_json::from_str(&run(start, args, input)).unwrap()
}

fn assert_in_order(out: &str, parts: &[&str]) {
    parts.iter().fold(out, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part} in {out}")).1
    });
}

#[test]
fn show_gives_every_worked_case() {
    let cases = include_str!("../../../testdata/cases.jsonl").lines();
    for case in cases.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let args = format!("show --json {}", text("moves"));
        let shown = json([text("rules"), text("position")], &args, "");
        let fields: Vec<_> = shown["position"].as_str().unwrap().split(' ').take(5).collect();
        assert_eq!(fields.join(" "), text("end"), "{case}");
        for key in ["legal", "result", "reason"] {
            assert_eq!(shown[key], case[key], "{case}");
        }
    }
}

#[test]
fn a_pass_may_be_left_out_before_a_move() {
    assert_eq!(json(COUNTING, "show --json e4 xe5", "")["legal"], json!(["pass"]));
    let shown = |moves| json(COUNTING, &format!("show --json {moves}"), "");
    assert_eq!(shown("e4 xe5 xb6 xa7"), shown("e4 xe5 pass xb6 xa7"));
    // Black's pass is not written, and the position must still tell the removal from a capture.
    let start = ["placing_mill=count,blocked=pass", "BWB/.../.../W....W/.../.W./WBB b 1 0 0"];
    let position = &json(start, "show --json e5 xa7", "")["position"];
    assert_eq!(position, ".WB/.../..W/W....W/.../.W./WBB w 0 0 0 w:remove:no_mills");
}

#[test]
fn perft_replay_and_analyse_take_passes_and_removals() {
    let due = ["el_filja", "WWW/BB./W../W..B.B/.../.../... b 0 0 0 b:pass,w:remove:counted_mills"];
    assert_eq!(run(due, "perft 2 --divide", ""), "pass 4\n4\n");
    let moves = json!(["e4", "xe5", "pass", "xb6", "xa7"]);
    for record in ["e4 xe5 pass xb6 xa7", "1... e4xe5xb6xa7"] {
        assert_eq!(json(COUNTING, "replay - --json", record)["moves"], moves);
        let marked = run(COUNTING, "analyse - --pgn --bot search:depth=3", record);
        let converted = run(["standard", ""], "convert - --to json", &marked);
        assert_eq!(json(["standard", ""], "replay - --json", &converted)["moves"], moves);
    }
}

#[test]
fn the_solver_refuses_a_regional_value_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let refused = merels(&["solve", "--out", out, "--rules", "three,blocked=pass"], "");
    assert!(!refused.succeeded && refused.err.contains("blocked=pass"), "{}", refused.err);
}

#[test]
fn a_person_is_asked_for_removals_and_never_for_a_pass() {
    let out = run(COUNTING, "play --black human", "e4\na7\ne5\nxb6\nXA7\n");
    assert_in_order(
        &out,
        &[
            "The mills have been counted. White removes one of b6 d6 e4 e5 g4: ",
            "That is illegal: there is no enemy piece on a7",
            "White removes e5\nBlack has to pass\n",
            "White removes b6\n",
            "Black removes a7\n",
            "White to move: ",
        ],
    );
    let own = ["el_filja", "WW./BB./W.B/W....B/.../.../... b 0 1 0"];
    let out = run(own, "play --black human", "e4\n");
    assert!(
        out.contains("Neither side has a mill. White removes one of their own, a4 a7 c5 d7: "),
        "{out}"
    );
}

#[test]
fn marks_interventions_and_the_hand_are_shown_for_what_they_are() {
    let play = |rules, input| run([rules, ""], "play --black human", input);
    let out = play("cheng_san_qi", "a7\nb6\nd7\nd6\ng7xb6\nb6\n");
    assert_in_order(&out, &["6  |   x-------B", "Marked until placing ends: b6", "b6 is marked"]);
    let out = play("mul_mulan", "c3\na7\ne3\ng7\nd7\ng7\nxa7\n");
    assert_in_order(&out, &["Between two! White captures one of a7 g7: ", "White plays d7xa7xg7"]);
    assert!(!out.contains("Mill!"), "{out}");
    let out = play("dooz", "a7\nb6\nd7\nd6\ng7\n");
    assert_in_order(
        &out,
        &[
            "White plays g7\nMill! White takes a piece from Black's hand",
            "Black: 2 on the board, 9 in hand",
        ],
    );
}

#[test]
fn undo_and_redo_stop_at_a_persons_own_choices() {
    // The bot has two removals running, and the person's pass lies between them.
    let out = run(COUNTING, "play --white greedy --black human --seed 1", "undo\ne4\nundo\nredo\n");
    assert_in_order(
        &out,
        &["There is nothing to undo.", "Took back e4\n", "Black to move: Played e4 again"],
    );
    assert_eq!((out.matches("Took back").count(), out.matches(" again").count()), (3, 3), "{out}");
    assert_eq!(out.matches("Black removes one of").count(), 2, "{out}");
    // The person has two running, and takes back only the first.
    let out = run(COUNTING, "play --black human", "e4\ne5\nundo\nredo\nb6\n");
    assert_in_order(
        &out,
        &["Took back xe5\n", "one of b6 d6 e4 e5 g4: Played xe5 again\n", "White removes b6"],
    );
    assert_eq!((out.matches("Took back").count(), out.matches("has to pass").count()), (1, 1));
}

#[test]
fn a_game_is_saved_and_resumed_with_a_removal_due() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.pgn", "game.json"] {
        let path = folder.path().join(name);
        let (path, [rules, position]) = (path.to_str().unwrap(), COUNTING);
        let first =
            ["play", "--black", "human", "--save", path, "--rules", rules, "--position", position];
        assert!(merels(&first, "e4\ne5\n").succeeded);
        let out = merels(&["play", "--resume", path, "--save", path], "b6\n").out;
        assert_in_order(&out, &["White removes one of b6 d6 e4 g4: ", "Black removes one of"]);
        let saved: Value =
            serde_json::from_str(&merels(&["replay", "--json", path], "").out).unwrap();
        assert_eq!(saved["moves"], json!(["e4", "xe5", "pass", "xb6"]));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_game_that_could_only_be_passed_for_ever_is_given_up() {
    let rules = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0";
    let start = [rules, "WWW/BBB/WBBW/BBB/WWW w 0 0 0"];
    assert!(
        run(start, "play", "")
            .ends_with("Neither side can ever move, so the game is given up (*)\n")
    );
    assert!(run(start, "playouts 3", "").starts_with("*        given up"));
}

#[test]
fn the_help_lines_up_its_presets_and_options() {
    let help = merels(&["show", "--help"], "").out;
    let column = |name: &str| {
        let line = help.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
        line.len() - line.trim_start()[name.len()..].trim_start().len()
    };
    assert_eq!(column("six "), column("cheng_san_qi "));
    assert_eq!(column("board "), column("last_placer_starts "));
}
