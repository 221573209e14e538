//! Saving loses nothing: not to another writer, a kill, a full disk or an undo.

mod support;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use merels::GameResult;
use merels_records::{Format, Reader, Record, read_one};
use support::merels;

const MERELS: &str = env!("CARGO_BIN_EXE_merels");

/// A folder of its own, with the path of a file in it.
struct Place(tempfile::TempDir, String);

impl Place {
    fn with(text: &str) -> Place {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn").to_str().unwrap().to_owned();
        fs::write(&path, text).unwrap();
        Place(folder, path)
    }

    fn read(&self, ending: &str) -> String {
        fs::read_to_string(format!("{}{ending}", self.1)).unwrap()
    }

    fn files(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }

    /// The games in the file, each of which must be whole.
    fn games(&self) -> Vec<Record> {
        let text = self.read("");
        let entries = Reader::new(text.as_bytes()).map(Result::unwrap);
        entries.inspect(|entry| assert_eq!(entry.warnings, [])).map(|entry| entry.record).collect()
    }

    fn resume(&self, options: &[&str], input: &str) -> support::Run {
        merels(&[&["play", "--resume", &self.1, "--save", &self.1], options].concat(), input)
    }

    /// A game between two people, which has saved its first move and waits for the second.
    fn game_in_progress(&self) -> Child {
        let mut command = Command::new(MERELS);
        command.args(["play", "--black", "human", "--save", &self.1]).stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(b"d6\nmoves\n").unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Black to move")));
        child
    }
}

#[test]
fn a_saved_game_resumes_with_its_rules_and_players() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["game.pgn", "game.json"] {
        let path = folder.path().join(name);
        let path = path.to_str().unwrap();
        assert!(
            merels(&["play", "--rules", "six", "--black", "human", "--save", path], "d6\nf4\n")
                .succeeded
        );
        assert!(merels(&["play", "--resume", path, "--save", path], "b4\nresign\n").succeeded);
        let game = merels_records::read_one(&std::fs::read_to_string(path).unwrap()).unwrap().game;
        assert_eq!(game, "six; d6 f4 b4 resignation:black".parse().unwrap());
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn saving_over_another_game_keeps_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    for (number, old) in [(1, "1. d6 *"), (2, "1. f4 *")] {
        std::fs::write(&path, old).unwrap();
        assert!(merels(&["play", "--save", path.to_str().unwrap()], "").succeeded);
        assert_eq!(
            std::fs::read_to_string(folder.path().join(format!("game.pgn.{number}.bak"))).unwrap(),
            old
        );
    }
}

#[test]
fn a_second_writer_is_refused() {
    let place = Place::with("");
    let first = place.game_in_progress();
    for second in [&["play", "--save"][..], &["arena", "random", "random", "--pgn"]] {
        let run = merels(&[second, &[&place.1]].concat(), "f4\n");
        assert!(!run.succeeded && run.err.contains("another program is saving"), "{}", run.err);
    }
    assert!(first.wait_with_output().unwrap().status.success());
    assert_eq!(place.games()[0].to_game().unwrap(), "standard; d6".parse().unwrap());
    assert_eq!(place.files(), 1);
}

#[test]
fn what_another_program_writes_meanwhile_is_kept() {
    let place = Place::with("");
    let mut game = place.game_in_progress();
    fs::write(&place.1, "my notes").unwrap();
    game.stdin.as_mut().unwrap().write_all(b"f4\n").unwrap();
    assert!(game.wait_with_output().unwrap().status.success());
    assert_eq!(
        (place.read(".1.bak").as_str(), place.games()[0].main_line.moves.len()),
        ("my notes", 2)
    );
}

#[test]
fn resuming_keeps_a_copy_of_whatever_would_be_lost() {
    let typed = "[White \"Ada\"] [Black \"Bo\"]\n% private\n1. d6 f4 {a note} (1... b4) 0-1";
    let ours = read_one(typed).unwrap().record.write(Format::Pgn).unwrap();
    let unfinished = ours.replace("0-1", "*");
    for (text, options, input, is_copied) in [
        (typed, &[][..], "", true),
        (&ours, &[], "", false),
        (&ours, &[], "b4\n", true),
        (&unfinished, &[], "b4\nundo\nd2\nresign\n", false),
        (&unfinished, &[], "undo\nundo\n", true),
        (&unfinished, &["--black", "random"], "", true),
    ] {
        let place = Place::with(text);
        assert!(place.resume(options, input).succeeded);
        assert_eq!(place.files(), 1 + usize::from(is_copied), "{input:?}");
        assert!(place.read(if is_copied { ".1.bak" } else { "" }).contains("{a note} (1... b4)"));
    }
}

