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
}

#[test]
fn taking_a_move_back_never_revives_an_offer() {
    for history in [
        "offer:white d6 f4",
        "d6 offer:white f4",
        "offer:white d6 offer:none",
        "offer:white d6 offer:none offer:white",
        "offer:white d6 offer:none offer:black",
        "offer:white d6 agreement:none",
        "offer:white d6 offer:none resignation:white",
    ] {
        let mut game: Game = format!("standard; {history}").parse().unwrap();
        while game.undo().is_some() {
            assert_eq!(game.draw_offer(), None, "{history}");
            assert_eq!(game.to_string().parse(), Ok(game.clone()));
        }
        game.redo();
        assert!(game.draw_offer().is_none() || history.matches("offer").count() == 3, "{history}");
    }
}

#[test]
fn an_offer_that_still_stands_outlives_an_undo() {
    let mut game: Game = "standard; offer:white d6".parse().unwrap();
    game.undo();
    assert_eq!(game.accept_draw(Black), Ok(Outcome::draw(Reason::Agreement)));
    assert_eq!(game.redo(), None);
}

#[test]
fn near_repetitions_are_those_one_short_of_the_limit() {
    let start = "standard,repetition=3; ..W/.../..W/...BB./..B/.../W.. w 0 0 0";
    let game: Game = format!("{start}; e5-d6 f4-a7 d6-e5 a7-f4 e5-d6 f4-g4").parse().unwrap();
    let positions: Vec<_> = game.positions().collect();
    assert!(game.near_repetitions(usize::MAX).eq([positions[5], positions[4]]));
    assert!(game.near_repetitions(2).eq([positions[5]]));

    let other: Game = format!("{start}; e5-d6 f4-g4 d6-e5 g4-f4").parse().unwrap();
    assert_eq!(other.position(), positions[4]);
    assert_eq!(game.history_key(1), other.history_key(1));
    assert_ne!(game.history_key(4), other.history_key(4));
    assert_eq!(other.history_key(5), None);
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
