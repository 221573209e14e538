//! Outside engines leave nothing behind. They are shell scripts, so these tests need Unix.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Far shorter than the engines' sleep, and far longer than anything else takes.
const LONG: Duration = Duration::from_secs(20);
const HANG: &str = "echo hanging >&2; sleep 60";

/// An engine with these answers to `uci`, `go` and `quit`.
fn engine(on_uci: &str, on_go: &str, on_quit: &str) -> String {
    let cases = format!("uci) {on_uci};; isready) echo readyok;; go*) {on_go};; quit) {on_quit};;");
    format!("uci:sh -c 'while read line; do case $line in {cases} esac; done'")
}

struct Match {
    arena: Child,
    /// Every process shares this standard error, so it closes only when all have gone.
    complaints: Receiver<String>,
}

impl Match {
    fn start(engine: &str, options: &str) -> Match {
        let mut arena = Command::new(env!("CARGO_BIN_EXE_merels"));
        arena.args(["arena", engine, "random", "--games", "2"]).args(options.split(' '));
        let mut arena = arena.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(arena.stderr.take().unwrap()).lines();
        let (sender, complaints) = mpsc::channel();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
        Match { arena, complaints }
    }

    /// Whether it succeeded, and its complaints.
    fn wait_for_all(mut self) -> (bool, String) {
        let mut said = String::new();
        loop {
            match self.complaints.recv_timeout(LONG) {
                Ok(line) => said += &line,
                Err(RecvTimeoutError::Timeout) => panic!("something still runs after: {said}"),
                Err(RecvTimeoutError::Disconnected) => {
                    return (self.arena.wait().unwrap().success(), said);
                }
            }
        }
    }
}

#[test]
fn an_engine_that_never_starts_is_an_error() {
    let (succeeded, said) = Match::start("uci:false", "--json").wait_for_all();
    assert!(!succeeded && said.contains("cannot start false: it died"), "{said}");
}

#[test]
fn a_hung_engine_behind_a_script_is_ended_after_each_forfeit() {
    let engine = engine("echo uciok", HANG, "exit");
    let (succeeded, said) = Match::start(&engine, "--engine-patience 1000").wait_for_all();
    assert_eq!((succeeded, said.matches("forfeits: it hung").count()), (true, 2), "{said}");
}

#[test]
fn what_an_engine_leaves_behind_on_quit_is_ended() {
    let engine = engine("sleep 60 & echo uciok", "echo bestmove d4", "echo leaving >&2; exit");
    let (succeeded, said) = Match::start(&engine, "--threads 2").wait_for_all();
    assert!(succeeded && said.contains("leaving"), "{said}");
}

#[test]
fn a_signal_ends_the_match_and_its_engines_at_once() {
    let (in_handshake, in_thought) = (engine(HANG, ":", ":"), engine("echo uciok", HANG, ":"));
    for (signal, engine, options) in [
        ("INT", &in_handshake, "--threads 1"),
        ("TERM", &in_handshake, "--threads 2"),
        ("TERM", &in_thought, "--threads 1 --engine-ms 60000"),
        ("INT", &in_thought, "--threads 2 --engine-ms 1"),
    ] {
        let game = Match::start(engine, &format!("{options} --engine-patience 60000"));
        assert_eq!(game.complaints.recv_timeout(LONG).unwrap(), "hanging");
        let kill = format!("kill -{signal} {}", game.arena.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let (succeeded, said) = game.wait_for_all();
        assert!(!succeeded && said.ends_with("error: the match was interrupted"), "{said}");
        assert!(!said.contains("forfeits"), "{said}");
    }
}
