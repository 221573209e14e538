//! The search, the levels and `mcts`.

use std::time::Duration;

use merels::{Game, Move, Point, Position, Preset, Rules};
use merels_bots::{
    Analyst, Bot, BotName, Evaluation, Random, Rng, SearchOptions, Slip, Stop, Thinker,
};

fn bot(name: &str) -> Thinker {
    name.parse::<BotName>().unwrap().build()
}

fn game_at(rules: &str, position: &str) -> Game {
    Game::from_position(Position::parse(rules.parse().unwrap(), position).unwrap())
}

fn all_rules() -> impl Iterator<Item = Rules> {
    let house = "lasker,different_mills=true,no_comeback=true,no_swing=true,max_captures=2";
    Preset::ALL.iter().map(|preset| preset.rules()).chain([house.parse().unwrap()])
}

fn play_out(mut game: Game, bot: &mut impl Bot, seed: u64) -> Game {
    let mut rng = Rng::new(seed);
    while let Some(mv) = bot.choose(&game, &mut rng) {
        game.play(mv).unwrap();
    }
    game
}

/// Plain minimax: `1000 - n` for a win in n turns, the negative for a loss, and otherwise 0.
fn minimax(position: &Position, depth: u32, mut alpha: i32, beta: i32, ply: i32) -> i32 {
    if let Some(outcome) = position.outcome() {
        return outcome.winner.map_or(0, |_| ply - 1000);
    }
    if depth == 0 {
        return 0;
    }
    for mv in position.legal_moves() {
        if alpha < beta {
            let next = position.after(mv).unwrap();
            alpha = alpha.max(-minimax(&next, depth - 1, -beta, -alpha, ply + 1));
        }
    }
    alpha
}

#[test]
fn it_finds_the_forced_results_of_plain_minimax_at_their_distances() {
    let mut forced = 0;
    for (rules, seed) in all_rules().flat_map(|rules| (0..12).map(move |seed| (rules, seed))) {
        let game = play_out(Game::new(rules), &mut Random, seed);
        let positions: Vec<_> = game.positions().collect();
        for position in positions.iter().rev().skip(1).take(6) {
            let expected = match minimax(position, 4, -1000, 1000, 0) {
                0 => continue,
                score @ 1.. => Evaluation::Win(1000 - score as u16),
                score => Evaluation::Loss((1000 + score) as u16),
            };
            let mut analyst = Analyst::new(SearchOptions::UNLIMITED.depth(8).hash(1));
            let hint = analyst.analyse(&Game::from_position(**position), 1).hints.remove(0);
            assert_eq!(hint.evaluation, expected, "{rules}: {position}");
            let end = hint.line.iter().fold(**position, |at, &mv| at.after(mv).unwrap());
            assert!(end.outcome().is_some(), "{rules}: {position}: {:?}", hint.line);
            forced += 1;
        }
    }
    assert!(forced > 150, "{forced}");
}

#[test]
fn every_bot_finishes_games_under_every_rule_set_and_a_seed_repeats_them() {
    for rules in all_rules() {
        for name in ["level:1", "level:5", "search:nodes=500", "mcts:simulations=20"] {
            let game = play_out(Game::new(rules), &mut bot(name), 3);
            assert!(game.is_over());
            assert_eq!(game, play_out(Game::new(rules), &mut bot(name), 3));
        }
    }
}

#[test]
fn each_levels_games_vary_with_the_seed() {
    for level in 1..=10 {
        let mut bot = bot(&format!("level:{level}"));
        let mut first_move = |seed| bot.choose(&Game::default(), &mut Rng::new(seed));
        let first = first_move(0);
        assert!((1..8).any(|seed| first_move(seed) != first), "level {level}");
    }
}

#[test]
fn slices_and_earlier_searches_do_not_change_the_move() {
    let game = play_out(Game::default(), &mut Random, 1);
    for name in ["search:nodes=20000", "search:depth=6", "level:7", "mcts:simulations=200"] {
        let mut sliced = bot(name);
        for position in game.positions().step_by(9) {
            let (game, mut whole) = (Game::from_position(*position), bot(name));
            sliced.start(&game, &mut Rng::new(2));
            while !sliced.think(Duration::ZERO) {}
            assert_eq!(sliced.best_move(), whole.choose(&game, &mut Rng::new(2)), "{name}");
            assert_eq!(sliced.nodes(), whole.nodes());
        }
    }
}

#[test]
fn another_thread_can_stop_it() {
    for name in ["search:depth=100", "mcts:simulations=1000000000"] {
        let (mut bot, stop) = (bot(name), Stop::new());
        bot.start(&Game::default(), &mut Rng::new(0));
        let chosen = std::thread::scope(|scope| {
            scope.spawn(|| stop.stop());
            bot.finish(&stop)
        });
        assert!(Position::default().after(chosen.unwrap()).is_ok());
    }
}

