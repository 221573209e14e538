//! Tree search and self-play, with networks whose opinions are known.

use merels::{Game, Position, Preset, Reason, Rules, Side, Turn};
use merels_learn::{
    Actions, Decision, Episode, Error, Gumbel, Predictions, Puct, Search, SelfPlay, rewards,
};

fn puct(simulations: u32) -> Search {
    let mut puct = Puct::default();
    puct.simulations = simulations;
    Search::Puct(puct)
}

fn gumbel(simulations: u32) -> Search {
    let mut gumbel = Gumbel::default();
    gumbel.simulations = simulations;
    Search::Gumbel(gumbel)
}

/// Equal priors, and the values that `judge` gives.
fn network(judge: impl Fn(&Turn) -> f32) -> impl FnMut(&[Turn]) -> Result<Predictions, Error> {
    move |turns| {
        assert!(turns.iter().all(|turn| !turn.position().is_over()));
        let priors = vec![1.0; turns.len() * Actions::of(turns[0].position().board()).count()];
        Predictions::new(turns, &priors, &turns.iter().map(&judge).collect::<Vec<_>>())
    }
}

/// `worth` for the side that is ahead in pieces, counting a pending capture.
fn material(worth: f32) -> impl Fn(&Turn) -> f32 {
    move |turn| {
        let (position, side) = (turn.position(), turn.position().side_to_move());
        let ours = position.total(side) + turn.captures_pending();
        worth * ours.cmp(&position.total(!side)) as i8 as f32
    }
}

fn decide(search: Search, episode: &Episode, judge: impl Fn(&Turn) -> f32) -> (String, Decision) {
    let decided = search.decide(std::slice::from_ref(episode), &mut network(judge));
    let (decision, turn) = (decided.unwrap().remove(0), episode.turn());
    let step = Actions::of(turn.position().board()).step(turn, decision.action as i64);
    (step.unwrap().to_string(), decision)
}

fn at(rules: Rules, text: &str) -> Episode {
    Episode::new(Position::parse(rules, text).unwrap().into())
}

#[test]
fn a_value_keeps_its_sign_across_a_capture() {
    for text in ["WW./B../..B/....../.../.../... w 7 7 0", "BB./W../..W/....../.../.../... b 7 7 0"]
    {
        let mut wide = Gumbel::default();
        (wide.simulations, wide.considered) = (200, 24);
        for search in [puct(400), Search::Gumbel(wide)] {
            let mut episode = at(Rules::STANDARD, text);
            let (step, decision) = decide(search, &episode, material(0.8));
            assert_eq!(step, "g7");
            assert!(decision.value > 0.6, "{decision:?}");

            episode.apply(decision.action as i64).unwrap();
            let (step, decision) = decide(search, &episode, material(0.8));
            assert!(step.starts_with('x'));
            assert!((decision.value - 0.8).abs() < 0.05, "{decision:?}");
        }
    }
}

#[test]
fn it_finds_a_win_and_a_block_from_the_rules_alone() {
    for search in [puct(300), gumbel(100)] {
        let (step, decision) = decide(search, &at(Rules::THREE, "WW./BB./... w 1 1 0"), |_| 0.0);
        assert_eq!(step, "e5");
        assert!(decision.value > 0.9, "{decision:?}");
        assert_eq!(decide(search, &at(Rules::THREE, "WW./.B./... b 1 2 0"), |_| 0.0).0, "e5");
    }
}

#[test]
fn the_side_that_is_behind_draws_by_repetition() {
    let start = Position::parse(Rules::SIX, "W.W/B.B/W..W/B../... w 0 0 0").unwrap();
    let mut game = Game::from_position(start);
    let shift = |game: &Game| game.legal_moves().find(|mv| !mv.is_capture()).unwrap();
    let white = shift(&game);
    game.play(white).unwrap();
    let black = shift(&game);
    let back = |mv: merels::Move| merels::Move::shift(mv.to().unwrap(), mv.from().unwrap());
    for mv in [black, back(white), back(black), white, black, back(white)] {
        game.play(mv).unwrap();
    }
    let white_leads = |turn: &Turn| [0.9, -0.9][turn.position().side_to_move() as usize];
    for search in [puct(100), gumbel(32)] {
        let (step, decision) = decide(search, &Episode::from(&game), white_leads);
        assert_eq!(step, back(black).to_string());
        assert!(decision.value > -0.2, "{decision:?}");
        let forgetful = Episode::new((*game.position()).into());
        assert!(decide(search, &forgetful, white_leads).1.value < -0.5);
    }
    game.play(back(black)).unwrap();
    assert_eq!(Episode::from(&game).outcome().unwrap().reason, Reason::Repetition);
}

