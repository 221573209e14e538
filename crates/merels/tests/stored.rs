//! One saved file of each format version opens, whole.

mod support;

use merels::{
    Game, Ladder, Outcome, Point, Position, Prompt, Reason, Session, Side, Stored, Title,
};
use support::{mv, testdata, testdata_path};

fn open<T: serde::de::DeserializeOwned>(name: &str) -> T {
    serde_json::from_str(&testdata(&format!("formats/{name}"))).unwrap()
}

#[test]
fn position_bytes_version_1() {
    let read = |name: &str| std::fs::read(testdata_path(name)).unwrap();
    let plain = support::position("standard", "WW./BBB/.../....../W.B/.../... b 5 4 258");
    assert_eq!(Position::from_bytes(plain.rules(), &read("formats/position-v1.bin")), Ok(plain));

    let remembering = support::position(
        "standard,different_mills=true,no_comeback=true,no_swing=true",
        "WW./.../..B/W....W/B.B/W.B/BB. w 0 0 0 w:closed:a7-d7-g7,w:bar:a7-d7-g7:g4,b:swing:c4-c3",
    );
    let bytes = read("formats/position-memory-v1.bin");
    assert_eq!(Position::from_bytes(remembering.rules(), &bytes), Ok(remembering));
}

#[test]
fn game_version_1() {
    let mut game: Game = open("game-v1.json");
    assert_eq!(testdata("formats/game-v1.txt").parse(), Ok(game.clone()));
    assert_eq!(game.rules().to_string(), "tabletop,flying=false");
    assert_eq!((game.moves(), game.draw_offer()), (&[mv("d6"), mv("f4")][..], Some(Side::White)));
    assert_eq!(
        (game.redo(), game.outcome()),
        (Some(mv("d2")), Some(Outcome::win(Side::Black, Reason::Timeout)))
    );
}

#[test]
fn session_version_1() {
    let mut session: Session = open("session-v1.json");
    assert_eq!(
        (session.view().prompt, session.view().partial_move),
        (Prompt::Capture, Some(mv("g7")))
    );
    session.tap(Point::D6);
    assert_eq!(
        (session.view().prompt, session.view().last_move),
        (Prompt::Wait, Some(mv("g7xd6")))
    );
}

#[test]
fn ladder_version_1() {
    let mut ladder: Ladder = open("ladder-v1.json");
    let ada = ladder.standing("mill", "ada").unwrap();
    assert_eq!(
        (ada.rating, ada.points, ada.wins, ada.last_played),
        (1662.5, 98, 5, Some(1_800_000_000))
    );
    assert_eq!(
        (ada.badges, ladder.standing("chess", "bo").unwrap().losses),
        (vec!["Three in a Row".to_owned()], 1)
    );
    let again = merels::Match::new(merels::GameResult::WhiteWins, merels::Mode::Online);
    assert_eq!(ladder.record("m1", "chess", "ada", "bo", again), Ok(vec![]));
}

#[test]
fn ladder_version_2() {
    let ladder: Ladder = open("ladder-v2.json");
    let mut renamed: Ladder = open("ladder-v1.json");
    renamed.add_title(Title::mill().with_badge_name("Drei in einer Reihe")).unwrap();
    assert_eq!(ladder, renamed);
}

#[test]
fn a_later_version_is_refused_as_such_wherever_its_number_stands() {
    fn check<T: Stored + std::fmt::Debug>(name: &str, object: &str) {
        let mut saved: serde_json::Value = open(name);
        let later = saved.pointer_mut(object).unwrap();
        (later["version"], later["a_new_field"]) = (3.into(), 0.into());
        // The keys are sorted now, as a database might have them.
        let error = T::from_json(&saved.to_string()).unwrap_err();
        assert_eq!(error.code(), "unknown_version");
        assert!(error.to_string().contains("version 3"), "{error}");

        let as_written = testdata(&format!("formats/{name}"));
        let later = as_written.replacen("\"version\": 1", "\"version\": 3, \"new\": 0", 1);
        assert!(serde_json::from_str::<T>(&later).unwrap_err().to_string().contains("version 3"));
        assert_eq!(T::from_json(&as_written[..40]).unwrap_err().code(), "corrupt");
    }
    check::<Game>("game-v1.json", "");
    check::<Session>("session-v1.json", "");
    check::<Session>("session-v1.json", "/game");
    check::<Ladder>("ladder-v1.json", "");
}

#[test]
fn a_ladder_that_gives_an_id_twice_is_refused() {
    let mut ladder: Ladder = open("ladder-v1.json");
    let played = merels::Match::new(merels::GameResult::Draw, merels::Mode::Online);
    ladder.record("m2", "mill", "ada", "bo", played).unwrap();
    let saved = ladder.to_json().unwrap();
    for (id, as_another) in [
        ("\"bo\":{", "\"ada\":{"),
        ("\"m2\":{", "\"m1\":{"),
        ("\"mill\":{", "\"chess\":{"),
        ("\"id\":\"mill\"", "\"id\":\"chess\""),
    ] {
        let error = Ladder::from_json(&saved.replacen(id, as_another, 1)).unwrap_err();
        assert!(error.to_string().contains("is given twice"), "{error}");
    }
}

#[test]
fn keys_are_the_same_on_every_platform() {
    // SplitMix64's finaliser of the two hands at bits 50 and 54, worked out apart from the core.
    assert_eq!(Position::default().key(), 0xa1c4_3340_5923_891f);

    // So were these, from the layout of a position's identity. The first release gives the first.
    let remembering = support::position(
        "standard,different_mills=true,no_comeback=true,no_swing=true",
        "WW./.../..B/W....W/B.B/W.B/BB. b 1 2 0 \
         w:closed:a7-d7-g7,w:bar:a7-d7-g7:g4,w:bar:a4-b4-c4:b2,b:swing:c4-c3",
    );
    assert_eq!(remembering.key(), 0xba3b_bcd1_6d51_9bec);
    let owing = "WWW/..W/.BW/..B..W/.B./x../x.W b 2 3 0 b:pass,w:remove:third_line";
    assert_eq!(support::position("da_san_qi", owing).key(), 0x9e9d_0dbc_7648_1a02);
}
