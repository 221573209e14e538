//! Messages, well formed or not, and a host's calls, at any times. A refusal changes nothing, a change
//! raises the revision by one and can be stored, and a client that hears of it has the same game.
#![no_main]

use arbitrary::Arbitrary;
use merels::{Preset, Side, Stored};
use merels_online::{Client, Clock, MatchEvent, Message, MessageKind, Referee, Terms};

#[derive(Arbitrary, Debug)]
enum Call<'a> {
    /// A legal move by its place, and by how many revisions its sender is behind.
    Move(u8, u8),
    Other(u8, u8),
    Text(&'a str),
    Host(u8, u16),
    Events(&'a str),
}

fn pick<T: Copy>(all: &[T], index: u8) -> Option<T> {
    all.get(usize::from(index) % all.len().max(1)).copied()
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, Vec<(bool, i16, Call<'_>)>)| {
    let (rules, clock, calls) = input;
    let clocks = [
        None,
        Some(Clock::new(60_000, 9000)),
        Some(Clock::with_delay(60_000, 9000)),
        Some(Clock::days(1)),
    ];
    let terms =
        Terms::casual(pick(Preset::ALL, rules).unwrap().rules(), pick(&clocks, clock).unwrap());
    let (mut referee, mut client, mut now) =
        (Referee::new(terms).unwrap(), Client::new(None), 0_u64);
    for (is_white, wait, call) in calls.into_iter().take(80) {
        let (side, before) = (if is_white { Side::White } else { Side::Black }, referee.clone());
        let seen = |behind: u8| before.revision().saturating_sub((behind / 64).into());
        now = now.saturating_add_signed(wait.into());
        let result = match call {
            Call::Move(index, behind) => {
                match pick(&Vec::from_iter(before.game().legal_moves()), index) {
                    Some(mv) => referee.receive(side, Message::play(mv, seen(behind)), now),
                    None => referee.tick(now),
                }
            }
            Call::Other(kind, behind) => referee.receive(
                side,
                Message::new(pick(MessageKind::ALL, kind).unwrap(), seen(behind)),
                now,
            ),
            Call::Text(text) => {
                text.parse().and_then(|message| referee.receive(side, message, now))
            }
            Call::Host(which, ms) => match which % 6 {
                0 => referee.leave(side, now),
                1 => referee.come_back(side, now),
                2 => referee.credit_lag(side, ms.into(), now),
                3 => referee.pause(now),
                4 => referee.resume(now),
                _ => referee.tick(now << (ms % 48)),
            },
            Call::Events(text) => {
                let events = MatchEvent::read_for_client(text).unwrap_or_default();
                Client::new(Some(side)).receive(&events, now);
                continue;
            }
        };
        let Ok(events) = result else {
            assert_eq!(referee, before);
            continue;
        };
        assert_eq!(referee.revision(), before.revision() + u64::from(events.len() > 1));
        assert_eq!(Referee::from_json(&referee.to_json().unwrap()).as_ref(), Ok(&referee));
        client.receive(&events, now);
        assert!(events.is_empty() || client.session().game() == referee.game());
    }
    referee.record().to_game().unwrap();
});
