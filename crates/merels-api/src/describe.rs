//! The schemas of requests and replies, as each kind of object gives them.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

/// Gathers the calls of one kind of object.
pub(crate) struct Calls<'a> {
    pub reading: &'a mut SchemaGenerator,
    pub writing: &'a mut SchemaGenerator,
    pub requests: Vec<Value>,
    pub replies: Map<String, Value>,
}

impl Calls<'_> {
    pub fn add<Request: JsonSchema, Reply: JsonSchema>(&mut self, kind: &str) {
        let mut request = Request::json_schema(self.reading).to_value();
        require(&mut request, "kind", json!({"type": "string", "const": kind}));
        self.requests.push(request);
        self.replies.insert(kind.to_owned(), self.writing.subschema_for::<Reply>().to_value());
    }
}

pub(crate) fn require(object: &mut Value, name: &str, schema: Value) {
    object["properties"][name] = schema;
    let mut required = object["required"].as_array().cloned().unwrap_or_default();
    required.push(name.into());
    object["required"] = required.into();
}
