//! Matches between bots.

use merels::{Game, Move, Point, Position, Rules, Side};
use merels_arena::{Arena, Played, Player, Score};
use merels_bots::{Bot, Greedy, Random, Rng, Stop};

fn play<A: Bot + Copy + Sync, B: Bot + Copy + Sync>(
    arena: Arena,
    a: A,
    b: B,
) -> (Score, Vec<Played>) {
    let mut games = Vec::new();
    let seat = || -> [Box<dyn Player>; 2] { [Box::new(a), Box::new(b)] };
    let keep = |played| {
        games.push(played);
        Ok(())
    };
    (arena.play(seat, keep).unwrap(), games)
}

#[test]
fn greedy_scores_95_percent_against_random() {
    let arena = Arena::new(Position::default()).games(1000).opening(0).seed(1);
    let (score, _) = play(arena, Greedy, Random);
    assert!(score.share() >= 0.95, "{score:?}");
}

#[test]
fn colours_alternate() {
    // White wins at once, whoever holds it.
    let start = Position::parse(Rules::THREE, "WW./BB./... w 1 1 0").unwrap();
    let (score, _) = play(Arena::new(start).games(5), Greedy, Greedy);
    assert_eq!((score.wins, score.draws, score.losses), (3, 0, 2));
    assert_eq!(score.pairs, [0, 0, 2, 0, 0]);
}

#[test]
fn each_opening_is_played_with_both_colours_and_threads_change_nothing() {
    let arena = Arena::new(Position::default()).games(40).seed(5);
    let (_, games) = play(arena.clone(), Greedy, Random);
    let opening = |played: &Played| played.game.moves()[..4].to_vec();
    for pair in games.chunks(2) {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        assert_eq!([pair[0].first_side, pair[1].first_side], Side::BOTH);
        assert!(pair[0].index == 0 || opening(&pair[0]) != opening(&games[0]));
    }
    let (_, shared) = play(arena.threads(3), Greedy, Random);
    assert!(games.iter().map(|it| &it.game).eq(shared.iter().map(|it| &it.game)));
}

#[test]
fn an_illegal_move_loses() {
    #[derive(Clone, Copy)]
    struct OffTheBoard;
    impl Bot for OffTheBoard {
        fn choose(&mut self, _: &Game, _: &mut Rng) -> Option<Move> {
            Some(Move::place(Point::D4))
        }
    }
    let (score, games) = play(Arena::new(Position::default()).games(4), OffTheBoard, Random);
    assert_eq!((score.losses, score.forfeits), (4, [4, 0]));
    let report = games[1].report_forfeit(["a", "b"]).unwrap();
    assert!(report.starts_with("game 2: a as Black forfeits: it played d4"), "{report}");
}

#[test]
fn a_game_that_could_never_end_is_drawn() {
    let rules = "standard,quiet_limit=0,different_mills=true".parse().unwrap();
    let mut setup =
        Position::parse(rules, "WW./.../..B/....../W.B/.../B.. w 0 0 0").unwrap().to_setup();
    for line in rules.board().lines() {
        setup.memory.white.add_closed_line(line);
        setup.memory.black.add_closed_line(line);
    }
    let arena = Arena::new(setup.to_position(rules).unwrap()).games(1);
    assert_eq!(play(arena, Random, Random).0.draws, 1);
}

#[test]
fn an_observers_error_ends_the_match() {
    for threads in [1, 2] {
        let arena = Arena::new(Position::default()).games(u64::MAX).threads(threads);
        let seat = || -> [Box<dyn Player>; 2] { [Box::new(Random), Box::new(Random)] };
        let error = arena.play(seat, |_| Err("the disk is full".into())).unwrap_err();
        assert_eq!(error.to_string(), "the disk is full");
    }
}

#[test]
fn a_stop_ends_the_match_with_an_error_and_only_whole_games() {
    for threads in [1, 2] {
        let (stop, arena) = (Stop::new(), Arena::new(Position::default()).threads(threads));
        let seat = || -> [Box<dyn Player>; 2] { [Box::new(Random), Box::new(Random)] };
        let arena = arena.stopped_by(stop.clone());
        assert_eq!(arena.play(seat, |_| Ok(())).unwrap().games(), 100);
        assert!(!stop.is_stopped());
        let interrupt = |played: Played| {
            assert!(played.game.is_over());
            stop.stop();
            Ok(())
        };
        let error = arena.games(u64::MAX).play(seat, interrupt).unwrap_err();
        assert_eq!(error.to_string(), "the match was interrupted");
    }
}

#[test]
fn the_elo_interval_holds_the_truth_in_about_95_matches_of_100() {
    // Equal players differ by nothing.
    let holds = |seed| {
        let arena = Arena::new(Position::new(Rules::THREE)).games(100).opening(2).seed(seed);
        let elo = play(arena, Random, Random).0.elo();
        elo.low < 0.0 && 0.0 < elo.high
    };
    let held = (0..1000).filter(|&seed| holds(seed)).count();
    assert!((930..=975).contains(&held), "{held}");
}

/// Its move depends on the position alone.
#[derive(Clone, Copy)]
struct Fixed(u64);

impl Bot for Fixed {
    fn choose(&mut self, game: &Game, _: &mut Rng) -> Option<Move> {
        Random.choose(game, &mut Rng::stream(self.0, game.position().key()))
    }
}

#[test]
fn a_repeated_game_is_no_more_evidence() {
    let arena = Arena::new(Position::new(Rules::SIX)).opening(0);
    let [once, often] =
        [2, 400].map(|games| play(arena.clone().games(games), Fixed(1), Fixed(2)).0);
    assert_eq!((once.distinct(), often.distinct(), often.games()), (2, 2, 400));
    assert!((once.evidence() - often.evidence()).abs() < 1e-9);

    let mut parts = once.clone();
    parts += play(arena.first_pair(1).games(398), Fixed(1), Fixed(2)).0;
    assert_eq!((parts.distinct(), parts.elo()), (2, often.elo()));
}

#[test]
fn the_interval_holds_the_truth_where_few_games_differ() {
    // Nine openings, so each game is played about ten times. Such players are equal on average.
    let holds = |seed: u64| {
        let arena = Arena::new(Position::new(Rules::THREE)).games(200).opening(1).seed(seed);
        let elo = play(arena, Fixed(2 * seed), Fixed(2 * seed + 1)).0.elo();
        elo.low < 0.0 && 0.0 < elo.high
    };
    let held = (0..400).filter(|&seed| holds(seed)).count();
    assert!(held >= 372, "{held}");
}

#[test]
fn each_start_is_played_in_turn_with_both_colours() {
    let texts = ["WW./BB./... w 1 1 0", "WW./BB./..W b 0 1 0"];
    let starts = texts.map(|text| Position::parse(Rules::THREE, text).unwrap());
    let (score, games) = play(Arena::from_starts(starts.into()).unwrap().games(6), Greedy, Greedy);
    let begun: Vec<_> = games.iter().map(|played| *played.game.start()).collect();
    assert_eq!(begun, [0, 0, 1, 1, 0, 0].map(|at| starts[at]));
    assert_eq!(Side::BOTH.map(|side| score.share_as(side)), [Some(2.0 / 3.0), Some(1.0 / 3.0)]);
    assert!(Arena::from_starts(Vec::new()).is_none());
}

#[test]
fn three_points_in_four_are_191_elo() {
    let mut score = Score::default();
    (score.wins, score.draws, score.pairs) = (50, 50, [0, 0, 0, 50, 0]);
    assert_eq!(score.elo().difference.round(), 191.0);
}
