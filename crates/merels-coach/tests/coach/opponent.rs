use std::time::Duration;

use merels::{Game, Session, Side};
use merels_coach::ActionKind::{self, AcceptDraw, DeclineDraw, Play, Resign};
use merels_coach::{Opponent, Think};

use crate::{all_rules, game};

fn opponent(side: Side) -> Opponent {
    Opponent::new(&"level:1".parse().unwrap(), side).unwrap()
}

fn kind(mut opponent: Opponent, game: &Game) -> Option<ActionKind> {
    opponent.decide(game, 0).map(|action| action.kind)
}

#[test]
fn an_action_that_comes_after_an_undo_is_refused() {
    for resigns in [false, true] {
        let mut session = Session::from_game(game("three; d4"));
        let action = opponent(Side::Black).resigns(resigns).decide(session.game(), 0).unwrap();
        session.undo_to_turn(Side::White);
        assert_eq!(action.apply(&mut session).unwrap_err().code(), "stale_action");
        session.tap(merels::Point::C5);
        assert_eq!(action.apply(&mut session).unwrap_err().code(), "stale_action");
        assert_eq!(session.game(), &game("three; c5"));
    }
}

#[test]
fn it_takes_a_draw_unless_it_is_ahead_or_the_game_has_hardly_begun() {
    let (white_ahead, level) = ("WWW/W.W/WW./....../B../..B/B.B", "W.W/.../W.W/....../B.B/.../B.B");
    for mover in ["w", "b"] {
        for (start, side, accepts) in [
            (format!("{white_ahead} {mover} 0 0 0"), Side::White, false),
            (format!("{white_ahead} {mover} 0 0 0"), Side::Black, true),
            (format!("{level} {mover} 0 0 0"), Side::White, true),
            (format!(".../.../.../....../.../.../... {mover} 9 9 0"), Side::Black, false),
        ] {
            let answer =
                kind(opponent(side), &game(&format!("standard; {start}; offer:{}", !side)));
            let expected = if accepts { AcceptDraw } else { DeclineDraw };
            assert_eq!(answer, Some(expected), "{start}");
        }
    }
    assert_eq!(kind(opponent(Side::Black), &game("standard; offer:black")), None);
}

#[test]
fn it_resigns_only_if_it_is_asked_to_and_loses_by_force() {
    let (lost, side) = (game("three; d4"), Side::Black);
    assert_eq!(kind(opponent(side), &lost), Some(Play));
    assert_eq!(kind(opponent(side).resigns(true), &lost), Some(Resign));
    let drawn = game("three; c5");
    assert_eq!(kind(opponent(side).resigns(true), &drawn), Some(Play));
}

#[test]
fn in_a_deadlock_it_waits_for_an_offer_and_agrees() {
    let rules = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0";
    let mut stuck = Game::from_position(crate::position(rules, "WWW/BBB/WBBW/BBB/WWW w 0 0 0"));
    let side = stuck.position().side_to_move();
    assert_eq!(kind(opponent(side), &stuck), None);
    stuck.offer_draw(!side).unwrap();
    assert_eq!(kind(opponent(side), &stuck), Some(AcceptDraw));
}

#[test]
fn two_of_them_play_any_rules_in_slices() {
    for rules in all_rules() {
        let (mut session, mut players) = (Session::new(rules), Side::BOTH.map(opponent));
        while !session.game().is_over() && session.move_number() < 60 {
            let player = &mut players[session.view().side_to_move as usize];
            player.start(session.game(), 5);
            while !player.think(Duration::ZERO) {}
            let action = player.action();
            assert_eq!((player.progress(), &action), (1.0, &player.decide(session.game(), 5)));
            action.unwrap().apply(&mut session).unwrap();
        }
    }
}
