//! Very large input takes memory in proportion to its size, and junk is refused without a copy.

use merels::{Game, GameResult, Ladder, Match, Mode, Move, Position, Rules, Session, Title};
use serde::Serialize;
use serde::de::DeserializeOwned;

const MOVES: usize = 400_000;
const BYTES_A_MOVE: usize = 400;
const MATCHES: usize = 100_000;
const BYTES_A_MATCH: usize = 2500;

fn within<T>(most_bytes: usize, read: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(read())).bytes_max;
    assert!(peak <= most_bytes as u64, "{peak} bytes, over {most_bytes}");
    result.unwrap()
}

fn assert_reopens<T: Serialize + DeserializeOwned + PartialEq>(most_bytes: usize, saved: &T) {
    let json = serde_json::to_string(saved).unwrap();
    assert!(within(most_bytes, || serde_json::from_str::<T>(&json)).unwrap() == *saved);
}

#[test]
fn a_very_long_game_opens_in_each_form() {
    let rounds = "d3-c3 e5-d5 c3-d3 d5-e5 ".repeat(MOVES / 4);
    let text = format!("three,repetition=0,quiet_limit=0; c5 e5 e4 c4 d3 e3 {rounds}");
    let game: Game = within(MOVES * BYTES_A_MOVE, || text.parse()).unwrap();
    assert_eq!(game.moves().len(), MOVES + 6);
    assert_reopens(MOVES * BYTES_A_MOVE, &game);

    let mut session = Session::new(game.rules());
    session.adopt(&game).unwrap();
    assert_reopens(MOVES * BYTES_A_MOVE, &session);
}

#[test]
fn a_very_large_ladder_opens() {
    let (mut ladder, played) = (Ladder::default(), Match::new(GameResult::Draw, Mode::Online));
    for number in 0..MATCHES {
        let (id, next) = (number.to_string(), (number + 1).to_string());
        ladder.add_title(Title::new(&id, 3, 2, 1)).unwrap();
        ladder.record(&id, Title::MILL, &id, &next, played).unwrap();
    }
    assert_reopens(MATCHES * BYTES_A_MATCH, &ladder);
}

#[test]
fn a_flood_of_text_is_refused_in_a_short_message() {
    type Read = fn(&str) -> Option<String>;
    let readers: [Read; 5] = [
        |text| text.parse::<Move>().err().map(|error| error.to_string()),
        |text| text.parse::<Rules>().err().map(|error| error.to_string()),
        |text| text.parse::<Game>().err().map(|error| error.to_string()),
        |text| Position::parse(Rules::STANDARD, text).err().map(|error| error.to_string()),
        |text| Position::from_bytes(Rules::SIX, text.as_bytes()).err().map(|it| it.to_string()),
    ];
    for filler in ["d6", "x", "./", "é", " ", "flying=", ";v1"] {
        let flood = filler.repeat(2_000_000);
        for read in readers {
            let message = within(1000, || read(&flood)).expect(filler);
            assert!(message.len() < 300, "{message:.300}");
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    for field in ["game", "moves", "titles", "unknown"] {
        let json = format!("{{\"version\":1,\"{field}\":{}", "[{\"a\":".repeat(1_000_000));
        within(1000, || {
            assert!(serde_json::from_str::<Game>(&json).is_err());
            assert!(serde_json::from_str::<Session>(&json).is_err());
            assert!(serde_json::from_str::<Ladder>(&json).is_err());
        });
    }
}
