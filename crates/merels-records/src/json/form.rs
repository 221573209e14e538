//! The JSON of one record.

use std::fmt;

use merels::{GameResult, Move, Position, Reason, Rules};
use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Serialize};

use crate::{Error, Node, Problem, Record, Variation};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordForm {
    version: u64,
    rules: Rules,
    start: Option<String>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments_before: Vec<String>,
    moves: Vec<NodeForm>,
    #[serde(default)]
    result: GameResult,
    ending: Option<Reason>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments_after: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct VariationForm {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments_before: Vec<String>,
    moves: Vec<NodeForm>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments_after: Vec<String>,
}

/// A move about which nothing is said is just its text.
#[derive(Serialize)]
#[serde(untagged)]
enum NodeForm {
    Plain(Move),
    Annotated(Box<Annotated>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Annotated {
    #[serde(rename = "move")]
    mv: Move,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<VariationForm>,
}

// An untagged derive would hide why a move's text was refused.
impl<'de> Deserialize<'de> for NodeForm {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = NodeForm;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the text of a move, or an object with one")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<NodeForm, E> {
                text.parse().map(NodeForm::Plain).map_err(E::custom)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<NodeForm, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(NodeForm::Annotated)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

impl From<&Variation> for VariationForm {
    fn from(line: &Variation) -> VariationForm {
        let form = |node: &Node| match *node == Node::from(node.mv) {
            true => NodeForm::Plain(node.mv),
            false => NodeForm::Annotated(Box::new(Annotated {
                mv: node.mv,
                marks: node.marks.clone(),
                comments: node.comments.clone(),
                variations: node.variations.iter().map(VariationForm::from).collect(),
            })),
        };
        VariationForm {
            comments_before: line.comments_before.clone(),
            moves: line.moves.iter().map(form).collect(),
            comments_after: line.comments_after.clone(),
        }
    }
}

impl From<VariationForm> for Variation {
    fn from(VariationForm { comments_before, moves, comments_after }: VariationForm) -> Variation {
        let node = |form| match form {
            NodeForm::Plain(mv) => Node::from(mv),
            NodeForm::Annotated(annotated) => {
                let Annotated { mv, marks, comments, variations } = *annotated;
                Node {
                    mv,
                    marks,
                    comments,
                    variations: variations.into_iter().map(Into::into).collect(),
                }
            }
        };
        Variation { comments_before, moves: moves.into_iter().map(node).collect(), comments_after }
    }
}

pub(crate) fn write(record: &Record) -> Result<String, Problem> {
    let VariationForm { comments_before, moves, comments_after } = (&record.main_line).into();
    let form = RecordForm {
        version: VERSION,
        rules: record.start.rules(),
        start: Some(record.start.to_string()),
        tags: record.tags.clone(),
        comments_before,
        moves,
        result: record.result,
        ending: record.ending,
        comments_after,
    };
    Ok(serde_json::to_string(&form).map_err(|error| Problem::Json(error.to_string()))? + "\n")
}

/// Reads one object, which begins on `line` and whose depth has been checked.
pub(super) fn read(text: &str, line: u64) -> Result<Record, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    let mut deserializer = serde_json::Deserializer::from_str(text);
    deserializer.disable_recursion_limit();
    let form = RecordForm::deserialize(&mut deserializer);
    // A later format is refused for its version, not for a field that is new.
    let version = match &form {
        Ok(form) => form.version,
        Err(_) => serde_json::from_str(text).map_or(VERSION, |Versioned { version }| version),
    };
    if version != VERSION {
        return Err(Error::at(line, Problem::UnknownVersion(version)));
    }
    let RecordForm {
        rules,
        start,
        tags,
        comments_before,
        moves,
        result,
        ending,
        comments_after,
        ..
    } = form.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = cause.chars().take(300).collect::<String>().replace(char::is_control, " ");
        Error::at(line + error.line().saturating_sub(1) as u64, Problem::Json(cause))
    })?;
    let start = start.map_or(Ok(Position::new(rules)), |text| Position::parse(rules, &text));
    let main_line = VariationForm { comments_before, moves, comments_after }.into();
    Ok(Record {
        tags,
        start: start.map_err(|error| Error::at(line, error))?,
        main_line,
        result,
        ending,
    })
}
