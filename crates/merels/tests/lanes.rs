//! The lanes against the kernel, at each width that this processor has.
//!
//! Only an optimised build vectorises them: `scripts/test platforms` runs these in one.

mod support;

use std::io::Write;

use merels::lanes::{Block, LANES, Lane, LaneRules, LaneStep, Width};
use merels::{Playouts, PointSet, Position, Preset, Rules, Side, Step, SteppedGame, Turn};
use proptest::prelude::*;
use proptest::sample::select;
use support::{all_steps, position, rules, seeded, set_up, words};

fn lane_rules() -> impl Strategy<Value = Rules> {
    let forgetful = |rules: Rules| {
        let builder = rules.to_builder().different_mills(false).no_comeback(false).no_swing(false);
        builder.build().unwrap()
    };
    rules().prop_map(forgetful).prop_filter("lanes serve them", |&it| LaneRules::of(it).is_some())
}

/// Set-ups with a few random steps made, which leave some in mid-turn, and some over.
fn starts(rules: Rules, count: usize, seed: u64) -> Vec<Turn> {
    let mut random = words(seed);
    let start = |_| {
        let mut turn = Turn::new(set_up(rules, Side::BOTH[random() as usize % 2], random().into()));
        for _ in 0..random() % 8 {
            turn.random_step(&mut random).map(|step| turn.play(step).unwrap());
        }
        turn
    };
    (0..count).map(start).collect()
}

fn in_lane(step: Step) -> LaneStep {
    let bit = |point| PointSet::of(point).bits();
    match step {
        Step::Shift(from, to) => LaneStep { from: bit(from), to: bit(to) },
        Step::Place(to) | Step::Capture(to) => LaneStep { from: 0, to: bit(to) },
        Step::Pass => LaneStep::default(),
    }
}

#[inline(always)]
fn random_step(rules: &LaneRules, lane: Lane, words: [u32; 2]) -> LaneStep {
    rules.candidates(lane, words).counted().step(lane)
}

/// The generator of a game in lanes: xoroshiro64*.
fn next_word([a, b]: &mut [u32; 2]) -> u32 {
    let (word, mixed) = (a.wrapping_mul(0x9e37_79bb), *a ^ *b);
    (*a, *b) = (a.rotate_left(26) ^ mixed ^ (mixed << 9), mixed.rotate_left(13));
    word
}

fn kernels_step(turn: &Turn, words: [u32; 2]) -> Option<Step> {
    let mut words = words.into_iter();
    turn.random_step(|| words.next().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 4, ..seeded() })]

    #[test]
    fn each_step_is_the_kernels(rules in lane_rules(), seed: u64) {
        let lanes = LaneRules::of(rules).unwrap();
        for width in Width::available() {
            let (mut turns, mut random) = (starts(rules, LANES, seed), words(seed));
            let mut block = Block::default();
            turns.iter().enumerate().for_each(|(lane, turn)| block.set(lane, lanes.lane(turn)));
            for round in 0..48 {
                for (lane, turn) in turns.iter().enumerate() {
                    prop_assert_eq!(lanes.turn(block.get(lane)), *turn);
                    prop_assert_eq!(Lane { turns: 0, ..block.get(lane) }, lanes.lane(turn));
                    prop_assert_eq!(lanes.goes_on(block.get(lane)), !turn.position().is_over());
                }
                let (lane, legal) = (round % LANES, turns[round % LANES].legal_steps());
                for step in all_steps().map(in_lane) {
                    let is_legal = legal.clone().any(|legal| in_lane(legal) == step);
                    prop_assert_eq!(lanes.allows(block.get(lane), step), is_legal, "{:?}", step);
                }

                // The edges of each third and half of the words are where a flyer's share ends.
                let edges = [0, 0x5555_5555, 0x7fff_ffff, 0xaaaa_aaaa, u32::MAX - 1];
                let mut word = || match random() as usize % 16 {
                    edge @ 0..5 => edges[edge] + random() % 2,
                    _ => random(),
                };
                let words: [[u32; 2]; LANES] = std::array::from_fn(|_| [word(), word()]);
                width.run(#[inline(always)] || {
                    for (lane, &words) in words.iter().enumerate() {
                        let step = random_step(&lanes, block.get(lane), words);
                        block.set(lane, lanes.after(block.get(lane), step));
                    }
                });
                for (turn, words) in turns.iter_mut().zip(words) {
                    kernels_step(turn, words).map(|step| turn.play(step).unwrap());
                }
            }
        }
    }

    /// No width divides these numbers of games, and the last is more than there are lanes.
    #[test]
    fn each_playout_is_the_kernels_game(
        rules in lane_rules(),
        (count, games) in select(&[(1, 1), (3, 1), (1, 7), (7, 3), (47, 3)][..]),
        seed: u64,
    ) {
        let (starts, mut random) = (starts(rules, count, seed), words(seed));
        let mut expected = Vec::new();
        for (index, &start) in starts.iter().enumerate().flat_map(|it| std::iter::repeat_n(it, games)) {
            let (mut game, mut chance) = (SteppedGame::from(start), [random(), random()]);
            while !game.game().is_over() && !game.turn().position().is_stalled() {
                let words = [next_word(&mut chance), next_word(&mut chance)];
                game.play(kernels_step(game.turn(), words).unwrap()).unwrap();
            }
            expected.push((index, game.game().moves().len() as u32, format!("{:?}", game.game().outcome())));
        }
        expected.sort();
        for width in Width::available() {
            let mut played = Vec::new();
            Playouts::with_width(width).play_many(&starts, games as u64, words(seed), |index, it| {
                played.push((index, it.turns, format!("{:?}", it.outcome)));
                Ok::<(), TestCaseError>(())
            })?;
            played.sort();
            prop_assert_eq!(&played, &expected, "{}", width);
        }
    }
}

