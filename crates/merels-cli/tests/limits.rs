//! Very large input, under a cap on memory and on processor time.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::{Command, Stdio};

/// Less than the oversized inputs, so that a reader cannot simply hold them.
const MEMORY_KIB: usize = 250_000;
const OVERSIZE: usize = 300_000_000;
const SECONDS: u32 = 60;

/// Whether it succeeded, and all that it wrote, given `start`, `size` bytes of `filler` and `end`.
fn run(arguments: &str, [start, filler, end]: [&str; 3], size: usize) -> (bool, String) {
    let capped =
        format!("ulimit -v {MEMORY_KIB} && ulimit -t {SECONDS} && exec \"$0\" {arguments} 2>&1");
    let mut child = Command::new("sh")
        .args(["-c", &capped, env!("CARGO_BIN_EXE_merels")])
        // Each thread's own heap would reserve 64 MB of addresses.
        .env("MALLOC_ARENA_MAX", "1")
        .env("RAYON_NUM_THREADS", "2")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, chunk) = (child.stdin.take().unwrap(), filler.repeat(1000));
    let output = std::thread::scope(|scope| {
        scope.spawn(move || {
            let pieces =
                [start].into_iter().chain(std::iter::repeat_n(&*chunk, size / chunk.len()));
            // It may stop reading once it has refused.
            pieces.chain([end]).try_for_each(|piece| input.write_all(piece.as_bytes())).ok()
        });
        child.wait_with_output().unwrap()
    });
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {text:.300}", output.status);
    (output.status.success(), text)
}

fn assert_refused(arguments: &str, input: [&str; 3], cause: &str) {
    let (succeeded, text) = run(arguments, input, OVERSIZE);
    assert!(!succeeded && text.contains(cause), "{input:?}: {text:.300}");
}

const ENDLESS: &str = "three,repetition=0,quiet_limit=0";
const OPENING: &str = "c5 e5 e4 c4 d3 e3 ";
const ROUND: &str = "d3-c3 e5-d5 c3-d3 d5-e5 ";

#[test]
fn a_record_past_a_limit_is_refused() {
    let start = format!("[Rules \"{ENDLESS}\"]\n{OPENING}");
    assert_refused("replay -", [&start, ROUND, "*"], "100000 moves");
    assert_refused("replay -", ["d6 {", "words ", "} *"], "16 MB");
    assert_refused("replay -", ["[White \"", "name", "\"] d6 *"], "16 MB");
    assert_refused("replay -", ["", "d6d6", ""], "16 MB");
    assert_refused("replay -", ["d6 ", "(d6 ", ""], "100 deep");
    assert_refused("replay -", ["{\"version\":1,\"moves\":[", "\"d6\",", "]}"], "100000 moves");
    assert_refused("replay -", ["{\"version\":1,\"moves\":[", " ", "]}"], "16 MB");
    assert_refused("replay -", ["{\"moves\":", "[[[[", ""], "");
}

#[test]
fn whatever_takes_memory_is_counted() {
    let json = "{\"version\":1,\"rules\":\"standard\",\"moves\":[{\"move\":\"d6\",";
    let [comments, variations, marks] =
        ["comments", "variations", "marks"].map(|key| format!("{json}\"{key}\":["));
    for input in [
        ["1. d6 ", "()", ""],
        ["1. d6 ", "{}", ""],
        ["1. d6 ", "$1", ""],
        ["1. d6 ", "1. ", ""],
        ["1. d6 ", "(*)", ""],
        ["", "[A \"\"]", "d6"],
        ["", "hm\n", "d6"],
        [&comments, "\"\",", "\"\"]}]}"],
        [&variations, "{\"moves\":[]},", "{\"moves\":[]}]}]}"],
        [&marks, "1,", "1]}]}"],
    ] {
        let (succeeded, text) = run("replay -", input, 15_900_000);
        assert!(!succeeded && text.contains("the limit"), "{input:?}: {text:.300}");
    }
    assert!(run("convert - --to json", ["1. d6 ", "()", "*"], 800_000).0);
}

