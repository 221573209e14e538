//! Our own engine, as a driver sees it.

use std::io::Cursor;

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
        (b"position", "expected position startpos"),
        (b"position startpos moves d6 d6", "token 2 of the moves, d6"),
        (b"position fen WWW", "7 rows"),
        (b"go depth", "depth must be a number"),
        (b"go fast", "no limit of go"),
        (b"setoption name Hash value 0", "from 1 to 1024"),
        (b"setoption name Rules value chess", "chess"),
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