#[test]
fn the_widths_are_those_of_the_processor() {
    let has = |width| Width::available().any(|it| it == width);
    assert!(has(Width::Portable));
    assert_eq!(has(Width::Neon), cfg!(target_arch = "aarch64"));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(
        [has(Width::Avx2), has(Width::Avx512)],
        [is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512vbmi2")]
    );
    for missing in Width::ALL.iter().filter(|&&width| !has(width)) {
        // Not `eprintln!`, which the test runner hides.
        writeln!(std::io::stderr(), "SKIPPED lanes with {missing}: not on this processor").unwrap();
    }
}

#[test]
fn lanes_serve_the_presets_without_memory_or_a_centre() {
    let served = Preset::ALL.iter().filter(|preset| LaneRules::of(preset.rules()).is_some());
    let names: Vec<_> = served.map(|preset| preset.name()).collect();
    assert_eq!(names, ["standard", "tabletop", "lasker", "twelve", "six"]);
    for unbounded in ["six,quiet_limit=0", "six,quiet_limit=101"] {
        assert!(LaneRules::of(unbounded.parse().unwrap()).is_none());
    }
}

#[test]
fn random_steps_are_uniform_over_the_legal_ones() {
    let mut capturing = Turn::new(position("standard", "WW./BB./.../B...B./B../.W./..W w 4 4 0"));
    capturing.play(Step::Place("g7".parse().unwrap())).unwrap();
    let turns = [
        Position::default().into(),
        capturing,
        position("standard", "W.W/.W./B.W/W.B.W./B.B/.W./W.B w 0 0 0").into(),
        position("standard", "W../.W./B.W/..B.../B.B/.../..B w 0 0 0").into(),
        position("twelve", "W.W/.W./B.W/W.B.W./B.B/W../W.B w 0 0 0").into(),
        position("lasker", "W.W/.W./B.W/..B.W./B.B/.W./..B w 3 3 0").into(),
        position("lasker", "W../.../B../..B.../B../.../..B w 2 3 0").into(),
        position("six", "W.W/.W./B..W/B.B/.W. w 0 0 0").into(),
    ];
    const EACH: usize = 1000;
    let mut chance = [1, 2];
    for turn in turns {
        let rules = LaneRules::of(turn.position().rules()).unwrap();
        let (lane, legal) = (rules.lane(&turn), Vec::from_iter(turn.legal_steps().map(in_lane)));
        let mut counts = vec![0.0; legal.len()];
        for _ in 0..EACH * legal.len() {
            let step = random_step(&rules, lane, [next_word(&mut chance), next_word(&mut chance)]);
            counts[legal.iter().position(|&it| it == step).unwrap()] += 1.0;
        }
        let squares = counts.iter().map(|count| (count - EACH as f64).powi(2) / EACH as f64);
        // Chi-squared is over five standard deviations high in about one sample of a thousand.
        let (chi_squared, freedom) = (squares.sum::<f64>(), legal.len() as f64 - 1.0);
        assert!(freedom >= 4.0 && chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "{turn:?}");
    }
}

#[test]
fn a_game_without_end_is_given_up() {
    let rules = "standard,quiet_limit=0,flying=false";
    let start = position(rules, "W.B/.W./B.W/....../.../.B./... w 0 0 65533");
    let mut played = Vec::new();
    let report = |_, playout: merels::Playout| {
        played.push((playout.outcome, playout.turns));
        Ok::<(), ()>(())
    };
    Playouts::new().play_many(&[start.into()], 3, words(1), report).unwrap();
    assert_eq!(played, [(None, 2); 3]);
}

#[test]
fn starts_may_mix_rules_and_a_report_may_stop_them() {
    let rule_sets = Preset::ALL.iter().map(|preset| preset.rules());
    let starts: Vec<Turn> = rule_sets.flat_map(|rules| starts(rules, 9, 5)).collect();
    let mut games = vec![0; starts.len()];
    let count = |index: usize, playout: merels::Playout| {
        assert_eq!(playout.turns == 0, starts[index].position().is_over());
        games[index] += 1;
        Ok::<(), ()>(())
    };
    Playouts::new().play_many(&starts, 5, words(1), count).unwrap();
    assert!(games.iter().all(|&games| games == 5));
    assert_eq!(Playouts::new().play_many(&starts, u64::MAX, words(1), |_, _| Err(7)), Err(7));
}
