//! The schemas of the types whose serde is written by hand.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

macro_rules! schemas {
    ($($type:ident($generator:pat_param) $schema:tt)+) => {$(
        impl JsonSchema for crate::$type {
            fn schema_name() -> alloc::borrow::Cow<'static, str> { stringify!($type).into() }
            fn json_schema($generator: &mut SchemaGenerator) -> Schema { json_schema!($schema) }
        }
    )+};
}

schemas! {
    Point(_) { "type": "string", "enum": crate::Point::ALL }
    PointSet(of) { "type": "array", "uniqueItems": true, "items": of.subschema_for::<crate::Point>() }
    Line(_) { "type": "string", "description": "Three points as text, such as \"a7-d7-g7\"." }
    Lines(of) { "type": "array", "items": of.subschema_for::<crate::Line>() }
    Move(_) { "type": "string", "description": "A whole turn as text, such as \"d6\", \"d6-d5\", \"d6-d5xa1\", \"xa1\" or \"pass\"." }
    Rules(_) { "type": "string", "description": "A rule set as text, such as \"tabletop,flying=false\"." }
    GameResult(_) { "type": "string", "enum": ["1-0", "0-1", "1/2-1/2", "*"] }
    Game(_) { "type": ["object", "string"], "description": "A game's stored JSON, or its line of text." }
}

macro_rules! stored_as {
    ($($type:ident: $form:ty),+) => {$(
        impl JsonSchema for crate::$type {
            fn schema_name() -> alloc::borrow::Cow<'static, str> { <$form>::schema_name() }
            fn json_schema(of: &mut SchemaGenerator) -> Schema { <$form>::json_schema(of) }
        }
    )+};
}

stored_as!(Position: crate::stored::forms::PositionForm, Session: crate::touch::saved::SessionForm<'_>);
