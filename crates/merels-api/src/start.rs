//! Where a game begins.

use merels::{Game, Position, Rules};
use merels_records::{Problem, fen};

use crate::error::{Class, Error, Result};

/// The position in our text, or in Sanmill's FEN.
///
/// # Errors
///
/// If the text is neither, or is no position under `rules`.
pub fn read_position(rules: Rules, text: &str) -> Result<Position> {
    fen::read_either(rules, text).map_err(|error| match error.problem {
        Problem::Core(cause) => cause.into(),
        _ => Error::new(Class::Syntax, error.code(), &error),
    })
}

pub(crate) fn game_at(rules: Option<Rules>, position: Option<String>) -> Result<Game> {
    let rules = rules.unwrap_or_default();
    let start = position.map_or(Ok(Position::new(rules)), |text| read_position(rules, &text));
    start.map(Game::from_position)
}
