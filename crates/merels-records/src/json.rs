//! The JSON form: one object a game.

use std::fmt;
use std::io::Read;

use merels::text::{Excerpt, is_space};
use merels::{GameResult, Move, Position, Reason, Rules};
use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Serialize};

use crate::check::Draft;
use crate::source::Source;
use crate::{
    Error, MAX_DEPTH, MAX_MOVES, MAX_NOTES, Node, Problem, Record, Variation, passes, pgn,
};

const VERSION: u64 = 1;

/// A variation is four brackets deep, and a few more surround and end the nest.
const MAX_BRACKETS: usize = 4 * MAX_DEPTH + 4;

/// The most objects and strings, keys aside, that a game within the limits can need.
const MAX_VALUES: usize = 2 * (MAX_MOVES + MAX_NOTES) + 10;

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
fn read(text: &str, line: u64) -> Result<Record, Error> {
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

/// The first key of the object that comes next, alone or first in a list.
fn key_ahead(source: &mut Source<impl Read>) -> Option<&str> {
    let after = |text: &'_ str, sign: char| text.trim_start_matches(is_space).starts_with(sign);
    let ahead = source.ahead(2);
    // This spares each tag a closer look.
    if !matches!(ahead, [b'{', ..])
        && !matches!(ahead, [b'[', next, ..] if !next.is_ascii_alphabetic())
    {
        return None;
    }
    let ahead = source.text_ahead(200);
    let object = ahead.strip_prefix('[').unwrap_or(ahead).trim_start_matches(is_space);
    let key = object.strip_prefix('{')?.trim_start_matches(is_space).strip_prefix('"')?;
    let (key, rest) = key.split_once('"')?;
    (key.chars().all(|c| c.is_alphabetic() || c == '_') && after(rest, ':')).then_some(key)
}

/// Whether what comes next in PGN is a game in JSON, and not a comment that is shaped like one.
pub(crate) fn interrupts(source: &mut Source<impl Read>, is_between_games: bool) -> bool {
    const KEYS: [&str; 9] = [
        "version",
        "rules",
        "start",
        "tags",
        "moves",
        "result",
        "ending",
        "comments_before",
        "comments_after",
    ];
    key_ahead(source).is_some_and(|key| KEYS.contains(&key))
        && (is_between_games || source.line_ahead().contains("\"rules\""))
}

/// Cuts a stream into objects, so that each can be limited, and refused, by itself.
#[derive(Default)]
pub(crate) struct Splitter {
    /// Whether the last thing that was read is an object, so that a comma or a bracket may follow.
    is_after_object: bool,
    /// Whether it has given up on an object before its end.
    is_lost: bool,
}

impl Splitter {
    /// Passes over what lies between objects, and says whether one comes next.
    pub fn finds_game(&mut self, source: &mut Source<impl Read>) -> bool {
        let is_after_object = std::mem::take(&mut self.is_after_object);
        if is_after_object {
            source.refuse_game();
            while self.is_lost && source.peek().is_some() {
                source.skip_while(|c| c != '\n');
                source.next();
                self.is_lost = !opens_record(source);
            }
            source.skip_while(|c| is_space(c) || ",]".contains(c));
            source.take_undecodable();
        } else {
            source.begin_game();
            source.skip_while(is_space);
        }
        key_ahead(source).is_some() || is_after_object && source.peek() == Some('{')
    }

    /// Reads the game that [`finds_game`](Self::finds_game) has found.
    pub fn next_game(&mut self, source: &mut Source<impl Read>) -> Result<Draft, Error> {
        let (mut record, line) = self.next_record(source)?;
        if record.start.rules().is_regional() {
            passes::fill_in(&mut record.main_line, passes::unlimited(&record.start));
        }
        Ok(Draft::new(record, line))
    }

    /// The same as it stands, with its line.
    fn next_record(&mut self, source: &mut Source<impl Read>) -> Result<(Record, u64), Error> {
        source.begin_game();
        source.skip_while(|c| is_space(c) || c == '[');
        let line = source.line;
        let text = self.object(source);
        let text = if source.take_undecodable() { Err(Problem::Undecodable) } else { text };
        Ok((read(&text.map_err(|problem| Error::at(line, problem))?, line)?, line))
    }

    fn object(&mut self, source: &mut Source<impl Read>) -> Result<String, Problem> {
        (self.is_after_object, self.is_lost) = (true, true);
        let (mut text, mut depth, mut in_string, mut escaped) = (String::new(), 0, false, false);
        let mut values = 0_usize;
        while let Some(c) = source.next() {
            text.push(c);
            match c {
                '\n' if opens_record(source) => {
                    self.is_lost = false;
                    break;
                }
                _ if escaped => escaped = false,
                '"' if in_string => (in_string, values) = (false, values + 1),
                '"' => in_string = true,
                _ if in_string => escaped = c == '\\',
                _ if values > MAX_VALUES => return Err(Problem::TooManyNotes),
                ':' => values = values.saturating_sub(1),
                '{' | '[' if depth == MAX_BRACKETS => return Err(Problem::TooDeep),
                '{' => (depth, values) = (depth + 1, values + 1),
                '[' => depth += 1,
                '}' | ']' if depth == 1 => {
                    self.is_lost = false;
                    return Ok(text);
                }
                '}' | ']' => depth -= 1,
                _ => {}
            }
        }
        Err(if source.is_over_limit() {
            Problem::TooLong
        } else {
            Problem::Unclosed("JSON object")
        })
    }
}

/// Reads `text`, which is one object and nothing more.
pub(crate) fn read_alone(text: &str) -> Result<Record, Error> {
    let (mut splitter, source) = (Splitter::default(), &mut Source::new(text.as_bytes()));
    let expected = |source: &mut Source<_>, expected| {
        let text = Excerpt::of(source.line_ahead());
        Error::at(source.line, Problem::Syntax { expected, text })
    };
    if !splitter.finds_game(source) {
        return Err(source
            .peek()
            .map_or(Problem::NoGame.into(), |_| expected(source, "a JSON object")));
    }
    let (record, _) = splitter.next_record(source)?;
    if splitter.finds_game(source) {
        return Err(Error::at(source.line, Problem::SeveralGames));
    }
    source.peek().map_or(Ok(record), |_| Err(expected(source, "the end of the record")))
}

/// Whether this line starts a record: as we write it, as a pretty-printer does, or in PGN.
fn opens_record(source: &mut Source<impl Read>) -> bool {
    let ahead = source.ahead(32).iter().take(32).filter(|byte| !byte.is_ascii_whitespace());
    ahead.take(10).eq(b"{\"version\"") || pgn::is_tag(source.line_ahead())
}
