//! Prints the product's speed beside that of `baseline.c` and `lanes.c`. `scripts/bench` builds and runs it.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use merels::lanes::{LaneRules, Width};
use merels::{Preset, Rules};
use merels_benches::{cases, listed_games, random_game, users_perft};
use merels_bots::Rng;
use merels_records::{Format, Record};

const ROUNDS: usize = 9;
const GAMES: &str = "200000";
/// In lanes, fewer would be over too soon to time.
const GAMES_IN_LANES: &str = "1000000";

/// Some work, which returns how many things it did.
type Work<'a> = &'a dyn Fn() -> u64;

/// Runs a program, and returns its standard output.
fn output(program: &str, args: &[&str]) -> String {
    let output = Command::new(program).args(args).output().expect("the program starts");
    assert!(output.status.success(), "{program} {args:?} failed");
    String::from_utf8(output.stdout).expect("the output is text")
}

/// Runs a program that prints a count on its last line.
fn count(program: &str, args: &[&str]) -> u64 {
    output(program, args).lines().last().and_then(|line| line.parse().ok()).expect("a count")
}

/// Prints a row for two pieces of work, which take turns so that both meet the same noise.
fn compare(label: &str, target: &str, ours: Work<'_>, other: Work<'_>) -> f64 {
    let mut best = [0_f64; 2];
    for _ in 0..ROUNDS {
        for (work, best) in [ours, other].iter().zip(&mut best) {
            let began = Instant::now();
            *best = best.max(work() as f64 / began.elapsed().as_secs_f64() / 1e6);
        }
    }
    let [ours, other] = best;
    println!("| {label:32} | {ours:7.1} | {other:7.1} | {:5.2} | {target:6} |", ours / other);
    ours
}

fn heading(title: &str, other: &str) {
    println!("\n| {title:32} |  merels | {other:>7} | ratio | target |");
    println!("|{:-<34}|{:->9}|{:->9}|{:->7}|{:-<8}|", "", ":", ":", ":", "");
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    println!("Millions a second, by the wall clock: the best of {ROUNDS} runs.");
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["rust", merels, baseline, scratch] => compare_core(merels, baseline, scratch),
        ["c", program] => compare_c(program),
        _ => panic!("usage: compare rust MERELS BASELINE FOLDER | c PROGRAM"),
    }
}

fn compare_c(program: &str) {
    const GAMES: u64 = 20_000;
    let through_c = || count(program, &[&GAMES.to_string()]);
    assert_eq!(through_c(), listed_games(GAMES));
    heading("Through C, and in Rust", "Rust");
    compare("List the moves and play one", "0.67", &through_c, &|| listed_games(GAMES));
}

fn compare_core(merels: &str, baseline: &str, scratch: &str) {
    let playouts = |rules: &str, games: &str, threads: &str| {
        count(merels, &["playouts", games, "--rules", rules, "--threads", threads])
    };
    let standard_playouts = || playouts("standard", GAMES_IN_LANES, "1");
    let baseline_playouts = || count(baseline, &["playouts", GAMES]);
    let perft = |case: &merels_benches::Case, threads: &str| {
        let (depth, position) = (case.depth.to_string(), case.position.to_string());
        let leaves =
            count(merels, &["perft", &depth, "--position", &position, "--threads", threads]);
        assert_eq!(leaves, case.counts[usize::from(case.depth) - 1]);
        leaves
    };

    heading("One thread", "C");
    for case in cases() {
        let in_c =
            || count(baseline, &["perft", &case.depth.to_string(), &case.position.to_string()]);
        compare(
            &format!("Perft {}, {}", case.depth, case.name),
            "1.0",
            &|| perft(&case, "1"),
            &in_c,
        );
    }

    for width in Width::available() {
        heading(&format!("Playouts with {width}, in turns"), "C");
        let cap = format!("{}={width}", Width::VARIABLE);
        let capped = |rules| {
            count(
                "env",
                &[&cap, merels, "playouts", GAMES_IN_LANES, "--rules", rules, "--threads", "1"],
            )
        };
        let (sketch, target) =
            (build_sketch(width, scratch), if width == Width::Avx512 { "3" } else { "" });
        compare("Against baseline.c", target, &|| capped("standard"), &baseline_playouts);
        compare("Against lanes.c", "1.0", &|| capped("standard"), &|| count(&sketch, &[GAMES]));
        compare("Under six, against baseline.c", "", &|| capped("six"), &baseline_playouts);
    }

    heading("A user's loop, and C's playouts", "C");
    for case in cases() {
        let depth = case.depth - 1;
        let moves = || {
            assert_eq!(users_perft(&case.position, depth), case.counts[usize::from(depth) - 1]);
            case.counts[..depth.into()].iter().sum()
        };
        compare(
            &format!("Moves to depth {depth}, {}", case.name),
            "1.0",
            &moves,
            &baseline_playouts,
        );
    }

    heading("Playouts, and baseline.c's", "C");
    for &preset in &Preset::ALL[1..] {
        let is_quick = preset == Preset::Three || LaneRules::of(preset.rules()).is_some();
        let games = if is_quick { GAMES_IN_LANES } else { GAMES };
        compare(preset.name(), "", &|| playouts(preset.name(), games, "1"), &baseline_playouts);
    }

    heading("Two threads, and one", "one");
    for case in cases() {
        let label = format!("Perft {}, {}", case.depth, case.name);
        compare(&label, "1.8", &|| perft(&case, "2"), &|| perft(&case, "1"));
    }
    compare("Playouts", "1.8", &|| playouts("standard", GAMES_IN_LANES, "2"), &standard_playouts);

    heading("Records, and C's playouts", "C");
    let file = Path::new(scratch).join("games.pgn");
    let moves = write_games(&file);
    let replay = || {
        assert_eq!(output(merels, &["replay", &file.to_string_lossy()]).lines().count(), 100_000);
        moves
    };
    let speed = compare("Moves of PGN checked", "", &replay, &baseline_playouts);
    println!(
        "\n100,000 games of {moves} moves in all take {:.2} s (target 2).",
        moves as f64 / speed / 1e6
    );
}

/// Compiles `lanes.c` for one width, and returns the program.
fn build_sketch(width: Width, scratch: &str) -> String {
    let flags: &[&str] = match width {
        Width::Avx512 => &["-march=native", "-DLANES=16"],
        Width::Avx2 => &["-mavx2", "-DLANES=8"],
        Width::Neon | Width::Portable => &["-DLANES=4"],
    };
    let program = format!("{scratch}/lanes-{width}");
    output("cc", &[&["-O3", "-o", &program, "benches/lanes.c"], flags].concat());
    program
}

/// Writes 100,000 games of up to 60 moves with the usual tags, and returns their total of moves.
fn write_games(file: &Path) -> u64 {
    let (mut text, mut moves, mut rng) = (String::new(), 0, Rng::new(1));
    for round in 0..100_000 {
        let game = random_game(Rules::STANDARD, 60, &mut rng);
        let mut record = Record::from_game(&game);
        for tag in ["Event", "Site", "Date", "Round", "White", "Black"] {
            record.set_tag(tag, format!("{tag} {round}"));
        }
        text += &record.write(Format::Pgn).expect("a played game can be written");
        moves += game.moves().len() as u64;
    }
    std::fs::write(file, text).expect("the folder can be written");
    moves
}
