use std::time::Duration;

use merels::{BySide, Game};
use merels_bots::{Evaluation, Slip, Stop};
use merels_coach::{GameReview, Reviewer, Think};

use crate::game;

fn reviewed(game: &Game, limits: &str) -> GameReview {
    Reviewer::new(game, Some(&limits.parse().unwrap())).unwrap().run()
}

#[test]
fn a_solved_game_has_its_true_story() {
    // By the tables, White throws away a win and then the draw. Each side then misses a win.
    let review = reviewed(&game("three; c5 c4 d5 d4 c3 e4xc3"), "search");
    let slips: Vec<_> = review.moves.iter().map(|it| it.slip.is_some()).collect();
    assert_eq!(slips, [true, false, true, true, true, false]);
    assert_eq!(review.moves[4].slip, Some(Slip::Blunder));
    assert_eq!(review.evaluations[4..], [Evaluation::Loss(2), Evaluation::Loss(1)]);
    assert_eq!(review.turning_point, Some(5));
    assert_eq!(review.accuracy, BySide { white: Some(0.0), black: Some(200.0 / 3.0) });
}

#[test]
fn a_game_without_moves_or_slips_has_no_turning_point() {
    let empty = Reviewer::new(&Game::default(), None).unwrap().run();
    assert_eq!(
        (empty.moves.len(), empty.accuracy, empty.turning_point),
        (0, BySide::default(), None)
    );
    let review = reviewed(&game("three; d4 resignation:white"), "search");
    assert_eq!(review.accuracy, BySide { white: Some(100.0), black: None });
    assert_eq!(review.turning_point, None);
}

#[test]
fn moves_in_a_lost_game_earn_no_accuracy() {
    let review = reviewed(&game("three; d4 d5"), "search");
    assert!(matches!(review.moves[1].best.evaluation, Evaluation::Loss(_)));
    assert_eq!(review.accuracy, BySide { white: Some(100.0), black: None });
}

#[test]
fn slices_give_the_same_review_with_rising_progress() {
    let game = game("standard; a7 b6 d7 a1 g7xb6 d6 f4 d2");
    let (mut reviewer, mut progress) = (Reviewer::new(&game, None).unwrap(), vec![0.0]);
    while !reviewer.think(Duration::ZERO) {
        progress.push(reviewer.progress());
    }
    assert!(progress.is_sorted() && progress.len() > 1000 && progress[progress.len() - 1] <= 1.0);
    assert_eq!(reviewer.progress(), 1.0);
    assert_eq!(reviewer.review(), Reviewer::new(&game, None).unwrap().run());
    // Eight first looks, and two second ones.
    assert_eq!(reviewer.nodes(), 8 * 30_000 + 2 * 200_000);
}

#[test]
fn a_stop_leaves_the_moves_that_were_judged() {
    let (game, stop) = (game("standard; a7 b6 d7 a1"), Stop::new());
    let mut reviewer = Reviewer::new(&game, Some(&"search:depth=2".parse().unwrap())).unwrap();
    while reviewer.review().moves.is_empty() {
        reviewer.think(Duration::ZERO);
    }
    assert_eq!(reviewer.review().moves, reviewed(&game, "search:depth=2").moves[..1]);

    let mut endless = Reviewer::new(&game, Some(&"search:depth=100".parse().unwrap())).unwrap();
    stop.stop();
    endless.finish(&stop);
    assert!(endless.review().moves.is_empty());
}