#[test]
fn a_time_limit_counts_only_the_thinking() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    // Each look at this clock takes a millisecond.
    static NOW: AtomicU64 = AtomicU64::new(0);
    let mut bot =
        bot("search:ms=10").with_clock(|| Duration::from_millis(NOW.fetch_add(1, Relaxed)));
    bot.start(&Game::default(), &mut Rng::new(0));
    let mut slices = 1;
    while !bot.think(Duration::from_millis(2)) {
        NOW.fetch_add(1000, Relaxed);
        slices += 1;
    }
    assert_eq!(slices, 5);
}

#[test]
fn it_knows_the_quiet_limit() {
    // White needs two slides to close a mill, and wins if the counter leaves room for them.
    let evaluation = |quiet| {
        let position = format!("WW./..B/.../W...../..B/B../..W w 0 0 {quiet}");
        let game = game_at("standard,flying=false", &position);
        Analyst::new(SearchOptions::UNLIMITED.depth(6)).analyse(&game, 1).hints[0].evaluation
    };
    assert_eq!(evaluation(97), Evaluation::Win(3));
    assert_eq!(evaluation(98), Evaluation::Estimate(0));
}

#[test]
fn a_side_that_is_behind_takes_a_draw_by_repetition() {
    let mut game = game_at("standard,repetition=3", "WW./WWW/WWW/....../B../..B/B.B w 0 0 0");
    let round = ["a7-a4", "a1-d1", "a4-a7", "d1-a1"];
    for mv in round.iter().cycle().take(7) {
        game.play_text(mv).unwrap();
    }
    let hints = Analyst::new(SearchOptions::UNLIMITED.depth(6)).analyse(&game, 2).hints;
    assert_eq!((hints[0].mv, hints[0].evaluation), (mv("d1-a1"), Evaluation::Estimate(0)));
    assert!(hints[1].evaluation.expected_score() < 0.4, "{hints:?}");
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn hints_are_distinct_in_order_and_have_legal_lines() {
    let game = play_out(Game::default(), &mut Random, 4);
    let mut analyst = Analyst::new(SearchOptions::UNLIMITED.nodes(5000));
    for position in game.positions().step_by(5).filter(|at| at.outcome().is_none()) {
        let hints = analyst.analyse(&Game::from_position(*position), 3).hints;
        assert_eq!(hints.len(), position.legal_moves().len().min(3));
        for pair in hints.windows(2) {
            assert!(pair[0].evaluation.expected_score() >= pair[1].evaluation.expected_score());
            assert_ne!(pair[0].mv, pair[1].mv);
        }
        for hint in hints {
            assert_eq!(hint.line[0], hint.mv);
            assert!(hint.line.iter().try_fold(*position, |at, &mv| at.after(mv)).is_ok());
        }
    }
    assert_eq!(analyst.analyse(&game, 3).hints, []);
}

#[test]
fn a_review_marks_the_move_that_throws_a_win_away() {
    let (game, mut analyst) =
        (game_at("three", "WW./BB./... w 1 1 0"), Analyst::new(Default::default()));
    let review = analyst.review(&game, mv("c3")).unwrap();
    assert_eq!((review.slip, review.best.mv.to()), (Some(Slip::Blunder), Some(Point::E5)));
    assert_eq!(review.played.evaluation, Evaluation::Loss(2));
    assert_eq!(analyst.review(&game, mv("e5xd4")).unwrap().slip, None);
    assert_eq!(analyst.review(&game, mv("c5")), None);
}

#[test]
fn mcts_takes_a_win_and_blocks_one() {
    for (position, expected) in [("WW./BB./... w 1 1 0", "e5"), ("W../BB./..W w 1 1 0", "e4")] {
        let chosen = bot("mcts").choose(&game_at("three", position), &mut Rng::new(0));
        assert_eq!(chosen.unwrap().to().unwrap().name(), expected);
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    for (typed, name) in [
        (" Level: 3", "level:3"),
        ("search", "search:nodes=1000000"),
        ("SEARCH: ms = 100, hash=64,", "search:ms=100,hash=64"),
        ("mcts:c=0.5", "mcts:simulations=1000,c=0.5"),
    ] {
        assert_eq!(typed.parse::<BotName>().unwrap().to_string(), name);
    }
    for (typed, cause) in [
        ("level", "from 1 to 10"),
        ("level:0", "from 1 to 10"),
        ("search:ms=-1", "ms must be"),
        ("search:time=5", "no option of this bot"),
        ("search:ms=1,ms=2", "given twice"),
        ("greedy:3", "no option of this bot"),
        ("mcts:c=nan", "c must be"),
    ] {
        let message = typed.parse::<BotName>().unwrap_err().to_string();
        assert!(message.contains(cause), "{typed}: {message}");
    }
}