#[test]
fn a_table_that_does_not_fit_is_an_error() {
    for command in ["play --black", "analyse --bot", "arena random"] {
        let (succeeded, text) = run(&format!("{command} search:ms=1,hash=1024"), ["", " ", ""], 0);
        assert!(!succeeded && text.contains("cannot get 1024 MiB"), "{text:.300}");
    }
    let (_, text) = run("engine", ["setoption name Hash value 1024\ngo depth 1\n", " ", ""], 0);
    assert!(text.contains("error: cannot get 1024 MiB") && text.contains(" pv "), "{text:.300}");
}

#[test]
fn a_very_long_game_is_reviewed_under_repetition() {
    let rules = "standard,quiet_limit=0,repetition=9,protection=always,different_mills=true";
    let (mut game, mut rng) = (merels::Game::new(rules.parse().unwrap()), merels_bots::Rng::new(1));
    while game.moves().len() < 60_000 {
        let quiet: Vec<_> = game.legal_moves().filter(|mv| !mv.is_capture()).collect();
        match quiet.get(rng.below(quiet.len() as u32) as usize) {
            Some(&mv) => game.play(mv).unwrap(),
            None => assert!(game.undo().and(game.undo()).is_some()),
        }
    }
    let pgn = merels_records::Record::from_game(&game).write(merels_records::Format::Pgn).unwrap();
    let (succeeded, text) = run("analyse - --bot search:nodes=1", [&pgn, " ", ""], 0);
    assert!(succeeded && text.lines().count() > 60_000, "{text:.300}");
}

#[test]
fn a_record_just_within_the_limits_is_read() {
    let start = format!("[Rules \"{ENDLESS}\"]\n{OPENING}");
    let (succeeded, pgn) = run("convert - --to pgn", [&start, ROUND, "*"], 24_000 * ROUND.len());
    assert!(succeeded && pgn.contains("48003."), "{pgn:.300}");
    let (succeeded, json) = run("convert - --to json", ["d6 {", "words ", "} *"], 15_000_000);
    assert!(succeeded && json.len() > 14_000_000, "{json:.300}");
}

#[test]
fn a_file_of_many_games_streams() {
    let game = "[White \"Ada\"]\n1. a7 b6 2. d7 d6 3. g7xb6 *\n\n";
    let (succeeded, text) = run("convert - --to json", ["", game, ""], 200_000 * game.len());
    assert_eq!((succeeded, text.lines().count()), (true, 200_000));
}

#[test]
fn an_endless_line_is_refused_and_the_engine_goes_on() {
    let (_, text) = run("engine", ["position startpos moves ", "d6 ", "\nisready\n"], OVERSIZE);
    assert!(text.contains("info string error") && text.ends_with("readyok\n"), "{text:.300}");
    assert_refused("play --black human", ["", "d6", "\n"], "longer than 1000 bytes");
}

#[test]
fn the_engine_takes_a_very_long_game() {
    let start = format!("setoption name Rules value {ENDLESS}\nposition startpos moves {OPENING}");
    let (_, text) = run("engine", [&start, ROUND, "\ngo depth 2\n"], 900_000);
    assert!(!text.contains("error") && text.contains("bestmove "), "{text:.300}");
}

#[test]
fn swollen_tables_are_refused() {
    for (name, cause) in [
        ("tables.txt", "does not say what the tables are"),
        ("3-3.values", "cut or added to"),
        ("3-3.distances", "cut or added to"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        assert!(run(&format!("solve --rules three --out '{path}'"), ["", " ", ""], 0).0);
        let file = std::fs::File::options().write(true).open(folder.path().join(name)).unwrap();
        file.set_len(OVERSIZE as u64).unwrap();
        assert_refused(&format!("probe --tables '{path}'"), ["", " ", ""], cause);
    }
}
