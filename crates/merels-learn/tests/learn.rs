//! Observations and episodes. The Python tests drive the batches.

use std::collections::HashMap;

use merels::{Game, Position, Preset, Rules, Side, Step, Turn};
use merels_bots::{BotName, Rng};
use merels_learn::{
    Actions, BatchEnv, Encoder, Episode, Error, Layout, Opponent, Predictions, SelfPlay,
};

fn rule_sets() -> impl Iterator<Item = Rules> {
    let remembering =
        ["tabletop", "twelve,pieces=6", "six", "three,pieces=4,quiet_limit=300"].map(|base| {
            format!("{base},different_mills=true,no_comeback=true,no_swing=true").parse().unwrap()
        });
    let regional = [
        "el_filja,board=twelve,last_placer_starts=true,intervention=true,protection=always",
        "three,pieces=4,intervention=true,blocked=remove_and_move,max_captures=3,fly_at=4",
        "six,pieces=8,placing_mill=hand,board_full=both_remove,blocked=pass",
    ];
    let regional = regional.map(|text| text.parse().unwrap());
    Preset::ALL.iter().map(|preset| preset.rules()).chain(remembering).chain(regional)
}

/// Every state of some random games.
fn states(rules: Rules, games: u64) -> Vec<Turn> {
    let mut states = Vec::new();
    for mut rng in (0..games).map(Rng::new) {
        let mut turn = Turn::new(Position::new(rules));
        while let Some(step) = turn.random_step(|| rng.next_u32()) {
            states.push(turn);
            turn.play(step).unwrap();
        }
    }
    states
}

fn observe(encoder: &Encoder, turn: &Turn) -> Vec<u8> {
    let mut observation = vec![9; encoder.size()];
    encoder.encode(turn, turn.position().side_to_move(), &mut observation).unwrap();
    observation
}

#[test]
fn states_that_look_alike_are_alike() {
    for (rules, layout) in
        rule_sets().flat_map(|rules| [(rules, Layout::Flat), (rules, Layout::Planes)])
    {
        let (encoder, mut seen) = (Encoder::new(rules, layout), HashMap::new());
        for turn in states(rules, 60) {
            let mover = turn.position().side_to_move();
            let sides =
                [mover, !mover].map(|side| (turn.pieces(side), turn.hand(side), turn.memory(side)));
            let quiet = turn.partial_move().is_none().then(|| turn.position().quiet_turns());
            // What is left when the move is finished in the first way that it can be.
            let mut end = turn;
            while end.partial_move().is_some() {
                end.play(end.legal_steps().next().unwrap()).unwrap();
            }
            let owed = (
                turn.marks(),
                end.position().forced_turns().count_removals(),
                end.position().forced_turns().len(),
            );
            let legal = Actions::of(rules.board()).legal(&turn);
            let facts = (sides, quiet, turn.captures_pending(), owed, legal);
            assert_eq!(*seen.entry(observe(&encoder, &turn)).or_insert(facts.clone()), facts);
        }
    }
}

#[test]
fn permutations_turn_observations_and_masks() {
    for rules in rule_sets() {
        let (ids, states) = (Actions::of(rules.board()), states(rules, 4));
        for symmetry in rules.board().symmetries() {
            for encoder in [Layout::Flat, Layout::Points, Layout::Planes]
                .map(|layout| Encoder::new(rules, layout))
            {
                let permutation = encoder.permutation(symmetry);
                for turn in states.iter().step_by(5) {
                    let before = observe(&encoder, turn);
                    let permuted: Vec<u8> = permutation.iter().map(|&at| before[at]).collect();
                    assert_eq!(permuted, observe(&encoder, &turn.transformed(symmetry)));
                }
            }
            let permutation = ids.permutation(symmetry);
            for turn in &states {
                let mut sources: Vec<_> = ids
                    .legal(&turn.transformed(symmetry))
                    .iter()
                    .map(|&id| permutation[id])
                    .collect();
                sources.sort();
                assert_eq!(sources, ids.legal(turn));
            }
        }
    }
}

#[test]
fn floats_stay_between_0_and_1() {
    for rules in rule_sets() {
        let encoder = Encoder::new(rules, Layout::Flat);
        let mut observation = vec![f32::NAN; encoder.size()];
        for turn in states(rules, 10) {
            encoder.encode(&turn, Side::Black, &mut observation).unwrap();
            assert!(observation.iter().all(|value| (0.0..=1.0).contains(value)));
        }
    }
}

