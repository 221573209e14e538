//! Reading a request's arguments. A derived `Deserialize` would turn every error into words, and
//! lose codes such as `bad_point`.

use std::borrow::Cow;
use std::fmt;

use merels::text::Excerpt;
use merels::{BySide, Game, Standing, Stored};
use merels_coach::{Branch, Lesson, Puzzle, Words};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Class, Error, Result};

/// The arguments that have not been taken yet, each as its JSON.
pub(crate) struct Arguments<'a> {
    fields: Vec<(&'a str, &'a RawValue)>,
    lent: Option<&'a Game>,
}

struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(&'a str, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        let mut fields = Vec::with_capacity(4);
        while let Some(field) = map.next_entry()? {
            fields.push(field);
        }
        Ok(fields)
    }
}

impl<'a> Arguments<'a> {
    pub fn parse(json: &'a str, lent: Option<&'a Game>) -> Result<Arguments<'a>> {
        let mut reader = serde_json::Deserializer::from_str(json);
        match reader.deserialize_map(Fields).and_then(|fields| reader.end().map(|()| fields)) {
            Ok(fields) => Ok(Arguments { fields, lent }),
            Err(error) => Err(Error::request(format_args!("the request cannot be read: {error}"))),
        }
    }

    /// The name of the call.
    pub fn kind(&mut self) -> Result<Cow<'a, str>> {
        self.remove("kind").ok_or_else(|| missing("kind"))?.text()
    }

    /// The argument for a field, whose name may be a raw identifier.
    #[inline(never)]
    pub fn take<T: Argument>(&mut self, field: &'static str) -> Result<T> {
        let name = field.strip_prefix("r#").unwrap_or(field);
        match self.remove(name) {
            Some(given) => T::read(given),
            None => T::absent(self.lent).ok_or_else(|| missing(name)),
        }
    }

    /// Refuses what is left, since a misspelt argument would otherwise get its default.
    pub fn finish(&self) -> Result<()> {
        self.fields.first().map_or(Ok(()), |(name, _)| {
            let name = Excerpt::of(name);
            Err(Error::request(format_args!("the argument \"{name}\" is unknown, or given twice")))
        })
    }

    fn remove(&mut self, name: &'static str) -> Option<Given<'a>> {
        let at = self.fields.iter().position(|field| field.0 == name)?;
        Some(Given { name, json: self.fields.swap_remove(at).1.get() })
    }
}

fn missing(name: &str) -> Error {
    Error::request(format_args!("{name} is missing"))
}

/// One argument.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    name: &'static str,
    pub json: &'a str,
}

impl<'a> Given<'a> {
    pub fn refuse(self, expected: &str) -> Error {
        let (name, found) = (self.name, Excerpt::of(self.json));
        Error::request(format_args!("{name} must be {expected}, not {found}"))
    }

    pub fn text(self) -> Result<Cow<'a, str>> {
        match self.json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if !text.as_bytes().contains(&b'\\') => Ok(text.into()),
            _ => {
                serde_json::from_str(self.json).map(Cow::Owned).map_err(|_| self.refuse("a string"))
            }
        }
    }

    /// The JSON of a stored form, which may come inside a string, as it was read from a file.
    pub fn stored(self) -> Result<Cow<'a, str>> {
        if self.json.starts_with('{') {
            return Ok(self.json.into());
        }
        self.text().map_err(|_| self.refuse("an object or a string"))
    }

    /// Serde would take an array too, as fields in order.
    fn object(self) -> Result<&'a str> {
        if self.json.starts_with('{') { Ok(self.json) } else { Err(self.corrupt(&"not an object")) }
    }

    fn corrupt(self, cause: &dyn fmt::Display) -> Error {
        Error::new(Class::Request, "corrupt", &format_args!("{}: {cause}", self.name))
    }
}

/// A type that a request's field can have.
pub(crate) trait Argument: Sized {
    fn read(given: Given<'_>) -> Result<Self>;

    /// Its value if the request leaves it out, unless that is an error.
    fn absent(_lent: Option<&Game>) -> Option<Self> {
        None
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read(given: Given<'_>) -> Result<Self> {
        if given.json == "null" { Ok(None) } else { T::read(given).map(Some) }
    }

    fn absent(lent: Option<&Game>) -> Option<Self> {
        Some(T::absent(lent))
    }
}

impl Argument for Game {
    fn read(given: Given<'_>) -> Result<Game> {
        // The one-line form has no braces.
        let text = given.stored()?;
        Ok(if text.contains('{') { Game::from_json(&text)? } else { text.parse()? })
    }

    fn absent(lent: Option<&Game>) -> Option<Game> {
        lent.cloned()
    }
}

impl Argument for String {
    fn read(given: Given<'_>) -> Result<String> {
        given.text().map(Cow::into_owned)
    }
}

impl Argument for BySide<Standing> {
    fn read(given: Given<'_>) -> Result<Self> {
        let mut sides = Arguments::parse(given.object()?, None)?;
        let mut take = |side| match sides.remove(side) {
            Some(standing) => Standing::read(standing),
            None => Err(given.corrupt(&format_args!("{side} is missing"))),
        };
        let both = BySide { white: take("white")?, black: take("black")? };
        sides.finish().map(|()| both)
    }
}

impl Argument for Words {
    fn read(given: Given<'_>) -> Result<Words> {
        let mut words = Words::default();
        for (code, sentence) in Arguments::parse(given.object()?, None)?.fields {
            words.set(code.parse()?, Given { name: "a sentence", json: sentence.get() }.text()?);
        }
        Ok(words)
    }
}

macro_rules! read_as {
    (|$given:ident| $read:expr, for $($type:ty),+) => {
        $(impl Argument for $type {
            fn read($given: Given<'_>) -> Result<Self> {
                $read
            }
        })+
    };
}

read_as!(
    |given| serde_json::from_str(given.json).map_err(|_| given.refuse("a kind of message")),
    for merels_online::MessageKind
);
read_as!(|given| given.json.parse().map_err(|_| given.refuse("true or false")), for bool);
read_as!(|given| given.json.parse().map_err(|_| given.refuse("a whole number from 0 up, in digits alone")), for u64, usize);
read_as!(
    |given| Ok(given.text()?.parse()?),
    for merels::Board, merels::GameResult, merels::Mode, merels::Move, merels::Point, merels::Ranking, merels::Rules, merels::Side,
    merels_coach::Theme
);
read_as!(
    |given| serde_json::from_str(given.object()?).map_err(|error| given.corrupt(&error)),
    for merels::Match, merels::RatingSystem, Standing, merels::Title, merels_coach::Action,
    merels_online::Clock, BySide<String>
);
read_as!(
    |given| match given.stored()? {
        json if json.trim_start_matches(merels::text::is_space).starts_with('{') => Ok(Stored::from_json(&json)?),
        json => Err(given.corrupt(&format_args!("\"{}\" is not the JSON of one object", Excerpt::of(json)))),
    },
    for Lesson, Puzzle
);
read_as!(
    |given| serde_json::from_str(given.json).map_err(|_| given.refuse("a list of a number and a variation each")),
    for Vec<Branch>
);
