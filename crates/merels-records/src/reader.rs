//! Streaming games out of a file.

use std::io::Read;

use merels::Position;

use crate::draft::{Draft, Entry};
use crate::source::Source;
use crate::{Error, Problem, json, pgn};

/// The games of a file, one at a time. Each may be JSON, PGN, or a dialect such as PlayOK's.
///
/// A bad game is an `Err`, and the games after it are still read. Memory does not grow with the
/// number of games. The reader does its own buffering.
pub struct Reader<R> {
    source: Source<R>,
    text: pgn::Splitter,
    json: json::Splitter,
    fallback: Position,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8.
    pub fn new(input: R) -> Reader<R> {
        let (text, json, fallback) = Default::default();
        Reader { source: Source::new(input), text, json, fallback }
    }

    /// Gives the rules for games that name none, and their first position unless they have one.
    /// The default is the standard start.
    #[must_use]
    pub fn with_fallback(self, fallback: Position) -> Reader<R> {
        Reader { fallback, ..self }
    }

    /// The file's only game.
    ///
    /// # Errors
    /// If it has no game or several, or its game cannot be read.
    pub fn only(mut self) -> Result<Entry, Error> {
        let entry = self.next().ok_or(Problem::NoGame)??;
        match self.next() {
            None => Ok(entry),
            Some(second) => Err(Error::at(second?.line, Problem::SeveralGames)),
        }
    }

    fn next_draft(&mut self) -> Option<Result<Draft, Error>> {
        let source = &mut self.source;
        let draft = if self.text.is_between_games() && self.json.finds_game(source) {
            Some(self.json.next_game(source))
        } else {
            let draft = self.text.next_game(source, &self.fallback);
            draft.or_else(|| self.json.finds_game(source).then(|| self.json.next_game(source)))
        };
        // A failed read explains whatever else seems wrong.
        source.failure.take().map(Err).or(draft)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_draft()?.and_then(Draft::into_entry))
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        (0..skipped).try_for_each(|_| self.next_draft().map(drop))?;
        self.next()
    }
}

/// The one game in `text`, in any form that a [`Reader`] takes.
///
/// # Errors
/// As [`Reader::only`].
pub fn read_one(text: &str) -> Result<Entry, Error> {
    Reader::new(text.as_bytes()).only()
}
