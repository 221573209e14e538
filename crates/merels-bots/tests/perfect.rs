//! The bots that play from tables.
#![cfg(feature = "tables")]

use std::time::Duration;

use merels::{Game, Position, Rules, Side};
use merels_bots::{Bot, BotName, Random, Rng, Thinker};
use merels_solver::{Sampling, Solver, Tables, Value};

fn bot(name: &str, tables: &Tables) -> Thinker {
    let name = format!("{name}{}", tables.folder().display());
    assert_eq!(name.parse::<BotName>().unwrap().to_string(), name);
    name.parse::<BotName>().unwrap().build()
}

#[test]
fn it_never_gives_a_result_away() {
    let tables = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    let (mut perfect, mut rng) = (bot("perfect:", &tables), Rng::new(1));
    for side in Side::BOTH.into_iter().cycle().take(40) {
        let mut game = Game::new(Rules::SIX);
        while !game.is_over() {
            let (before, is_ours) = (*game.position(), game.position().side_to_move() == side);
            perfect.start(&game, &mut rng);
            while is_ours && !perfect.think(Duration::ZERO) {}
            let mv = if is_ours { perfect.best_move() } else { Random.choose(&game, &mut rng) };
            game.play(mv.unwrap()).unwrap();
            let kept = tables.value(&before).unwrap() == -tables.value(game.position()).unwrap();
            assert!(kept || !is_ours, "{game}");
        }
        assert_ne!(game.result().winner(), Some(!side));
    }
}

#[test]
fn it_finishes_a_won_game_with_no_turn_to_spare() {
    let tables = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    let (mut perfect, mut rng, mut which) =
        (bot("perfect:", &tables), Rng::new(1), Sampling::default());
    for distance in (1..40).step_by(2) {
        which.win_distance = Some(distance);
        let mut setup = tables.sample(which, 1).unwrap().next().unwrap().unwrap().0.to_setup();
        setup.quiet_turns = 100 - distance;
        let mut game = Game::from_position(setup.to_position(Rules::SIX).unwrap());
        while let Some(mv) = perfect.choose(&game, &mut rng) {
            game.play(mv).unwrap();
        }
        assert_eq!(game.result().winner(), Some(Side::White), "{game}");
    }
}

#[test]
fn among_drawing_moves_it_leaves_the_most_ways_to_go_wrong() {
    let tables = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    let (mut perfect, mut with_a_choice) = (bot("perfect:", &tables), 0);
    let drawn = tables.sample(Sampling::default(), 1).unwrap().map(Result::unwrap);
    for (position, _) in drawn.filter(|(at, it)| it.value == Value::Draw && !at.is_over()).take(200)
    {
        let moves_of = |at: &Position, value| {
            tables.probe_moves(at).unwrap().into_iter().filter(move |it| it.1.value == value)
        };
        let traps = |mv| moves_of(&position.after(mv).unwrap(), Value::Loss).count();
        let all: Vec<_> = moves_of(&position, Value::Draw).map(|(mv, _)| traps(mv)).collect();
        let chosen = perfect.choose(&Game::from_position(position), &mut Rng::new(1)).unwrap();
        assert_eq!(Some(&traps(chosen)), all.iter().max(), "{position}");
        with_a_choice += usize::from(all.iter().min() != all.iter().max());
    }
    assert!(with_a_choice > 20);
}

#[test]
fn the_search_uses_partial_tables_where_perfect_says_that_it_cannot() {
    let whole = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    let folder = whole.folder().join("Partial");
    let partial = Solver::new(Rules::SIX).unwrap().max_pieces(4).solve(folder, |_| true).unwrap();
    let mut bots = [
        bot("search:depth=1,tables=", &partial),
        "search:depth=1".parse::<BotName>().unwrap().build(),
    ];
    let (mut which, mut missed) = (Sampling::default(), [0, 0]);
    // A capture from here leads into the partial tables.
    (which.sector, which.win_distance) =
        (Some(merels_solver::Sector { mover: 4, opponent: 5 }), Some(1));
    for found in whole.sample(which, 1).unwrap().take(300) {
        let game = Game::from_position(found.unwrap().0);
        for (bot, missed) in bots.iter_mut().zip(&mut missed) {
            let next = game.position().after(bot.choose(&game, &mut Rng::new(1)).unwrap()).unwrap();
            *missed += usize::from(whole.value(&next).unwrap() != Value::Loss);
        }
    }
    assert!(missed[0] == 0 && missed[1] > 0, "{missed:?}");

    let mut perfect = bot("perfect:", &partial);
    for (rules, code) in [(Rules::SIX, "not_covered"), (Rules::THREE, "other_rules")] {
        assert_eq!(perfect.choose(&Game::new(rules), &mut Rng::new(1)), None);
        assert_eq!(perfect.failure().unwrap().code, code);
    }
}

#[test]
fn it_wins_round_a_repetition_that_is_still_a_move_away() {
    let tables = Tables::solve_on_the_spot(Rules::SIX).unwrap();
    let history = "d2-f2 f4-e4 f2-d2 e4-f4 d2-f2 f4-e4 b2-d2";
    for (name, seed) in [("perfect:", 1), ("perfect:", 2), ("search:depth=1,tables=", 3)] {
        let mut game: Game =
            format!("six; .../.../BW.B/BBB/WW. w 0 0 0; {history}").parse().unwrap();
        let (mut bot, mut rng) = (bot(name, &tables), Rng::new(seed));
        assert_eq!(bot.choose(&game, &mut rng), "e4-e5".parse().ok());
        while let Some(mv) = bot.choose(&game, &mut rng) {
            game.play(mv).unwrap();
        }
        assert_eq!(game.result().winner(), Some(Side::Black), "{game}");
    }
}

#[test]
fn temporary_tables_last_as_long_as_their_bot() {
    let tables = Tables::solve_on_the_spot(Rules::THREE).unwrap();
    let (mut perfect, folder) = (bot("perfect:", &tables), tables.folder().to_owned());
    drop(tables);
    assert_eq!(perfect.choose(&Game::new(Rules::THREE), &mut Rng::new(1)), "d4".parse().ok());
    drop(perfect);
    assert!(!folder.exists());
}