#[test]
fn samples_replay_to_their_outcome_under_every_preset() {
    for preset in Preset::ALL {
        for search in [Search::None, puct(8), gumbel(1), gumbel(7)] {
            let start = Turn::new(Position::new(preset.rules()));
            let plan = SelfPlay::new(start).search(search).batch(4).max_turns(80);
            for game in plan.play(0..6, &mut network(material(0.5))).unwrap() {
                let mut episode = Episode::new(start);
                let last = game.samples.last().unwrap();
                for sample in &game.samples {
                    assert_eq!(&sample.turn, episode.turn());
                    let Decision { action, policy, .. } = &sample.decision;
                    let ids: Vec<_> = policy.iter().map(|&(id, _)| usize::from(id)).collect();
                    assert_eq!(ids, Actions::of(start.position().board()).legal(&sample.turn));
                    assert!((policy.iter().map(|it| it.1).sum::<f32>() - 1.0).abs() < 1e-4);
                    let side: Side = sample.turn.position().side_to_move();
                    let expected = match game.outcome {
                        None if side == last.turn.position().side_to_move() => last.decision.value,
                        None => -last.decision.value,
                        outcome => rewards(outcome)[side as usize],
                    };
                    assert_eq!(sample.value, expected);
                    episode.apply(*action as i64).unwrap();
                }
                assert_eq!(episode.outcome(), game.outcome);
                assert!(game.outcome.is_some() || episode.turns() == 80);
            }
        }
    }
}

#[test]
fn a_game_depends_on_its_seed_and_number_alone() {
    for search in [puct(12), gumbel(12)] {
        let plan = SelfPlay::new(Position::new(Rules::SIX).into()).search(search).random_turns(9);
        let play = |seed, batch, games| {
            plan.clone().seed(seed).batch(batch).play(games, &mut network(material(0.5))).unwrap()
        };
        let whole = play(1, 256, 0..10);
        assert_eq!(whole, [play(1, 1, 0..3), play(1, 4, 3..10)].concat());
        assert_ne!(whole, play(2, 256, 0..10));
        assert!(whole.iter().any(|game| game.samples[0].turn != whole[0].samples[0].turn));
    }
}

#[test]
fn each_simulation_asks_about_one_state_and_a_batch_is_never_overfull() {
    for search in [puct(20), gumbel(20)] {
        let (mut asked, mut inner) = (Vec::new(), network(|_| 0.0));
        let mut counting = |turns: &[Turn]| {
            asked.push(turns.len());
            inner(turns)
        };
        let plan = SelfPlay::new(Position::default().into()).search(search).max_turns(2);
        assert_eq!(plan.batch(8).play(0..11, &mut counting).unwrap().len(), 11);
        assert_eq!((asked.iter().sum::<usize>(), asked.iter().max()), (11 * 2 * 21, Some(&8)));
    }
}

#[test]
fn noise_follows_the_priors() {
    let mut biased = |turns: &[Turn]| {
        let row = (0..90).map(|id| [0.75, 0.25].get(id).copied().unwrap_or(0.0));
        let priors: Vec<f32> = turns.iter().flat_map(|_| row.clone()).collect();
        Predictions::new(turns, &priors, &vec![0.0; turns.len()])
    };
    let mut quiet = Puct::default();
    (quiet.simulations, quiet.noise, quiet.c) = (40, 0.0, 100.0);
    let mut first_actions = |search| {
        let plan = SelfPlay::new(Position::new(Rules::THREE).into()).search(search).max_turns(1);
        let games = plan.play(0..2000, &mut biased).unwrap();
        [0, 1].map(|id| games.iter().filter(|it| it.samples[0].decision.action == id).count())
    };
    for search in [Search::None, gumbel(4), Search::Puct(quiet)] {
        let [first, second] = first_actions(search);
        assert!(first.abs_diff(1500) < 80 && first + second == 2000, "{search:?}: {first}");
    }
    quiet.temperature_turns = 0;
    assert_eq!(first_actions(Search::Puct(quiet)), [2000, 0]);
    (quiet.temperature_turns, quiet.noise) = (1, 0.5);
    // Half of the weight goes evenly to nine points, of which seven have no prior.
    let others = 2000 - first_actions(Search::Puct(quiet)).iter().sum::<usize>();
    assert!(others.abs_diff(2000 * 7 / 18) < 120, "{others}");
}

#[test]
fn bad_predictions_and_settings_are_refused() {
    let turns = [Turn::new(Position::new(Rules::THREE)); 2];
    let refusal = |prior: f32, value: f32| {
        let mut priors = [0.0; 180];
        priors[179] = prior;
        Predictions::new(&turns, &priors, &[0.0, value]).unwrap_err().to_string()
    };
    for bad in [f32::NAN, f32::INFINITY, -2.0] {
        assert!(refusal(bad, 0.0).contains(&format!("action 89 in row 1 is {bad}")));
        assert!(refusal(0.0, bad).contains(&format!("value in row 1 is {bad}")));
    }
    assert_eq!(Predictions::new(&turns, &[0.0; 90], &[0.0; 2]).unwrap_err().code(), "wrong_length");

    let plan = SelfPlay::new(turns[0]);
    for plan in [plan.clone().batch(0), plan.clone().max_turns(0), plan.search(puct(0))] {
        assert_eq!(plan.play(0..1, &mut network(|_| 0.0)).unwrap_err().code(), "out_of_range");
    }
}
