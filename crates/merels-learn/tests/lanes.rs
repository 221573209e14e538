//! Batches and arrays of states in lanes, against the same games played one by one.
//!
//! Only an optimised build vectorises them: `scripts/test platforms` runs these in one.

use merels::lanes::Width;
use merels::{Position, Reason, Rules, Stored, Turn};
use merels_bots::{BotName, Rng};
use merels_learn::{
    Actions, BatchEnv, Element, Encoder, Error, Finished, Layout, MaskElement, Opponent, Output,
    States, rollouts,
};

const RULES: [&str; 9] = [
    "standard",
    "six",
    "tabletop",
    "lasker",
    "twelve",
    "six,pieces=3,repetition=2,quiet_limit=100",
    "six,pieces=8,protection=always,blocked=draw,quiet_limit=3",
    "lasker,pieces=4,max_captures=2,endgame_limit=2",
    "twelve,pieces=5,repetition=0,quiet_limit=300",
];
const LAYOUTS: [Layout; 3] = [Layout::Flat, Layout::Points, Layout::Planes];

type Seen<T, M> = (Vec<T>, Vec<M>, Vec<i8>, Vec<f32>, Vec<bool>, Vec<bool>);

/// The arrays begin dirty, since a step must write all of them.
fn seen<T: Element, M: MaskElement + Copy>(
    env: &mut BatchEnv,
    layout: Layout,
    dirt: M,
) -> Seen<T, M> {
    let encoder = Encoder::with_version(env.rules(), layout, Encoder::NEWEST_VERSION).unwrap();
    let games = env.games();
    let mut all = (
        vec![T::count(7, 1); games * encoder.size()],
        vec![dirt; games * Actions::of(env.rules().board()).mask_len::<M>()],
        vec![7; games],
        vec![7.0; games * 2],
        vec![true; games],
        vec![true; games],
    );
    let (observation, action_mask, player, reward, terminated, truncated) = &mut all;
    let out = Output { observation, action_mask, player, reward, terminated, truncated };
    env.observe(&encoder, out).unwrap();
    all
}

fn finished(env: &BatchEnv) -> Vec<(usize, Finished)> {
    env.finished().map(|(game, end)| (game, end.clone())).collect()
}

#[test]
fn a_batch_in_lanes_is_the_same_batch() {
    let mut endings = Vec::new();
    for (index, rules) in RULES.iter().enumerate() {
        for (round, width) in Width::available().enumerate() {
            let games = [37, 1, 131, 19][(index + round) % 4];
            let [mut plain, mut env] = [None, Some(width)].map(|width| {
                let mut env = BatchEnv::new(rules.parse().unwrap(), games, 3).unwrap();
                env.set_max_turns((index % 2 == round % 2).then_some(150)).unwrap();
                env.with_width(width)
            });
            env.set_threads(1 + index % 3).unwrap();
            let mut rng = Rng::new(index as u64);
            for step in 0..260 {
                let mut actions = plain.random_actions();
                assert_eq!(env.random_actions(), actions, "{rules} {width}");
                // Any id at all, now and then. If it is refused, nothing may have changed.
                if step % 4 == 0 {
                    actions[rng.below(games as u32) as usize] = i64::from(rng.below(700)) - 50;
                }
                let has_opponent = rng.below(50) == 0;
                let [expected, found] = [&mut plain, &mut env].map(|env| match has_opponent {
                    true => env.step::<Error>(&actions, Opponent::Bot(&BotName::Random)),
                    false => env.step(&actions, Opponent::Nobody),
                });
                assert_eq!(found, expected);
                match rng.below(60) {
                    0 => {
                        env = BatchEnv::from_json(&env.to_json().unwrap())
                            .unwrap()
                            .with_width(Some(width))
                    }
                    1 => [&mut plain, &mut env].into_iter().for_each(|env| env.reseed(step)),
                    2 if games == 19 => [&mut plain, &mut env].into_iter().for_each(|env| {
                        env.set_turns(&Vec::from_iter(env.turns().copied())).unwrap();
                    }),
                    3 if games == 19 => [&mut plain, &mut env].into_iter().for_each(|env| {
                        let some = |game| (game % 5 == 0).then_some(merels::Side::White);
                        env.reset_games::<Error>(some, None, Opponent::Nobody).unwrap();
                    }),
                    _ => {}
                }
                assert!(env.turns().eq(plain.turns()), "{rules} {width}");
                assert_eq!(finished(&env), finished(&plain), "{rules} {width}");
                endings.extend(env.finished().map(|(_, end)| end.outcome.map(|it| it.reason)));
                let layout = LAYOUTS[step as usize % 3];
                match step % 8 {
                    1 => assert_eq!(
                        seen::<f32, _>(&mut env, layout, true),
                        seen(&mut plain, layout, true)
                    ),
                    5 => assert_eq!(
                        seen::<u8, _>(&mut env, layout, 255),
                        seen(&mut plain, layout, 255)
                    ),
                    _ => {}
                }
            }
        }
    }
    use Reason::{Blocked, BoardFull, QuietLimit, Repetition, TwoPieces};
    for reason in [TwoPieces, Blocked, BoardFull, QuietLimit, Repetition].map(Some) {
        assert!(endings.contains(&reason), "{reason:?}");
    }
    assert!(endings.contains(&None));
}

