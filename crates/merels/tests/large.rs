//! Very large input takes memory in proportion to its size, and junk is refused without a copy.

use merels::{
    Game, GameResult, Ladder, Match, Mode, Move, Position, Rules, Session, Stored, Title,
};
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
fn a_game_past_the_limit_is_neither_opened_nor_written() {
    let (start, round) =
        ("three,repetition=0,quiet_limit=0; WB./.BW/.WB w 0 0 0", "c5-c4 d5-e5 c4-c5 e5-d5 ");
    let text = format!("{start}; {}", round.repeat(Game::MAX_SAVED_MOVES / 4));
    let mut game: Game = text.parse().unwrap();
    let saved = Session::from_game(game.clone()).to_json().unwrap();
    game.play_text("c5-c4").unwrap();
    assert_eq!(game.to_json().unwrap_err().code(), "over_limit");

    let text = game.to_string();
    let (moves, offers) = (
        saved.replace("\"moves\":[", "\"moves\":[\"d6\","),
        saved.replace(
            "\"offers\":[",
            &format!("\"offers\":[{}0", "{\"after\":0},".repeat(1_000_001)),
        ),
    );
    within(40_000_000, || {
        assert_eq!(text.parse::<Game>().unwrap_err().code(), "over_limit");
        for saved in [&moves, &offers] {
            assert_eq!(Session::from_json(saved).unwrap_err().code(), "over_limit");
        }
    });
}

#[test]
fn a_leaderboard_takes_memory_for_its_rows_alone() {
    let mut ladder = Ladder::default();
    for number in 0..50_000_u32 {
        let mut standing = merels::Standing::default();
        (standing.rating, standing.points) = (f64::from(number % 5000) - 4995.0, number.into());
        ladder.set_standing(Title::MILL, &format!("{number:05}"), standing).unwrap();
    }
    for (by, first, last) in
        [(merels::Ranking::Rating, "04999", "49994"), (merels::Ranking::Points, "49999", "49940")]
    {
        let rows = within(20_000, || ladder.leaderboard(Title::MILL, by, 60)).unwrap();
        assert_eq!((rows.len(), rows[0].0, rows[59].0), (60, first, last));
    }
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
