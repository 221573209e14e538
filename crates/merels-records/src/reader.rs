//! Streaming games out of a file.

use std::io::Read;

use merels::{Game, Position};

use crate::source::Source;
use crate::{Error, Problem, Record, Warning, json, pgn};

/// One game of a file, with all its moves checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// All that the file says about it.
    pub record: Record,
    /// Its main line, as [`Record::to_game`] gives it.
    pub game: Game,
    /// The line on which it begins, from 1.
    pub line: u64,
    /// What was untidy.
    pub warnings: Vec<Warning>,
}

/// The games of a PGN, PlayOK or JSON file, one at a time.
///
/// A bad game is an `Err`, and the games after it are still read. Memory does not grow with the
/// number of games. The reader does its own buffering.
pub struct Reader<R> {
    source: Source<R>,
    syntax: Option<Syntax>,
    fallback: Position,
}

enum Syntax {
    Pgn(pgn::Splitter),
    Json(json::Splitter),
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8.
    pub fn new(input: R) -> Reader<R> {
        Reader { source: Source::new(input), syntax: None, fallback: Position::default() }
    }

    /// Gives the rules for games that name none, and their first position unless they have one.
    /// The default is the standard start.
    #[must_use]
    pub fn with_fallback(self, fallback: Position) -> Reader<R> {
        Reader { fallback, ..self }
    }

    /// The file's only game. No game, or several, is an error.
    pub fn only(mut self) -> Result<Entry, Error> {
        let entry = self.next().ok_or(Problem::NoGame)??;
        match self.next() {
            None => Ok(entry),
            Some(second) => Err(Error::at(second?.line, Problem::SeveralGames)),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let source = &mut self.source;
        let syntax = self.syntax.get_or_insert_with(|| match json::is_ahead(source) {
            true => Syntax::Json(json::Splitter::default()),
            false => Syntax::Pgn(pgn::Splitter::default()),
        });
        let draft = match syntax {
            Syntax::Pgn(splitter) => splitter.next_game(source, &self.fallback),
            Syntax::Json(splitter) => splitter.next_game(source),
        };
        // Bad bytes, or a failed read, explain whatever else seems wrong.
        let draft = source.fault.take().map(Err).or(draft)?;
        Some(draft.and_then(|draft| draft.into_entry()))
    }
}

/// The one game in `text`, which is PGN, PlayOK or JSON.
pub fn read_one(text: &str) -> Result<Entry, Error> {
    Reader::new(text.as_bytes()).only()
}
