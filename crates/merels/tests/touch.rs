//! Sessions: the tap scripts in `testdata/`, and what holds for any taps.

mod support;

use std::collections::BTreeSet;

use merels::{Error, Event, Game, Move, Point, Position, Session, Side};
use proptest::prelude::*;
use serde_json::json;
use support::{game, json_rows, seeded, start, words};

fn call(session: &mut Session, text: &str) -> Result<Vec<Event>, Error> {
    Ok(match text.split(' ').collect::<Vec<_>>()[..] {
        ["tap", point] => session.tap(point.parse()?),
        ["drag", "hand", to] => session.drag(None, to.parse()?),
        ["drag", from, to] => session.drag(from.parse::<Point>()?, to.parse()?),
        ["play", mv] => session.play(mv.parse()?)?,
        ["play_as", side, number, mv] => {
            session.play_as(side.parse()?, number.parse().unwrap(), mv.parse()?)?
        }
        ["adopt", ..] => session.adopt(&text["adopt ".len()..].parse()?)?,
        ["undo"] => session.undo(),
        ["redo"] => session.redo(),
        ["reopen"] => session.reopen(),
        ["resign", side] => session.resign(side.parse()?)?,
        ["time_out", side] => session.time_out(side.parse()?)?,
        ["abandon", side] => session.abandon(side.parse()?)?,
        ["offer_draw", side] => session.offer_draw(side.parse()?)?,
        ["accept_draw", side] => session.accept_draw(side.parse()?)?,
        ["decline_draw", side] => session.decline_draw(side.parse()?)?,
        [verb @ ("lock" | "unlock"), side] => {
            session.set_locked(side.parse()?, verb == "lock");
            Vec::new()
        }
        _ => panic!("unknown call {text}"),
    })
}

#[test]
fn tap_scripts() {
    let scripts = json_rows("taps.jsonl");
    assert_eq!(scripts.len(), 24);
    for script in scripts {
        let rules = script["rules"].as_str().unwrap().parse().unwrap();
        let start = Position::parse(rules, script["position"].as_str().unwrap()).unwrap();
        let mut session = Session::from_game(Game::from_position(start));
        for expected in script["calls"].as_array().unwrap() {
            let text = expected["call"].as_str().unwrap();
            let (events, error) = call(&mut session, text)
                .map_or_else(|error| (vec![], Some(error.code())), |events| (events, None));
            let found =
                json!({"call": text, "error": error, "events": events, "view": session.view()});
            assert_eq!(found, *expected, "{}", script["name"]);
        }
    }
}

/// Every move that some taps can finish from here, with the events of the shortest way.
fn moves_by_tapping(session: &Session, so_far: &[Event], found: &mut Vec<(Move, Vec<Event>)>) {
    let view = session.view();
    let lit = view.targets | view.movable | view.capturable;
    for &point in Point::ALL {
        let mut next = session.clone();
        let events = next.tap(point);
        let was_ignored = matches!(events[..], [Event::Ignored { .. }]);
        assert_eq!((was_ignored, next == *session), (!lit.contains(point), !lit.contains(point)));
        let events = [so_far, &events].concat();
        if next.move_number() > session.move_number() {
            found.push((next.game().moves()[session.game().moves().len()], events));
        } else if !was_ignored && (view.held.is_none() || next.view().partial_move.is_some()) {
            moves_by_tapping(&next, &events, found);
        }
    }
}

