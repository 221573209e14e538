//! Our own engine, as a driver sees it.

use std::io::{BufRead, BufReader, Cursor, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use merels::{Position, Rules};
use merels_records::fen;

fn answers(input: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    merels_arena::uci::serve(Position::default(), Cursor::new(input.into()), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

fn best_moves(input: &str) -> Vec<String> {
    answers(input)
        .iter()
        .filter_map(|line| line.strip_prefix("bestmove ").map(Into::into))
        .collect()
}

#[test]
fn it_introduces_itself_and_quits() {
    let lines = answers("\u{feff}uci\r\n\r\n  isready \r\nquit\nisready\n");
    assert!(lines[0].starts_with("id name merels"), "{lines:?}");
    assert_eq!(lines[lines.len() - 2..], ["uciok", "readyok"]);
}

#[test]
fn a_capture_is_a_second_step() {
    for level in [0, 8] {
        let start = format!("setoption name Level value {level}\nposition fen");
        let position = format!("{start} WW./BB./.../W....W/.../.../..B w 0 0 0");
        let moves =
            best_moves(&format!("{position}\ngo depth 4\n{position} moves g4-g7\ngo depth 4\n"));
        assert_eq!(moves[0], "g4-g7");
        assert!(moves[1].starts_with('x'), "{moves:?}");
    }
}

#[test]
fn a_fen_may_have_a_capture_pending() {
    let before =
        Position::parse(Rules::STANDARD, "WWW/B.B/.../....../.../.../... b 6 7 0").unwrap();
    let fen = fen::write(&before).unwrap();
    let mut fields: Vec<_> = fen.split(' ').collect();
    (fields[1], fields[3], fields[8]) = ("w", "r", "1");
    let moves = best_moves(&format!("position fen {}\ngo depth 2\n", fields.join(" ")));
    assert!(moves == ["xb6"] || moves == ["xf6"], "{moves:?}");
}

#[test]
fn it_reports_scores_and_lines_under_any_rules() {
    let lines = answers("setoption name Rules value three\nsetoption name MultiPV value 2\ngo\n");
    let [.., first, second, best] = &lines[..] else { panic!("{lines:?}") };
    assert!(first.contains("multipv 1 score mate 5 ") && first.contains(" pv d4 "), "{first}");
    assert!(second.contains("multipv 2"), "{second}");
    assert_eq!(best, "bestmove d4");
}

#[test]
fn every_kind_of_limit_gives_one_move() {
    let limits = ["depth 3", "nodes 1", "movetime 0", "wtime 300 btime 1 winc 1", "infinite\nstop"];
    let input: String = limits.iter().map(|limit| format!("go {limit}\n")).collect();
    let moves = best_moves(&input);
    assert_eq!(moves.len(), limits.len());
    assert!(moves.iter().all(|mv| Position::default().after(mv.parse().unwrap()).is_ok()));
}

#[test]
fn a_finished_game_has_no_move() {
    let won = "setoption name Rules value three\nposition startpos moves c5 c4 d5 d4 e5 xc4\ngo\n";
    assert_eq!(best_moves(won), ["none"]);
    let drawn = "position fen WW./BB./.../W....W/.../..B/..B w 0 0 100\ngo\n";
    assert_eq!(best_moves(drawn), ["draw"]);
}

#[test]
fn a_malformed_line_gets_an_error_and_changes_nothing() {
    let long = "x".repeat(1_000_001);
    for (line, cause) in [
        (&b"hello"[..], "unknown command"),
        (b"\xff\xfe", "unknown command"),
        (b"setoption name Hash value 0", "from 1 to 1024"),
        (long.as_bytes(), "longer than"),
    ] {
        let before = b"position fen BWB/.../.../.W...W/.../.../BWB w 0 0 0\n";
        let lines = answers([before, line, b"\ngo depth 2\n"].concat());
        assert!(
            lines[0].starts_with("info string error: ") && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_eq!(lines.last().unwrap(), "bestmove b4-a4");
    }
}

const WON_BY_B4_A4: &str = "position fen BWB/.../.../.W...W/.../.../BWB w 0 0 0";

fn errors(input: &str) -> Vec<String> {
    let error = |line: &String| line.strip_prefix("info string error: ").map(Into::into);
    answers(input).iter().filter_map(error).collect()
}

#[test]
fn a_limit_out_of_range_is_clamped() {
    let huge = "9".repeat(40);
    for limits in [
        "wtime -20 btime -1 winc -5 binc -5",
        "wtime 100.5 btime 100.5",
        "wtime 300 btime 300 movestogo 0",
        "movetime -1",
        "depth 0",
        "depth -3",
        "nodes 0",
        &format!("depth {huge} nodes 9"),
        &format!("depth 1 nodes {huge} movetime {huge} wtime {huge} winc {huge} movestogo {huge}"),
    ] {
        let input = format!("go {limits}\n");
        let [mv] = &best_moves(&input)[..] else { panic!("{limits}") };
        assert!(Position::default().after(mv.parse().unwrap()).is_ok(), "{limits}");
        assert_eq!(errors(&input), [""; 0]);
    }
}

#[test]
fn a_malformed_go_is_reported_and_still_answered() {
    for (limits, cause) in [
        ("depth", "depth must be a number"),
        ("depth nan", "depth must be a number"),
        ("movetime depth 2", "movetime must be a number"),
        ("fast 3 depth 2", "\"fast\" is no limit of go"),
        (&"depth 2 ".repeat(200_000), "a line is longer than 1000000 bytes"),
    ] {
        let input = format!("{WON_BY_B4_A4}\ngo {limits}\n");
        assert_eq!(errors(&input), [cause]);
        assert_eq!(best_moves(&input), ["b4-a4"]);
    }
}

#[test]
fn there_is_no_move_after_a_refused_position() {
    for (line, cause) in [
        ("position", "expected position startpos"),
        ("position startpos moves d6 d6", "token 2 of the moves, d6"),
        ("position fen WWW", "7 rows"),
        (&format!("position startpos moves{}", " d6".repeat(400_000)), "longer than"),
        (&format!("{}position startpos", " ".repeat(1_000_000)), "longer than"),
    ] {
        let input = format!("{WON_BY_B4_A4}\n{line}\ngo depth 2\n{WON_BY_B4_A4}\ngo depth 2\n");
        let errors = errors(&input);
        assert!(errors[0].contains(cause) && errors[1].contains("position was refused"));
        assert_eq!(best_moves(&input), ["none", "b4-a4"]);
    }
}

#[test]
fn there_is_no_move_after_refused_rules_until_others_are_taken() {
    for line in ["setoption name Rules value chess", "setoption name rules"] {
        let mended = "setoption name Rules value three\ngo\n";
        let input = format!("{line}\ngo\nucinewgame\nposition startpos\ngo\n{mended}");
        assert!(errors(&input)[1].contains("Rules were refused"));
        assert_eq!(best_moves(&input), ["none", "none", "d4"]);
    }
}

/// A driver that keeps the engine's input open.
struct Driver {
    input: PipeWriter,
    answers: Receiver<String>,
}

impl Driver {
    fn new() -> Driver {
        let ((its_input, input), (output, its_output)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        thread::spawn(|| merels_arena::uci::serve(Position::default(), its_input, its_output));
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            let lines = BufReader::new(output).lines().map(Result::unwrap);
            let commands = lines.map(|line| line.split(' ').next().unwrap().to_owned());
            let mut answers = commands.filter(|it| it != "info").chain(["(end)".to_owned()]);
            answers.try_for_each(|answer| sender.send(answer))
        });
        Driver { input, answers }
    }

    fn expect(&mut self, lines: &str, answers: &[&str]) {
        self.input.write_all(lines.as_bytes()).unwrap();
        for answer in answers {
            assert_eq!(self.answers.recv_timeout(Duration::from_secs(30)).as_deref(), Ok(*answer));
        }
    }
}

#[test]
fn stop_quit_and_isready_take_effect_behind_any_lines() {
    let searches = format!("go depth 90\n{}go depth 90\n", "position startpos\n".repeat(2000));
    let mut driver = Driver::new();
    driver.expect(&format!("{searches}isready\n"), &["readyok"]);
    driver.expect("stop\nisready\n", &["bestmove", "bestmove", "readyok"]);
    driver.expect(&format!("{searches}quit\n"), &["bestmove", "bestmove", "(end)"]);
}

#[test]
fn a_stop_spares_later_searches_and_other_lines_do_not_end_an_infinite_one() {
    let mut driver = Driver::new();
    driver.expect("go depth 90\nstop\ngo infinite\n", &["bestmove"]);
    driver.expect(&format!("{}isready\n", "ucinewgame\n".repeat(2000)), &["readyok"]);
    driver.expect("go depth 1\n", &["bestmove", "bestmove"]);
}
