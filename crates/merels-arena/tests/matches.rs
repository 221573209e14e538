//! Matches between bots.

use merels::{Game, Move, Point, Position, Rules};
use merels_arena::play_match;
use merels_bots::{Bot, Greedy, Random, Rng};

#[test]
fn greedy_scores_95_percent_against_random() {
    let score = play_match(&Position::default(), &mut Greedy, &mut Random, 1000, 1);
    assert!(score.share().unwrap() >= 0.95, "{score:?}");
}

#[test]
fn colours_alternate() {
    // White wins at once, whoever holds it.
    let start = Position::parse(Rules::THREE, "WW./BB./... w 1 1 0").unwrap();
    let score = play_match(&start, &mut Greedy, &mut Greedy, 5, 0);
    assert_eq!((score.wins, score.draws, score.losses), (3, 0, 2));
}

#[test]
fn an_illegal_move_loses() {
    struct OffTheBoard;
    impl Bot for OffTheBoard {
        fn choose(&mut self, _: &Game, _: &mut Rng) -> Option<Move> {
            Some(Move::place(Point::D4))
        }
    }
    assert_eq!(play_match(&Position::default(), &mut OffTheBoard, &mut Random, 4, 0).losses, 4);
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
    let start = setup.to_position(rules).unwrap();
    assert_eq!(play_match(&start, &mut Random, &mut Random, 1, 0).draws, 1);
}