#[test]
fn a_name_is_a_persons_unless_it_is_a_bots() {
    for name in ["Bo", "Perfect", "Greedy", "Level 3", "Club: Bo"] {
        let place = Place::with(&format!("[White \"Ada\"]\n[Black \"{name}\"]\n1. d6 *"));
        assert!(place.resume(&[], "a1\n").succeeded);
        let record = &place.games()[0];
        assert_eq!(record.to_game().unwrap(), "standard; d6 a1".parse().unwrap());
        assert_eq!(record.tag("Black"), Some(name));
    }
    for name in ["level:99", "perfect:no/such/folder", "search:speed=1", "uci:engine"] {
        let text = format!("[Black \"{name}\"]\n1. d6 *");
        let place = Place::with(&text);
        let run = place.resume(&[], "");
        assert!(!run.succeeded && run.err.contains("choose a player with --black"), "{}", run.err);
        assert_eq!(place.read(""), text);

        assert!(place.resume(&["--black", "greedy"], "").succeeded);
        assert_eq!(place.games()[0].tag("Black"), Some("greedy"));
    }
}

#[test]
fn an_abandoned_game_is_played_to_its_end() {
    let place = Place::with(include_str!("../../../testdata/records/abandoned-unfinished.pgn"));
    assert!(place.resume(&["--white", "greedy", "--black", "random", "--seed", "1"], "").succeeded);
    assert_eq!(place.games()[0].result, GameResult::WhiteWins);
}

const ENDLESS_MATCH: [&str; 6] = ["arena", "random", "random", "--games", "100000000", "--pgn"];
const LONG_GAME: [&str; 8] = [
    "play",
    "--white",
    "random",
    "--black",
    "random",
    "--rules",
    "six,quiet_limit=0,repetition=0,different_mills=true",
    "--save",
];

#[test]
fn a_kill_at_any_moment_leaves_whole_games_and_holds_nobody_up() {
    for (round, arguments) in (0..30).zip([&ENDLESS_MATCH[..], &LONG_GAME].into_iter().cycle()) {
        let old = "1. d6 {mine} *";
        let place = Place::with(old);
        let mut command = Command::new(MERELS);
        command.args(arguments).arg(&place.1).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        std::thread::sleep(Duration::from_micros(200 * round * round));
        child.kill().and_then(|()| child.wait()).unwrap();
        place.games();
        assert!(place.read("") == old || place.read(".1.bak") == old);
        assert!(merels(&["play", "--save", &place.1], "").succeeded);
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_whole_games() {
    let large = format!("1. d6 {{{}}} *", "mine ".repeat(2000));
    for (arguments, old) in
        [(&ENDLESS_MATCH[..], "1. d6 *"), (&ENDLESS_MATCH, &large), (&LONG_GAME, &large)]
    {
        let place = Place::with(old);
        // Past its limit on a file's size, a write fails as it does on a full disk.
        let capped = "trap '' XFSZ && ulimit -f 8 && exec \"$@\"";
        let run = Command::new("sh")
            .args(["-c", capped, "sh", MERELS])
            .args(arguments)
            .arg(&place.1)
            .output()
            .unwrap();
        assert!(String::from_utf8(run.stderr).unwrap().contains("cannot save to"));
        assert!(!run.status.success() && !place.games().is_empty());
        let is_copied = place.read("") != old;
        assert!(!is_copied || place.read(".1.bak") == old);
        assert_eq!(place.files(), 1 + usize::from(is_copied));
    }
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_and_a_pipe_is_written_to() {
    let place = Place::with("");
    let link = format!("{}.link", place.1);
    fs::remove_file(&place.1).and_then(|()| std::os::unix::fs::symlink("game.pgn", &link)).unwrap();
    assert!(merels(&["arena", "random", "random", "--games", "50", "--pgn", &link], "").succeeded);
    assert_eq!((place.games().len(), fs::read_link(link).unwrap()), (50, "game.pgn".into()));
    let piped = merels(&["arena", "random", "random", "--games", "3", "--pgn", "/dev/stdout"], "");
    assert_eq!(piped.out.matches("[Round ").count(), 3);
}

#[test]
fn a_match_that_plays_no_game_leaves_its_file_alone() {
    let place = Place::with("1. d6 f4 *\n");
    assert!(!merels(&["arena", "random", "uci:no-such-engine", "--pgn", &place.1], "").succeeded);
    assert_eq!((place.read("").as_str(), place.files()), ("1. d6 f4 *\n", 1));
}
