//! Observations and episodes. The Python tests drive the batches.

use std::collections::HashMap;

use merels::{Game, Position, Preset, Rules, Side, Turn};
use merels_bots::Rng;
use merels_learn::{Actions, Encoder, Episode, Layout};

fn rule_sets() -> impl Iterator<Item = Rules> {
    let remembering =
        ["tabletop", "twelve,pieces=6", "six", "three,pieces=4,quiet_limit=300"].map(|base| {
            format!("{base},different_mills=true,no_comeback=true,no_swing=true").parse().unwrap()
        });
    Preset::ALL.iter().map(|preset| preset.rules()).chain(remembering)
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
            let facts =
                (sides, quiet, turn.captures_pending(), Actions::of(rules.board()).legal(&turn));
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
            assert_eq!(
                (episode.turn().position(), episode.outcome()),
                (game.position(), game.outcome())
            );
        }
    }
}
