//! Making an object of any kind.

use merels::{Game, Ladder, Position, RatingSystem, Rules, Session, Stored};
use merels_bots::BotName;
use merels_records::{Problem, fen};

use crate::call::{Json, Object, calls};
use crate::error::{Class, Error, Result};
use crate::objects::library::Library;

/// The object that `request` describes. `lent` is as for [`Object::call`].
///
/// # Errors
///
/// `bad_request` if the kind is unknown or its arguments do not fit, and otherwise whatever is
/// wrong with the rules, the position, the name or the stored form.
pub fn open(request: &str, lent: Option<&Game>) -> Result<Box<dyn Object>> {
    let mut made = Made(Box::new(Library));
    made.call(request, lent)?;
    Ok(made.0)
}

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

pub(super) fn game_at(rules: Option<Rules>, position: Option<String>) -> Result<Game> {
    let rules = rules.unwrap_or_default();
    let start = position.map_or(Ok(Position::new(rules)), |text| read_position(rules, &text));
    start.map(Game::from_position)
}

/// Where a request puts what it makes.
pub struct Made(Box<dyn Object>);

impl Made {
    fn set(&mut self, object: impl Object) {
        self.0 = Box::new(object);
    }
}

calls! {
    for made: Made;

    /// What takes the calls that need no object.
    NewLibrary = "library" {} -> () => made.set(Library);
    /// A game under `rules`, by default the standard ones, from the empty board or a `position`.
    NewGame = "game" { rules: Option<Rules>, position: Option<String> } -> ()
        => made.set(game_at(rules, position)?);
    /// The game that was `saved`.
    SavedGame = "saved_game" { saved: Game } -> () => made.set(saved);
    /// A session under `rules`, by default the standard ones, from the empty board or a `position`.
    NewSession = "session" { rules: Option<Rules>, position: Option<String> } -> ()
        => made.set(Session::from_game(game_at(rules, position)?));
    /// A session that goes on with a `game`.
    SessionOf = "session_of" { game: Game } -> () => made.set(Session::from_game(game));
    /// The session that was `saved`.
    SavedSession = "saved_session" { saved: Json } -> () => made.set(Session::from_json(&saved.0)?);
    /// An empty ladder that knows the Mill. By default its `ratings` are Glicko-2.
    NewLadder = "ladder" { ratings: Option<RatingSystem> } -> ()
        => made.set(Ladder::new(ratings.unwrap_or_default())?);
    /// The ladder that was `saved`.
    SavedLadder = "saved_ladder" { saved: Json } -> () => made.set(Ladder::from_json(&saved.0)?);
    /// An analyst with the limits of the search or level of this `name`, by default "search".
    NewAnalyst = "analyst" { name: Option<String> } -> ()
        => made.set(name.as_deref().unwrap_or("search").parse::<BotName>()?.analyst()?);
}
