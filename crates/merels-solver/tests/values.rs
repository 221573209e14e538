//! The tables are right.

use std::fs;
use std::path::Path;

use merels::{Position, Rules};
use merels_solver::{Sampling, Sector, Solver, Tables, Value};

fn solve(rules: &str, max_pieces: u8) -> (Tables, tempfile::TempDir) {
    let (folder, solver) = (tempfile::tempdir().unwrap(), Solver::new(rules.parse().unwrap()));
    (solver.unwrap().max_pieces(max_pieces).solve(&folder, |_| true).unwrap(), folder)
}

fn verify_whole(rules: &str, max_pieces: u8) {
    let (tables, _folder) = solve(rules, max_pieces);
    let verified = tables.verify(1, |_| true).unwrap_or_else(|error| panic!("{rules}: {error}"));
    assert_eq!((verified.whole, verified.sampled), (usize::from(max_pieces - 2).pow(2), 0));
}

#[test]
fn three_and_six_agree_with_their_successors() {
    verify_whole("three", 3);
    verify_whole("six", 6);
}

#[test]
fn four_pieces_of_standard_agree_with_their_successors() {
    verify_whole("standard", 4);
}

#[test]
fn four_pieces_of_twelve_agree_with_their_successors() {
    verify_whole("twelve", 4);
}

#[test]
fn each_option_agrees_with_the_core() {
    verify_whole("six,pieces=8,protection=always,blocked=draw,max_captures=2", 8);
    verify_whole("six,flying=true,protection=none,max_captures=2,quiet_limit=3", 6);
    verify_whole("three,pieces=4,flying=true,max_captures=2,quiet_limit=1", 4);
    verify_whole("three,pieces=4,protection=always,quiet_limit=0", 4);
}

#[test]
fn totals_are_those_of_the_test_data() {
    let (tables, _folder) = solve("standard,quiet_limit=0", 5);
    let rows = include_str!("../../../testdata/moving-phase-totals.tsv");
    assert_eq!(tables.sectors().count(), 9);
    for sector @ Sector { mover, opponent } in tables.sectors() {
        let it = tables.totals(sector).unwrap();
        let row =
            [mover.into(), opponent.into(), it.wins, it.draws, it.losses, it.longest_win.into()];
        assert!(
            rows.lines().any(|line| line == row.map(|it| it.to_string()).join("\t")),
            "{row:?}"
        );
    }
}

#[test]
fn three_is_won_by_the_centre_alone_and_six_is_drawn() {
    let three = Tables::solve_on_the_spot(Rules::THREE).unwrap();
    let moves = three.probe_moves(&Position::new(Rules::THREE)).unwrap();
    let wins = moves.iter().filter(|(_, verdict)| verdict.value == Value::Win);
    assert_eq!(wins.map(|(mv, _)| mv.to_string()).collect::<Vec<_>>(), ["d4"]);

    let six = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    for pieces in 4..=6 {
        let rules = Rules::SIX.to_builder().pieces(pieces).build().unwrap();
        assert_eq!(six.value(&Position::new(rules)).unwrap(), Value::Draw);
    }
}

/// Plain minimax to the end of the game, which the quiet limit brings near.
fn minimax(position: &Position) -> Value {
    let ended = position.outcome().map(|end| end.winner.map_or(Value::Draw, |_| Value::Loss));
    ended.unwrap_or_else(|| {
        let mut best = Value::Loss;
        for mv in position.legal_moves() {
            if best != Value::Win {
                best = best.max(-minimax(&position.after(mv).unwrap()));
            }
        }
        best
    })
}

#[test]
fn any_hands_and_any_quiet_counter_agree_with_minimax() {
    let (tables, _folder) = solve("three,pieces=4,quiet_limit=2", 4);
    let mut seen = [0; 3];
    for (number, found) in (0..600_u16).zip(tables.sample(Sampling::default(), 1).unwrap()) {
        let mut setup = found.unwrap().0.to_setup();
        setup.quiet_turns = number % 5;
        for (side, lifted) in merels::Side::BOTH.into_iter().zip([number % 3, number / 3 % 2]) {
            for point in setup.pieces[side].iter().take(lifted.into()) {
                setup.pieces[side].remove(point);
                setup.hands[side] += 1;
            }
        }
        let position = setup.to_position(tables.rules()).unwrap();
        let (verdict, moves) =
            (tables.probe(&position).unwrap(), tables.probe_moves(&position).unwrap());
        assert_eq!(verdict.value, minimax(&position), "{position}");
        assert_eq!(verdict.value, tables.value(&position).unwrap());
        assert!(moves.first().is_none_or(|best| best.1 == verdict), "{position}");
        seen[(verdict.value as i8 + 1) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn a_sample_can_keep_to_a_distance() {
    let tables = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    let mut which = Sampling::default();
    which.win_distance = Some(21);
    for found in tables.sample(which, 1).unwrap().take(20) {
        let (_, verdict) = found.unwrap();
        assert_eq!((verdict.value, verdict.distance), (Value::Win, Some(21)));
    }
    which.win_distance = Some(999);
    assert_eq!(tables.sample(which, 1).unwrap().next().unwrap().unwrap_err().code(), "not_covered");
}

#[test]
#[ignore = "it needs other projects' files, which cannot be kept here"]
fn six_agrees_with_another_solver() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside/solved/six.tsv");
    let rows = fs::read_to_string(path).unwrap();
    let (tables, _folder) = solve("six,quiet_limit=0", 6);
    for row in rows.lines().skip(1) {
        let [rules, position, value] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let position = Position::parse(rules.parse().unwrap(), position).unwrap();
        assert_eq!(tables.value(&position).unwrap().name(), value, "{row}");
    }
}

#[test]
fn regional_values_are_refused_by_name() {
    let refused = "blocked=pass blocked=remove blocked=remove_and_move max_captures=3 fly_at=4 \
        placing_mill=mark last_placer_starts=true board_full=loss intervention=true";
    for option in refused.split(' ') {
        let error = Solver::new(format!("six,{option}").parse().unwrap()).err().unwrap();
        let name = if option.starts_with("blocked") || option.starts_with("max") {
            option
        } else {
            option.split('=').next().unwrap()
        };
        assert_eq!(error.code(), "unsupported_option");
        assert!(error.to_string().ends_with(name), "{error}");
    }
}
