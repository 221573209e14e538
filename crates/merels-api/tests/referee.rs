//! The referee's conformance vectors, with a restart from its stored form before each call.

use merels_api::{Object, open};
use serde_json::{Value, json};

fn call(object: &mut dyn Object, request: &Value) -> Result<Value, &'static str> {
    let reply = object.call(&request.to_string(), None).map_err(|error| error.code())?;
    Ok(serde_json::from_str(&reply).unwrap())
}

#[test]
fn the_vectors_hold() {
    for line in include_str!("../../../testdata/referee.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let mut referee = open(&row["new"].to_string(), None).unwrap();
        for step in row["calls"].as_array().unwrap() {
            let (name, save) = (format!("{}: {step}", row["name"]), json!({"kind": "save"}));
            let before = call(&mut *referee, &save).unwrap();
            referee =
                open(&json!({"kind": "saved_referee", "saved": before}).to_string(), None).unwrap();
            let (reply, after) =
                (call(&mut *referee, &step["request"]), call(&mut *referee, &save).unwrap());
            let Some(expected) = step["events"].as_array() else {
                assert_eq!(
                    reply,
                    step["error"].as_str().map_or(Ok(step["reply"].clone()), Err),
                    "{name}"
                );
                assert_eq!(after, before, "{name}");
                continue;
            };
            let events = reply.unwrap_or_else(|code| panic!("{code} in {name}"));
            let (states, told): (Vec<_>, Vec<_>) =
                events.as_array().unwrap().iter().cloned().partition(|it| it["kind"] == "state");
            assert_eq!(&told, expected, "{name}");
            let is_asked = step["request"]["message"]["kind"] == "ask_state";
            assert_eq!(states.len(), usize::from(!told.is_empty() || is_asked), "{name}");
            assert!(states.iter().all(|it| it["state"] == after), "{name}");
            let raised = after["revision"].as_u64().unwrap() - before["revision"].as_u64().unwrap();
            assert_eq!(raised, u64::from(!told.is_empty()), "{name}");
        }
    }
}