#[test]
fn a_refused_step_leaves_the_stored_form_as_it_is() {
    let mut env = BatchEnv::new(Rules::SIX, 19, 1).unwrap();
    for step in 0..40 {
        let (mut actions, before) = (env.random_actions(), env.to_json().unwrap());
        let legal = std::mem::replace(&mut actions[18], 272);
        let opponent =
            if step % 3 == 2 { Opponent::Bot(&BotName::Random) } else { Opponent::Nobody };
        assert!(env.step::<Error>(&actions, opponent).is_err());
        assert_eq!(env.to_json().unwrap(), before);
        actions[18] = legal;
        env.step::<Error>(&actions, Opponent::Nobody).unwrap();
    }
}

#[test]
fn states_step_as_each_turn_does() {
    for rules in RULES.iter().chain(&["three", "morabaraba", "el_filja", "mul_mulan"]) {
        let rules: Rules = rules.parse().unwrap();
        let (ids, encoder) = (Actions::of(rules.board()), Encoder::new(rules, Layout::Flat));
        for width in Width::available() {
            let (mut turns, mut rng) = (vec![Turn::new(Position::new(rules)); 21], Rng::new(1));
            let mut states = States::with_width(rules, turns.clone(), Some(width)).unwrap();
            for _ in 0..80 {
                let live = Vec::from_iter((0..21).filter(|&at| !turns[at].position().is_over()));
                let actions = Vec::from_iter(live.iter().map(|&at| {
                    let legal = ids.legal(&turns[at]);
                    let action = legal[rng.below(legal.len() as u32) as usize] as i64;
                    ids.apply(&mut turns[at], action).unwrap();
                    action
                }));
                states
                    .assign(&live, &states.select(&live).unwrap().apply(&actions).unwrap())
                    .unwrap();
                assert!(states.iter().eq(turns.iter().copied()));
                assert!(states.outcomes().eq(turns.iter().map(|turn| turn.position().outcome())));

                let (size, count, bytes) = (encoder.size(), ids.count(), ids.mask_len::<u8>());
                let (mut seen, mut expected) = (vec![9_u8; 21 * size], vec![0; size]);
                let (mut masks, mut bits) = (vec![true; 21 * count], vec![255_u8; 21 * bytes]);
                states.write_observations(&encoder, &mut seen).unwrap();
                states.write_masks(&mut masks).and(states.write_masks(&mut bits)).unwrap();
                for (at, turn) in turns.iter().enumerate() {
                    encoder.encode(turn, turn.position().side_to_move(), &mut expected).unwrap();
                    assert_eq!(seen[at * size..][..size], expected);
                    let in_mask = (0..count).filter(|id| masks[at * count + id]);
                    let in_bits =
                        (0..8 * bytes).filter(|id| bits[at * bytes + id / 8] >> (id % 8) & 1 == 1);
                    assert_eq!(
                        (in_mask.collect(), in_bits.collect()),
                        (ids.legal(turn), ids.legal(turn))
                    );
                }
            }
            assert_eq!(States::from_json(&states.to_json().unwrap()).unwrap(), states);
        }
    }
}

#[test]
fn states_refuse_what_does_not_fit() {
    let [nine, six] = [Rules::STANDARD, Rules::SIX].map(|rules| Turn::new(Position::new(rules)));
    let mut states = States::new(Rules::STANDARD, [nine; 2]).unwrap();
    let others = States::new(Rules::SIX, [six]).unwrap();
    let errors = [
        States::new(Rules::STANDARD, [nine, six]).unwrap_err(),
        states.apply(&[0]).unwrap_err(),
        states.apply(&[0, 600]).unwrap_err(),
        states.select(&[2]).unwrap_err(),
        states.assign(&[0], &others).unwrap_err(),
        states.assign(&[0, 2], &states.apply(&[0, 1]).unwrap()).unwrap_err(),
    ];
    let codes = [
        "other_rules",
        "wrong_length",
        "unknown_action",
        "out_of_range",
        "other_rules",
        "out_of_range",
    ];
    assert_eq!(errors.map(|error| error.code()), codes);
    assert!(states.iter().eq([nine; 2]));
}

/// The exact mean of random play for the side to move.
fn expected_mean(turn: Turn) -> f64 {
    let mover = turn.position().side_to_move();
    if let Some(outcome) = turn.position().outcome() {
        return outcome.winner.map_or(0.0, |winner| if winner == mover { 1.0 } else { -1.0 });
    }
    let means = turn.legal_steps().map(|step| {
        let mut next = turn;
        let changes_side = next.play(step).unwrap().is_some();
        if changes_side { -expected_mean(next) } else { expected_mean(next) }
    });
    means.sum::<f64>() / turn.legal_steps().count() as f64
}

#[test]
fn rollouts_come_close_to_the_exact_means() {
    let mut turns = Vec::new();
    for rules in ["flying=false,quiet_limit=2", "flying=false,quiet_limit=2,no_swing=true"] {
        let rules: Rules = format!("standard,{rules}").parse().unwrap();
        for side in ["w", "b"] {
            let text = format!("WW./.../BB./.....W/.../B../... {side} 0 0 0");
            turns.push(Turn::new(Position::parse(rules, &text).unwrap()));
        }
        let mut capturing = turns[turns.len() - 2];
        capturing.play("g4-g7".parse().unwrap()).unwrap();
        let mut lost = capturing;
        lost.play("xb2".parse().unwrap()).unwrap();
        turns.extend([capturing, lost]);
    }
    let means = rollouts(&turns, 20_000, 1, || Ok::<(), Error>(())).unwrap();
    for (&turn, &mean) in turns.iter().zip(&means) {
        let expected = expected_mean(turn);
        assert!(
            expected.abs() > 0.05 && (f64::from(mean) - expected).abs() < 0.015,
            "{mean} {expected}"
        );
    }
    assert_eq!(means[2..4], [1.0, -1.0]);
}