#[test]
fn an_episode_ends_as_its_game_does_and_resumes_anywhere() {
    for (seed, rules) in (0..200).zip(rule_sets().collect::<Vec<_>>().into_iter().cycle()) {
        let (mut game, mut rng) = (Game::new(rules), Rng::new(seed));
        let mut episode = Episode::new(Position::new(rules).into());
        while !game.is_over() {
            let mv = game.position().random_move(|| rng.next_u32()).unwrap();
            for step in game.position().steps(mv).unwrap() {
                episode.apply(Actions::of(rules.board()).id(step).unwrap() as i64).unwrap();
                if rng.below(10) == 0 {
                    episode = serde_json::from_value(serde_json::json!(episode)).unwrap();
                }
            }
            game.play(mv).unwrap();
            game.make_forced_passes();
            assert_eq!(episode.turns(), game.moves().len() as u64);
            assert_eq!(
                (episode.turn().position(), episode.outcome()),
                (game.position(), game.outcome())
            );
        }
    }
}

#[test]
fn features_are_added_only_by_the_options_that_need_them() {
    let names = |rules: &str| {
        let (points, global) = Encoder::new(rules.parse().unwrap(), Layout::Flat).feature_names();
        [points, global].concat()
    };
    let removals = "our_removals their_removals";
    for (option, expected) in [
        ("fly_at=4,blocked=pass,board_full=loss,placing_mill=hand", String::new()),
        ("placing_mill=mark", "mark".into()),
        ("intervention=true", "intervention capturable".into()),
        ("last_placer_starts=true", "forced_turns ends_placing".into()),
        ("board_full=remove", removals.into()),
        ("max_captures=3", format!("{removals} forced_turns ends_placing")),
        ("placing_mill=count", format!("{removals} removes_own forced_turns ends_placing")),
    ] {
        let mut added = names(option);
        added.retain(|name| !names("standard").contains(name));
        assert_eq!(added.join(" "), expected, "{option}");
    }
}

#[test]
fn a_removal_has_the_id_of_a_capture_and_a_pass_has_none() {
    let game: Game = "el_filja; WWW/.../W.B/....../B.B/W../BB. b 0 1 0; f6".parse().unwrap();
    let (ids, mut turn) = (Actions::of(game.rules().board()), Turn::new(*game.position()));
    assert_eq!(ids.id(Step::Pass), None);
    assert_eq!(ids.apply(&mut turn, 21).unwrap(), "xa1".parse().ok());
    assert_eq!(turn.position().side_to_move(), Side::White);

    let passing = Turn::new(game.position().after("xa1".parse().unwrap()).unwrap());
    assert_eq!((ids.legal(&passing), Episode::new(passing).turn()), (vec![], &turn));
}

#[test]
fn a_deadlock_cuts_a_game_off() {
    let rules = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0";
    let start = Position::parse(rules.parse().unwrap(), "WWW/BBB/.BBW/BBB/WWW w 1 0 0").unwrap();
    let mut env = BatchEnv::new(start.rules(), 1, 0).unwrap();
    env.set_turns(&[start.into()]).unwrap();
    env.step::<Error>(&[6], Opponent::Bot(&BotName::Greedy)).unwrap();
    let (_, finished) = env.finished().next().unwrap();
    assert_eq!((finished.outcome, finished.turn.position().is_deadlocked()), (None, true));
    let stuck = finished.turn;
    assert!(env.set_turns(&[stuck]).is_err());

    let mut no_idea = |turns: &[Turn]| {
        Predictions::new(turns, &vec![1.0; turns.len() * 272], &vec![0.0; turns.len()])
    };
    let games = SelfPlay::new(start.into()).play(0..1, &mut no_idea).unwrap();
    assert_eq!((games[0].outcome, games[0].samples.len()), (None, 1));
}

#[test]
fn an_opponent_plays_both_of_two_turns_running() {
    let mut env = BatchEnv::new(Rules::EL_FILJA, 16, 1).unwrap();
    let opponent = || Opponent::<Error>::Bot(&BotName::Greedy);
    env.reset(None, opponent()).unwrap();
    let mut removals = 0;
    for _ in 0..14 {
        for (game, turn) in env.turns().enumerate() {
            assert_eq!(turn.position().side_to_move(), Side::BOTH[game % 2]);
            removals += usize::from(turn.position().removal_due().is_some());
        }
        let actions = env.random_actions();
        env.step(&actions, opponent()).unwrap();
        if env.finished().next().is_some() {
            break;
        }
    }
    assert!(removals >= 16, "{removals}");
}
