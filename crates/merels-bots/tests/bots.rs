//! The reference bots.

use std::collections::BTreeMap;

use merels::{Game, Position, Preset, Rules, Side};
use merels_bots::{Bot, BotName, Greedy, Random, Rng};

fn game_at(rules: &str, position: &str) -> Game {
    Game::from_position(Position::parse(rules.parse().unwrap(), position).unwrap())
}

fn greedy_move(position: &str, seed: u64) -> String {
    Greedy.choose(&game_at("standard", position), &mut Rng::new(seed)).unwrap().to_string()
}

fn self_play(name: &BotName, rules: Rules, seed: u64) -> Game {
    let (mut game, mut bot, mut rng) = (Game::new(rules), name.build(), Rng::new(seed));
    while let Some(mv) = bot.choose(&game, &mut rng) {
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn greedy_takes_a_win_closes_a_mill_and_blocks() {
    for seed in 0..20 {
        assert_eq!(greedy_move("BWB/.../.../.W...W/.../.../BWB w 0 0 0", seed), "b4-a4");
        assert!(greedy_move("WW./BB./.../....../.../.../... w 7 7 0", seed).starts_with("g7x"));
        assert_eq!(greedy_move("W../.../.../....../..W/.../BB. w 7 7 0", seed), "g1");
    }
}

#[test]
fn greedy_opens_on_a_midpoint_with_four_neighbours() {
    for seed in 0..20 {
        let mv = greedy_move(&Position::default().to_string(), seed);
        assert!(["b4", "d2", "d6", "f4"].contains(&mv.as_str()), "{mv}");
    }
}

#[test]
fn random_is_uniform_over_steps_rather_than_moves() {
    let game = game_at("standard", "WW./BB./.../....../.../.../... w 7 7 0");
    let (mut rng, mut counts) = (Rng::new(1), BTreeMap::new());
    for _ in 0..80_000 {
        *counts.entry(Random.choose(&game, &mut rng).unwrap()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 21);
    for (mv, count) in counts {
        let expected: i32 = if mv.is_capture() { 2000 } else { 4000 };
        assert!((count - expected).abs() < expected / 10, "{mv}: {count}");
    }
}

#[test]
fn both_finish_games_under_every_rule_set_and_a_seed_repeats_them() {
    let house = "lasker,different_mills=true,no_comeback=true,no_swing=true".parse().unwrap();
    for rules in Preset::ALL.iter().map(|preset| preset.rules()).chain([house]) {
        for name in [BotName::Random, BotName::Greedy] {
            let games: Vec<_> = (0..10).map(|seed| self_play(&name, rules, seed)).collect();
            assert!(games.iter().all(Game::is_over));
            assert_eq!(games[3], self_play(&name, rules, 3));
            assert!(games.iter().any(|game| *game != games[0]), "{name} ignores the seed");
        }
    }
}

#[test]
fn no_bot_moves_after_a_resignation() {
    let mut game = Game::default();
    game.resign(Side::White).unwrap();
    assert_eq!(Random.choose(&game, &mut Rng::new(0)), None);
    assert_eq!(Greedy.choose(&game, &mut Rng::new(0)), None);
}

#[test]
fn names_round_trip_and_unknown_ones_are_refused() {
    assert_eq!(" Greedy".parse::<BotName>().unwrap().to_string(), "greedy");
    let error = "grredy".parse::<BotName>().unwrap_err();
    assert!(error.to_string().contains("\"grredy\""));
}
