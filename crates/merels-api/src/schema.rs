//! The JSON Schema of every request and reply.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::call::Json;
use crate::describe::{Calls, require};
use crate::event::Event;
use crate::objects::{
    analyst, bot, client, cursor, exercise, game, ladder, library, new, opponent, puzzle_maker,
    referee, reviewer, session,
};
use crate::online::Received;

/// The schema that is committed as `schema.json`.
///
/// For each kind of object, such as `Session`, it defines `SessionRequest`, and `SessionReplies`
/// with a property for each `kind`. `NewRequest` makes objects. A type whose name ends in `Input`
/// is what a request may give, with its defaults left out.
pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12();
    let mut reading = settings.clone().for_deserialize().into_generator();
    let mut writing = settings.for_serialize().into_generator();
    let (mut inputs, mut outputs) = (Map::new(), Map::new());
    let objects = [
        ("Analyst", analyst::describe as fn(&mut Calls<'_>)),
        ("Bot", bot::describe),
        ("Client", client::describe),
        ("Cursor", cursor::describe),
        ("Exercise", exercise::describe),
        ("Game", game::describe),
        ("Ladder", ladder::describe),
        ("Library", library::describe),
        ("New", new::describe),
        ("Opponent", opponent::describe),
        ("PuzzleMaker", puzzle_maker::describe),
        ("Referee", referee::describe),
        ("Reviewer", reviewer::describe),
        ("Session", session::describe),
    ];
    for (name, describe) in objects {
        let (requests, replies) = Default::default();
        let mut calls = Calls { reading: &mut reading, writing: &mut writing, requests, replies };
        describe(&mut calls);
        inputs.insert(format!("{name}Request"), json!({"oneOf": calls.requests}));
        if name != "New" {
            let replies = json!({"type": "object", "properties": calls.replies});
            outputs.insert(format!("{name}Replies"), replies);
        }
    }
    // Calls pass stored forms whole, as `Stored`, so none of them refers to these.
    writing.subschema_for::<merels::Position>();
    writing.subschema_for::<merels::Session>();
    // Nor to these, which the bindings' own moves and positions give.
    writing.subschema_for::<merels::MoveKind>();
    writing.subschema_for::<merels::RemovalCause>();
    let read = reading.take_definitions(true);
    let structs = read.iter().filter(|(_, schema)| schema.get("properties").is_some());
    let structs: Vec<_> = structs.map(|(name, _)| name.clone()).collect();
    for (name, mut schema) in inputs.into_iter().chain(read) {
        tidy(&mut schema, &structs);
        outputs.insert(if structs.contains(&name) { name + "Input" } else { name }, schema);
    }
    outputs.extend(writing.take_definitions(true));
    let mut schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "merels",
        "$defs": outputs,
    });
    tidy(&mut schema, &[]);
    schema
}

/// Points references to `inputs` at their own definitions, and makes doc comments plain text.
fn tidy(schema: &mut Value, inputs: &[String]) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(item, inputs)),
        Value::Object(fields) => {
            for (key, value) in fields {
                match (key.as_str(), value) {
                    ("$ref", Value::String(path)) => {
                        if inputs.iter().any(|name| path.rsplit('/').next() == Some(name)) {
                            path.push_str("Input");
                        }
                    }
                    ("description", Value::String(text)) => *text = without_rustdoc(text),
                    (_, value) => tidy(value, inputs),
                }
            }
        }
        _ => {}
    }
}

/// A comment on one line, without its links and its examples.
fn without_rustdoc(comment: &str) -> String {
    let prose = comment.split("```").next().unwrap_or_default();
    let mut parts = prose.split("](");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(')').map_or(part, |(_, after)| after));
    let text = rest.fold(first.to_owned(), |text, part| text + part).replace(['[', ']'], "");
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("`mv`", "`move`")
}

impl JsonSchema for Json {
    fn schema_name() -> Cow<'static, str> {
        "Stored".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["object", "string"],
            "description": "A versioned stored form. A reply gives an object. A request may also give it in a string.",
        })
    }
}

impl JsonSchema for Event {
    fn schema_name() -> Cow<'static, str> {
        "Event".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = merels::Event::json_schema(generator);
        for event in schema.get_mut("oneOf").and_then(Value::as_array_mut).into_iter().flatten() {
            if event["properties"]["kind"]["const"] == "ignored" {
                event["description"] =
                    "A tap or drag on `point` changed nothing. `code` names the \
                    reason, for a host to translate, and `message` gives it in English."
                        .into();
                require(event, "message", json!({"type": "string"}));
            }
        }
        schema
    }
}

impl JsonSchema for Received {
    fn schema_name() -> Cow<'static, str> {
        "Received".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let message = generator.subschema_for::<merels_online::Message>();
        json_schema!({
            "description": "A client's message, or a server's list of events, or the text of either.",
            "anyOf": [message, { "type": "array", "items": { "type": "object" } }, { "type": "string" }],
        })
    }
}
