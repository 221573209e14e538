//! Sequences of calls on a game.
#![no_main]

use arbitrary::Arbitrary;
use merels::Game;
use merels_fuzz::{Start, any_move, check_json, side};

#[derive(Arbitrary, Debug)]
enum Call {
    PlayLegal(u8),
    PlayAny([u8; 4]),
    Undo,
    Redo,
    Resign(bool),
    TimeOut(bool),
    Abandon(bool),
    Offer(bool),
    Accept(bool),
    Decline(bool),
    Reopen,
    MakeForcedPasses,
}

libfuzzer_sys::fuzz_target!(|input: (Start, Vec<Call>)| {
    let mut game = Game::from_position(input.0.0);
    for call in input.1 {
        let (before, legal) = (game.clone(), game.legal_moves().collect::<Vec<_>>());
        assert_eq!((legal.len(), legal.is_empty()), (game.legal_moves().len(), game.is_over()));
        let was_taken = match call {
            Call::PlayLegal(_) if legal.is_empty() => false,
            Call::PlayLegal(index) => {
                game.play(legal[usize::from(index) % legal.len()]).unwrap();
                true
            }
            Call::PlayAny(bytes) => {
                assert_eq!(game.play(any_move(bytes)).is_ok(), legal.contains(&any_move(bytes)));
                legal.contains(&any_move(bytes))
            }
            Call::Undo => game.undo().is_some(),
            Call::Redo => game.redo().is_some(),
            Call::Resign(who) => game.resign(side(who)).is_ok(),
            Call::TimeOut(who) => game.time_out(side(who)).is_ok(),
            Call::Abandon(who) => game.abandon(side(who)).is_ok(),
            Call::Offer(who) => game.offer_draw(side(who)).is_ok(),
            Call::Accept(who) => game.accept_draw(side(who)).is_ok(),
            Call::Decline(who) => game.decline_draw(side(who)).is_ok(),
            Call::Reopen => game.reopen().is_some(),
            Call::MakeForcedPasses => game.make_forced_passes() > 0,
        };
        assert!(was_taken || game == before);
    }
    assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    check_json(&game);
});
