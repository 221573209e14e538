//! Endings off the board, draw offers and long games.

mod support;

use merels::Side::{Black, White};
use merels::{Game, GameError, IllegalMove, Outcome, Reason};
use support::{mv, position};

#[test]
fn an_offer_outlives_its_makers_move_and_lapses_with_the_others() {
    let mut game = Game::default();
    game.offer_draw(White).unwrap();
    assert_eq!(game.accept_draw(White), Err(GameError::NoDrawOffer(White)));
    game.play(mv("d6")).unwrap();
    assert_eq!(game.draw_offer(), Some(White));
    game.play(mv("f4")).unwrap();
    assert_eq!(game.accept_draw(Black), Err(GameError::NoDrawOffer(Black)));
    game.undo();
    assert_eq!(game.accept_draw(Black), Ok(Outcome::draw(Reason::Agreement)));
    assert_eq!(game.redo(), None);
}

#[test]
fn an_offer_can_be_declined_or_met_with_another() {
    let mut game = Game::default();
    game.offer_draw(Black).unwrap();
    game.decline_draw(White).unwrap();
    assert_eq!(game.draw_offer(), None);
    game.offer_draw(Black).unwrap();
    game.offer_draw(White).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Agreement)));
}

#[test]
fn a_declared_ending_stops_the_game_until_it_is_taken_back() {
    type End = fn(&mut Game, merels::Side) -> Result<Outcome, GameError>;
    let endings: [(End, _); 3] = [
        (Game::resign, Reason::Resignation),
        (Game::time_out, Reason::Timeout),
        (Game::abandon, Reason::Abandonment),
    ];
    for (end, reason) in endings {
        let mut game: Game = "standard; d6".parse().unwrap();
        let outcome = Outcome::win(Black, reason);
        assert_eq!(end(&mut game, White), Ok(outcome));
        assert_eq!(game.legal_moves().len(), 0);
        assert_eq!(game.play(mv("f4")), Err(IllegalMove::GameOver));
        assert_eq!(end(&mut game, Black), Err(GameError::GameOver));
        assert_eq!(game.offer_draw(Black), Err(GameError::GameOver));

        assert_eq!((game.undo(), game.outcome()), (Some(mv("d6")), None));
        assert_eq!((game.redo(), game.outcome()), (Some(mv("d6")), Some(outcome)));
        assert_eq!((game.reopen(), game.outcome()), (Some(outcome), None));
    }
}

#[test]
fn an_ending_on_the_board_cannot_be_reopened() {
    let mut game: Game = "three; d4 d5 c5 e5 e3xd5".parse().unwrap();
    assert_eq!((game.reopen(), game.is_over()), (None, true));
}

#[test]
fn an_endless_game_counts_repetitions_and_stops_its_quiet_counter() {
    let start = position("standard,quiet_limit=0", "..W/.../..W/...BB./..B/.../W.. w 0 0 0");
    let mut game = Game::from_position(start);
    for text in ["e5-d6", "f4-a7", "d6-e5", "a7-f4"].iter().cycle().take(100_000) {
        game.play(mv(text)).unwrap();
    }
    assert_eq!((game.occurrences(), game.position().quiet_turns()), (25_001, 65_535));
    assert_eq!((game.outcome(), game.position().turns_until_draw()), (None, None));
}

#[test]
fn a_restarted_game_forgets_the_last_one() {
    let mut game: Game = "tabletop; d6 f4 | d2".parse().unwrap();
    let fresh = Game::new(game.rules());
    assert_ne!(game, fresh);
    game.restart(*fresh.start());
    assert_eq!(game, fresh);
}

#[test]
fn either_side_can_go_first() {
    for side in [White, Black] {
        assert_eq!(merels::Position::with_first(merels::Rules::SIX, side).side_to_move(), side);
    }
}
