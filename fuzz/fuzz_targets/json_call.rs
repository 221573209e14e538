//! Requests to each kind of object, well formed or not. A reply is JSON, and a refusal changes nothing.
#![no_main]

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use serde_json::{Value, json};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../crates/merels-api/schema.json")).unwrap()
});

const OBJECTS: [(&str, &str); 12] = [
    ("AnalystRequest", r#"{"kind": "analyst", "name": "search:depth=1"}"#),
    (
        "CursorRequest",
        r#"{"kind": "record_cursor", "record": {"version": 1, "rules": "three", "start": ".../.../... w 3 3 0",
            "tags": [], "result": "0-1", "ending": "resignation",
            "moves": ["d4", {"move": "c5", "variations": [{"moves": []}, {"moves": ["d5", "c5"]}]}]}}"#,
    ),
    (
        "ExerciseRequest",
        r#"{"kind": "lesson_exercise", "lesson": {"id": "", "title": "", "rules": "three",
            "steps": [{"text": "", "moves": ["d4", "c5"], "replies": ["c5", "d4"]}, {"text": ""}]}}"#,
    ),
    (
        "ExerciseRequest",
        r#"{"kind": "puzzle_exercise", "puzzle": {"rules": "three", "position": ".B./.W./... w 2 2 0", "turns": 7}}"#,
    ),
    ("OpponentRequest", r#"{"kind": "opponent", "name": "level:1", "side": "white"}"#),
    ("ReviewerRequest", r#"{"kind": "reviewer", "game": "three; d4 c5", "name": "level:1"}"#),
    ("ClientRequest", r#"{"kind": "client", "side": "white"}"#),
    ("RefereeRequest", r#"{"kind": "referee", "clock": {"initial_ms": 100}}"#),
    ("GameRequest", r#"{"kind": "game", "rules": "three"}"#),
    ("LadderRequest", r#"{"kind": "ladder"}"#),
    ("LibraryRequest", r#"{"kind": "library"}"#),
    ("SessionRequest", r#"{"kind": "session", "rules": "three"}"#),
];

#[derive(Arbitrary, Debug)]
enum Argument<'a> {
    Absent,
    Point(u8),
    Word(u8),
    Number(u8),
    Text(&'a str),
    Json(&'a str),
}

#[derive(Arbitrary, Debug)]
enum Request<'a> {
    /// A call of the schema, by its place, with a value for each argument.
    Shaped(u8, [Argument<'a>; 5]),
    Raw(&'a str),
}

fn value(argument: &Argument<'_>) -> Option<Value> {
    let words = [
        json!("white"),
        json!("black"),
        json!("online"),
        json!("pgn"),
        json!(true),
        json!({"result": "1-0", "mode": "online"}),
        json!({"white": {}, "black": {"wins": 4}}),
        json!({"id": "mill", "win": 1, "draw": 1, "loss": 1}),
        json!({"version": 1, "rules": "three", "moves": ["d4"]}),
        json!({"kind": "move", "move": "d6", "revision": 0}),
        json!([{"number": 2, "variation": 1}]),
        json!([{"number": 2, "variation": 0}]),
    ];
    match *argument {
        Argument::Absent => None,
        Argument::Point(index) => Some(json!(merels_fuzz::point(index))),
        Argument::Word(index) => Some(words[usize::from(index) % words.len()].clone()),
        Argument::Number(number) => Some(json!(number)),
        Argument::Text(text) => Some(json!(text)),
        Argument::Json(text) => serde_json::from_str(text).ok(),
    }
}

fn text(definition: &str, request: &Request<'_>) -> String {
    let (index, arguments) = match request {
        Request::Shaped(index, arguments) => (usize::from(*index), arguments),
        Request::Raw(text) => return (*text).to_owned(),
    };
    let calls = SCHEMA["$defs"][definition]["oneOf"].as_array().unwrap();
    let fields = calls[index % calls.len()]["properties"].as_object().unwrap();
    let names = fields.keys().filter(|name| *name != "kind");
    let given = names.zip(arguments).filter_map(|(name, it)| Some((name.clone(), value(it)?)));
    let mut request: Value = given.collect();
    request["kind"] = fields["kind"]["const"].clone();
    request.to_string()
}

fn state(object: &mut dyn merels_api::Object) -> [merels_api::Result<String>; 2] {
    [r#"{"kind": "save"}"#, r#"{"kind": "view"}"#].map(|request| object.call(request, None))
}

libfuzzer_sys::fuzz_target!(|input: (u8, Request<'_>, Vec<(bool, Request<'_>)>)| {
    let (kind, opening, requests) = input;
    let opening = text("NewRequest", &opening);
    // An analyst's name may ask for any amount of memory.
    if !opening.contains("name") {
        let _refused = merels_api::open(&opening, None);
    }
    let (definition, opening) = OBJECTS[usize::from(kind) % OBJECTS.len()];
    let mut object = merels_api::open(opening, None).unwrap();
    let game = "three; d4 a7".parse().ok();
    for (is_lent, request) in requests.iter().take(40) {
        let before = state(&mut *object);
        match object.call(&text(definition, request), game.as_ref().filter(|_| *is_lent)) {
            Ok(reply) => {
                assert!(serde_json::from_str::<serde::de::IgnoredAny>(&reply).is_ok(), "{reply}")
            }
            Err(_) => assert_eq!(state(&mut *object), before),
        }
    }
});