fn tap_at_random(session: &mut Session, random: &mut impl FnMut() -> u32) -> Vec<Event> {
    let view = session.view();
    let lit = view.targets | view.movable | view.capturable;
    let any = Point::ALL[random() as usize % 25];
    session.tap(lit.iter().nth(random() as usize % (lit.len() + 1)).unwrap_or(any))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn taps_reach_every_legal_move_and_no_other_with_the_events_of_a_whole_move(game in game()) {
        let (session, mut found) = (Session::from_game(game), Vec::new());
        let game = session.game();
        prop_assume!(!game.position().is_deadlocked());
        moves_by_tapping(&session, &[], &mut found);
        let reached: BTreeSet<Move> = found.iter().map(|&(mv, _)| mv).collect();
        prop_assert_eq!(reached, game.legal_moves().collect());
        for mv in game.legal_moves() {
            let events = session.clone().play(mv).unwrap();
            prop_assert!(found.contains(&(mv, events)), "{}", mv);
        }
    }

    #[test]
    fn random_taps_play_a_legal_game_that_resumes_at_any_moment(start in start(), seed: u64) {
        let (mut game, mut random) = (Game::from_position(start), words(seed));
        let mut session = Session::from_game(game.clone());
        game.make_forced_passes();
        for _ in 0..80 {
            for event in tap_at_random(&mut session, &mut random) {
                if let Event::TurnEnded { side, mv, number } = event {
                    prop_assert_eq!((side, number), (game.position().side_to_move(), game.moves().len() + 1));
                    game.play(mv).unwrap();
                }
            }
            prop_assert_eq!(session.game(), &game);
            prop_assert_eq!(&serde_json::from_value::<Session>(json!(session)).unwrap(), &session);
        }
    }

    #[test]
    fn undo_takes_back_the_half_turn_and_then_whole_moves(start in start(), seed: u64) {
        let (mut session, mut random) = (Session::from_game(Game::from_position(start)), words(seed));
        let mut views = vec![session.view()];
        for _ in 0..60 {
            tap_at_random(&mut session, &mut random);
            if session.move_number() > views.last().unwrap().move_number {
                views.push(session.view());
            }
        }
        if views.last() == Some(&session.view()) {
            views.pop();
        }
        while !session.undo().is_empty() {
            prop_assert_eq!(Some(session.view()), views.pop());
        }
        prop_assert!(views.is_empty());
    }

    #[test]
    fn events_keep_a_screens_marks_and_hands_true(start in start(), seed: u64) {
        let (mut session, mut random) = (Session::from_game(Game::from_position(start)), words(seed));
        let (mut shown, mut hands) = (session.view().marks, session.view().hands);
        for _ in 0..80 {
            let events = match random() % 12 {
                0 | 1 => session.undo(),
                2 => [session.resign(Side::White).unwrap_or_default(), session.reopen()].concat(),
                _ => tap_at_random(&mut session, &mut random),
            };
            for event in events {
                match event {
                    Event::MarksChanged { marks } => shown = marks,
                    Event::Placed { side, .. } | Event::CapturedFromHand { side, .. } => hands[side] -= 1,
                    Event::ReturnedToHand { side, .. } => hands[side] += 1,
                    Event::Undone { side, mv, .. } if mv.from().is_none() => hands[side] += 1,
                    _ => {}
                }
            }
            prop_assert_eq!((shown, hands), (session.view().marks, session.view().hands));
        }
    }

    #[test]
    fn a_session_adopts_any_game_from_its_start(server in game(), seed: u64) {
        let (mut session, mut random) = (Session::from_game(server.clone()), words(seed));
        (0..random() % 6).for_each(|_| drop(session.undo()));
        (0..random() % 12).for_each(|_| drop(tap_at_random(&mut session, &mut random)));
        let _may_be_over = session.offer_draw(Side::White);
        session.adopt(&server).unwrap();
        prop_assert_eq!(session.game().clone(), Session::from_game(server.clone()).game().clone());
        if session.view().held.is_none() && session.view().partial_move.is_none() {
            prop_assert_eq!(session, Session::from_game(server));
        }
    }
}

#[test]
fn a_forged_half_turn_does_not_resume() {
    let saved = json!(Session::default());
    for (field, value, message) in
        [("partial_move", "d6", "whole move"), ("held", "d6", "must be placed")]
    {
        let mut forged = saved.clone();
        forged[field] = json!(value);
        let error = serde_json::from_value::<Session>(forged).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_piece_is_held_during_a_capture_or_after_the_end() {
    let moving = "standard; WW./.../..B/W....W/B.B/W.B/BB. w 0 0 0;";
    let [mut capturing, mut over] = [(); 2].map(|()| Session::from_game(moving.parse().unwrap()));
    capturing.drag(Point::G4, Point::G7);
    over.resign(Side::Black).unwrap();
    for session in [capturing, over] {
        let mut forged = json!(session);
        forged["held"] = json!("a4");
        let error = serde_json::from_value::<Session>(forged).unwrap_err().to_string();
        assert!(error.contains("held when none can be"), "{error}");
    }
}

#[test]
fn each_side_is_locked_apart() {
    let mut session = Session::default();
    session.set_locked(Side::Black, true);
    assert_eq!(Side::BOTH.map(|side| session.is_locked(side)), [false, true]);
}

#[test]
fn the_picture_has_each_highlight() {
    let mut session = Session::from_game("standard; a7 b6 d7 d6".parse().unwrap());
    let count = |session: &Session, class: &str| {
        session.view().to_svg().matches(&format!("class=\"{class}\"")).count()
    };
    assert_eq!(["piece", "target", "last-move"].map(|class| count(&session, class)), [4, 20, 1]);
    session.tap(Point::G7);
    assert_eq!(
        ["piece", "target", "in-mill", "capturable"].map(|class| count(&session, class)),
        [5, 0, 3, 2]
    );
    assert!(!Position::default().to_svg().contains("target"));
}

#[test]
fn undoing_to_a_turn_stops_at_that_sides_last_choice() {
    let session = |text: &str| Session::from_game(text.parse().unwrap());
    let moves_after = |mut session: Session, side| {
        let before = session.clone();
        assert_eq!(session.undo_to_turn(side).is_empty(), session == before);
        session.game().moves().len()
    };
    assert_eq!(Side::BOTH.map(|side| moves_after(session("standard; d6"), side)), [0, 1]);
    assert_eq!(Side::BOTH.map(|side| moves_after(session("standard; d6 f4 b4"), side)), [2, 1]);

    let mut capturing = session("standard; a7 b6 d7 d6");
    capturing.tap(Point::G7);
    assert_eq!(Side::BOTH.map(|side| moves_after(capturing.clone(), side)), [4, 3]);

    // White's pass was made for it, and Black has had two turns running.
    let twice = session("nerenchi; WW./.../.../.....W/B../W../BB. w 1 1 0; e3 f6 pass f6-f4");
    assert_eq!(Side::BOTH.map(|side| moves_after(twice.clone(), side)), [0, 3]);
}
