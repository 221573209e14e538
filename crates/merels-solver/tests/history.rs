//! A game's repetitions change its value as an exhaustive search says that they do.

use merels::{Game, Move, Position, Side, Turn};
use merels_solver::{Error, History, Sampling, Tables, Value};

/// Whether `winner` can force a win, by playing out every line of the real game. The tables give
/// only what a capture leads to, and rule out what would not win even with no history.
fn can_win(tables: &Tables, game: &mut Game, winner: Side) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(winner);
    }
    let is_winners_turn = game.position().side_to_move() == winner;
    let needed = if is_winners_turn { Value::Win } else { Value::Loss };
    if tables.value(game.position()).unwrap() != needed {
        return false;
    }
    let moves = tables.probe_moves(game.position()).unwrap();
    let mut moves = moves.into_iter().map(|(mv, verdict)| {
        game.play(mv).unwrap();
        let wins =
            if mv.is_capture() { verdict.value == needed } else { can_win(tables, game, winner) };
        game.undo();
        wins
    });
    if is_winners_turn { moves.any(|wins| wins) } else { moves.all(|wins| wins) }
}

fn searched(tables: &Tables, game: &Game) -> Value {
    let (mover, game) = (game.position().side_to_move(), &mut game.clone());
    match [mover, !mover].map(|side| can_win(tables, game, side)) {
        [true, _] => Value::Win,
        [_, true] => Value::Loss,
        _ => Value::Draw,
    }
}

/// Games that go to and fro near the best way to a win, and so use up positions on it.
fn dithering(tables: &Tables, count: usize, mut visit: impl FnMut(&Game)) {
    let mut chance = 1_u32;
    let mut below = move |bound: usize| {
        chance = chance.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (chance >> 16) as usize % bound
    };
    let samples = tables.sample(Sampling::default(), 1).unwrap().map(Result::unwrap);
    for (start, _) in samples.filter(|(_, verdict)| verdict.distance > Some(2)).take(count) {
        let mut game = Game::from_position(start);
        while !game.is_over() && game.moves().len() < 14 {
            let moves = tables.probe_moves(game.position()).unwrap();
            let keeping = moves.iter().filter(|it| it.1.value == moves[0].1.value);
            let quiet: Vec<_> = keeping.map(|it| it.0).filter(|mv| !mv.is_capture()).collect();
            let back = game
                .moves()
                .iter()
                .nth_back(1)
                .and_then(|mv| Some(Move::shift(mv.to()?, mv.from()?)));
            let back = back.filter(|back| quiet.contains(back) && below(3) > 0);
            let Some(mv) = back.or(quiet.get(below(quiet.len().max(1))).copied()) else { break };
            game.play(mv).unwrap();
            visit(&game);
        }
    }
}

#[test]
fn games_have_the_values_that_an_exhaustive_search_finds() {
    for rules in [
        "six,quiet_limit=10",
        "six,quiet_limit=9,repetition=2",
        "six,quiet_limit=6,repetition=2,flying=true,pieces=4,blocked=draw",
        "three,quiet_limit=10,pieces=4",
        "three,quiet_limit=0,repetition=2",
    ] {
        let (tables, mut changed) = (Tables::solve_on_the_spot(rules.parse().unwrap()).unwrap(), 0);
        dithering(&tables, 150, |game| {
            let value = tables.probe_game(game).unwrap().value;
            assert_eq!(value, searched(&tables, game), "{game}");
            changed +=
                usize::from(!game.is_over() && value != tables.value(game.position()).unwrap());
            for (mv, verdict) in tables.probe_game_moves(game).unwrap() {
                let mut next = game.clone();
                next.play(mv).unwrap();
                assert_eq!(verdict.value, -searched(&tables, &next), "{game} {mv}");
            }
        });
        assert!(changed > 10, "{rules}: {changed}");
    }
}

#[test]
fn best_play_takes_just_the_distance_that_a_game_is_given() {
    for rules in ["six", "six,repetition=2,quiet_limit=0"] {
        let (tables, mut longer) = (Tables::solve_on_the_spot(rules.parse().unwrap()).unwrap(), 0);
        dithering(&tables, 150, |game| {
            let (verdict, mut game) = (tables.probe_game(game).unwrap(), game.clone());
            let Some(distance) = verdict.distance else { return };
            longer += usize::from(verdict != tables.probe(game.position()).unwrap());
            for _ in 0..distance {
                assert_ne!(game.position().quiet_turns(), 0, "{game}");
                let (turn, history) = (Turn::new(*game.position()), &mut History::of(&game));
                game.play(tables.best_completions(&turn, history, &mut || true).unwrap()[0].0)
                    .unwrap();
            }
            assert!(
                game.position().quiet_turns() == 0 || game.result().winner().is_some(),
                "{game}"
            );
        });
        assert!(longer > 10, "{rules}: {longer}");
    }
}

#[test]
fn a_probe_that_is_stopped_goes_on_to_the_same_answer() {
    let tables = Tables::solve_on_the_spot("six,repetition=2".parse().unwrap()).unwrap();
    let mut stops = 0;
    dithering(&tables, 300, |game| {
        let (turn, history) = (Turn::new(*game.position()), &mut History::of(game));
        let verdict = loop {
            match tables.probe_turn(&turn, history, &mut || false) {
                Err(Error::Stopped) => stops += 1,
                verdict => break verdict.unwrap(),
            }
        };
        assert_eq!(verdict, tables.probe_game(game).unwrap());
    });
    assert!(stops > 0);
}

#[test]
fn a_finished_game_has_its_result_and_no_moves() {
    let tables = Tables::solve_on_the_spot(merels::Rules::SIX).unwrap();
    let start = ".../.../BW.B/BBB/WW. w 0 0 0";
    assert_ne!(
        tables.value(&Position::parse(tables.rules(), start).unwrap()).unwrap(),
        Value::Draw
    );
    for (history, value) in [
        ("d2-f2 f4-e4 f2-d2 e4-f4 d2-f2 f4-e4 f2-d2 e4-f4", Value::Draw),
        ("agreement:none", Value::Draw),
        ("resignation:black", Value::Win),
        ("timeout:white", Value::Loss),
    ] {
        let game: Game = format!("six; {start}; {history}").parse().unwrap();
        assert_eq!(tables.probe_game(&game).unwrap().value, value, "{history}");
        assert_eq!(tables.probe_game_moves(&game).unwrap(), []);
    }
}
