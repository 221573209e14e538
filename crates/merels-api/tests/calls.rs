//! Requests as JSON: their defaults and their errors.

use merels::{Game, Move, Point, Session, Side, Stored};
use merels_api::{Class, Library, Object, open};
use serde_json::{Value, json};

fn call(object: &mut dyn Object, request: Value) -> Value {
    serde_json::from_str(&object.call(&request.to_string(), None).unwrap()).unwrap()
}

fn opened(request: Value) -> Box<dyn Object> {
    open(&request.to_string(), None).unwrap()
}

#[test]
fn a_request_is_the_cores_call() {
    let (mut direct, mut asked) = (Session::default(), Session::default());
    let events = direct.play_as(Side::White, 1, Move::place(Point::D6)).unwrap();
    let request = json!({"kind": "play_as", "side": "white", "number": 1, "move": "d6"});
    assert_eq!(call(&mut asked, request), json!(events));
    assert_eq!(asked, direct);
}

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let mut session = Session::default();
    for (request, code, words) in [
        ("", "bad_request", "cannot be read"),
        ("[]", "bad_request", "expected an object"),
        (r#"{"kind": "tap", "point": "d6"} x"#, "bad_request", "trailing"),
        (r#"{"point": "d6"}"#, "bad_request", "kind is missing"),
        (r#"{"kind": "poke"}"#, "bad_request", "unknown kind \"poke\": expected one of view"),
        (r#"{"kind": "tap"}"#, "bad_request", "point is missing"),
        (r#"{"kind": "tap", "point": 5}"#, "bad_request", "point must be a string, not 5"),
        (r#"{"kind": "tap", "point": "d6", "point": "d7"}"#, "bad_request", "given twice"),
        (r#"{"kind": "drag", "form": "a7", "to": "d6"}"#, "bad_request", "\"form\" is unknown"),
        (r#"{"kind": "set_locked", "side": "white", "locked": 1}"#, "bad_request", "true or false"),
        (r#"{"kind": "play_as", "side": "white", "number": -1}"#, "bad_request", "whole number"),
        (r#"{"kind": "tap", "point": "z9"}"#, "bad_point", "z9"),
        (r#"{"kind": "resign", "side": "red"}"#, "bad_name", "white or black"),
        (r#"{"kind": "play", "move": "d6-d5"}"#, "must_place", ""),
        (r#"{"kind": "adopt", "game": ""}"#, "missing_text", ""),
        (r#"{"kind": "adopt", "game": 5}"#, "bad_request", "must be an object or a string"),
        (r#"{"kind": "adopt", "game": "standard; d6 d6"}"#, "illegal_stored_move", "d6"),
        (r#"{"kind": "adopt", "game": {"version": 99}}"#, "unknown_version", "99"),
    ] {
        let error = Object::call(&mut session, request, None).unwrap_err();
        assert_eq!(error.code(), code, "{request}");
        assert!(error.to_string().contains(words), "{request}: {error}");
    }
    assert_eq!(session, Session::default());
}

#[test]
fn an_ignored_touch_has_its_message() {
    let mut session = opened(json!({"kind": "session"}));
    session.call(r#"{"point": "d\u0036", "kind": "tap"}"#, None).unwrap();
    assert_eq!(
        call(&mut *session, json!({"kind": "tap", "point": "d6"})),
        json!([{"kind": "ignored", "point": "d6", "code": "occupied", "message": "d6 is occupied"}])
    );
}

#[test]
fn a_game_is_given_as_an_object_or_as_text_or_is_lent() {
    let game: Game = "six; d6 f4".parse().unwrap();
    let text = game.to_json().unwrap();
    let object: Value = serde_json::from_str(&text).unwrap();
    for mut session in [
        opened(json!({"kind": "session_of", "game": object})),
        opened(json!({"kind": "session_of", "game": text})),
        opened(json!({"kind": "session_of", "game": game.to_string()})),
        open(r#"{"kind": "session_of"}"#, Some(&game)).unwrap(),
    ] {
        assert_eq!(call(&mut *session, json!({"kind": "save_game"})), object);
    }
}

#[test]
fn scoring_has_its_defaults_and_refuses_an_array_for_a_standing() {
    let left: Game = "standard; abandonment:black".parse().unwrap();
    let played = call(&mut Library, json!({"kind": "match_of", "game": left, "mode": "online"}));
    let settle =
        |white| json!({"kind": "settle", "match": played, "before": {"white": white, "black": {}}});
    let standings = &call(&mut Library, settle(json!({})))["standings"];
    assert_eq!([&standings["white"]["points"], &standings["black"]["points"]], [18, 0]);

    let error = Library.call(&settle(json!([])).to_string(), None).unwrap_err();
    assert_eq!((error.class(), error.code()), (Class::Request, "corrupt"));
    let mut misspelt = settle(json!({}));
    misspelt["before"]["blak"] = json!({});
    assert!(Library.call(&misspelt.to_string(), None).unwrap_err().to_string().contains("blak"));
    let error = Library.call(r#"{"kind": "match_of", "mode": "online"}"#, None).unwrap_err();
    assert_eq!(error.to_string(), "give either a game or a result");
}

#[test]
fn a_hint_takes_a_half_turn_and_refuses_a_whole_move_for_one() {
    let mut analyst = opened(json!({"kind": "analyst", "name": "search:depth=2"}));
    let start = |begun| json!({"kind": "start", "game": "standard; a7 b6 d7 d6", "lines": 9, "partial_move": begun});
    call(&mut *analyst, start("g7"));
    assert_eq!(call(&mut *analyst, json!({"kind": "think"})), true);
    assert_eq!(call(&mut *analyst, json!({"kind": "progress"})), 1.0);
    let hints = &call(&mut *analyst, json!({"kind": "analysis"}))["hints"];
    assert_eq!(hints.as_array().unwrap().len(), 2);
    for (begun, code) in [("a1", "bad_request"), ("g7xb6", "bad_request"), ("a7", "occupied")] {
        assert_eq!(analyst.call(&start(begun).to_string(), None).unwrap_err().code(), code);
    }
}

#[test]
fn a_session_takes_an_opponents_action() {
    let mut session = opened(json!({"kind": "session_of", "game": "three; d4 offer:white"}));
    let mut opponent = opened(json!({"kind": "opponent", "name": "greedy", "side": "black"}));
    let game = call(&mut *session, json!({"kind": "save_game"}));
    call(&mut *opponent, json!({"kind": "start", "game": game, "seed": 1}));
    call(&mut *opponent, json!({"kind": "think"}));
    let action = call(&mut *opponent, json!({"kind": "action"}));
    let events = call(&mut *session, json!({"kind": "act", "action": action}));
    assert_eq!(events[0]["outcome"], json!({"winner": null, "reason": "agreement"}));
}

#[test]
fn reading_goes_on_after_a_bad_record() {
    let text = "1. d6 d6 *\n\n1. f4 *";
    let found = call(&mut Library, json!({"kind": "read_records", "text": text}));
    assert_eq!((&found[0]["code"], &found[0]["line"]), (&json!("occupied"), &json!(1)));
    let game = call(&mut Library, json!({"kind": "record_game", "record": found[1]["record"]}));
    assert_eq!(game["moves"], json!(["f4"]));
}
