//! Sequences of calls on a session, followed by a screen that knows only the events.
#![no_main]

use std::collections::BTreeMap;

use arbitrary::Arbitrary;
use merels::{Event, Point, Session};
use merels_fuzz::{Start, any_move, check_json, point, side};

#[derive(Arbitrary, Debug)]
enum Call {
    TapLit(u8),
    Tap(u8),
    Drag(Option<u8>, u8),
    PlayLegal(u8),
    PlayAs(bool, u8, [u8; 4]),
    Undo,
    Redo,
    Resign(bool),
    Offer(bool),
    Decline(bool),
    Reopen,
    Lock(bool, bool),
    Remember,
    Adopt,
}

fn sprites(session: &Session) -> BTreeMap<u8, Point> {
    session.view().pieces.iter().map(|piece| (piece.id, piece.point)).collect()
}

fn animate(sprites: &mut BTreeMap<u8, Point>, event: &Event) {
    match *event {
        Event::Placed { piece, point, .. } => assert_eq!(sprites.insert(piece, point), None),
        Event::Moved { piece, from, to, .. } => assert_eq!(sprites.insert(piece, to), Some(from)),
        Event::Captured { piece, point, .. } => assert_eq!(sprites.remove(&piece), Some(point)),
        Event::Undone { piece, mv, ref restored, .. } => {
            assert_eq!(sprites.remove(&piece), mv.to());
            sprites.extend(mv.from().map(|from| (piece, from)));
            sprites.extend(restored.iter().map(|piece| (piece.id, piece.point)));
        }
        Event::ForcedTurnUndone { ref restored, .. } => {
            sprites.extend(restored.iter().map(|piece| (piece.id, piece.point)));
        }
        Event::CapturedFromHand { piece, .. } | Event::ReturnedToHand { piece, .. } => {
            assert!(!sprites.contains_key(&piece));
        }
        _ => {}
    }
}

libfuzzer_sys::fuzz_target!(|input: (Start, Vec<Call>)| {
    let mut session = Session::from_game(merels::Game::from_position(input.0.0));
    let mut server = session.game().clone();
    let mut screen = sprites(&session);
    for call in input.1 {
        let (before, view) = (session.clone(), session.view());
        let lit = view.targets | view.movable | view.capturable;
        let events = match call {
            Call::TapLit(index) => {
                lit.iter().cycle().nth(index.into()).map(|point| session.tap(point))
            }
            Call::Tap(byte) => {
                let events = session.tap(point(byte));
                assert_eq!(session != before, lit.contains(point(byte)));
                Some(events)
            }
            Call::Drag(from, to) => Some(session.drag(from.map(point), point(to))),
            Call::PlayLegal(index) => {
                session.game().legal_moves().nth(index.into()).map(|mv| session.play(mv).unwrap())
            }
            Call::PlayAs(who, number, mv) => {
                session.play_as(side(who), number.into(), any_move(mv)).ok()
            }
            Call::Undo => Some(session.undo()),
            Call::Redo => Some(session.redo()),
            Call::Resign(who) => session.resign(side(who)).ok(),
            Call::Offer(who) => session.offer_draw(side(who)).ok(),
            Call::Decline(who) => session.decline_draw(side(who)).ok(),
            Call::Reopen => Some(session.reopen()),
            Call::Lock(who, locked) => {
                session.set_locked(side(who), locked);
                continue;
            }
            Call::Remember => {
                server = session.game().clone();
                continue;
            }
            Call::Adopt => {
                let events = session.adopt(&server).unwrap();
                assert_eq!(*session.game(), server);
                Some(events)
            }
        };
        match events.as_deref() {
            None | Some([Event::Ignored { .. }]) => assert_eq!(session, before),
            Some(events) => events.iter().for_each(|event| animate(&mut screen, event)),
        }
        assert_eq!(screen, sprites(&session));
        assert!(session.game().is_over() || session.game().position().forced_passes() == 0);
    }
    check_json(&session);
});
