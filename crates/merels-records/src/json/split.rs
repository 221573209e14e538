//! Finding the objects in a stream.

use std::io::Read;

use merels::text::{Excerpt, is_space};

use super::form::read;
use crate::draft::Draft;
use crate::source::Source;
use crate::tag_names::is_tag;
use crate::{Error, MAX_DEPTH, MAX_MOVES, MAX_NOTES, Problem, Record, passes};

/// A variation is four brackets deep, and a few more surround and end the nest.
const MAX_BRACKETS: usize = 4 * MAX_DEPTH + 4;

/// The most objects and strings, keys aside, that a game within the limits can need.
const MAX_VALUES: usize = 2 * (MAX_MOVES + MAX_NOTES) + 10;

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
    ahead.take(10).eq(b"{\"version\"") || is_tag(source.line_ahead())
}
