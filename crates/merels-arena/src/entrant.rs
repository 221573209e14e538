//! Players by name.

use std::fmt;
use std::str::FromStr;

use merels::text::is_space;
use merels::{Game, Move};
use merels_bots::{BotName, NameError, Rng, Stop, Thinker};

use crate::player::{Fault, Player, or_fault};
use crate::uci::{Command, CommandError, Engine, Settings};

/// A built-in bot that heeds the stop, as a plain [`Bot`] cannot.
struct Stoppable(Thinker);

impl Player for Stoppable {
    fn play(&mut self, game: &Game, rng: &mut Rng, stop: &Stop) -> Result<Move, Fault> {
        self.0.start(game, rng);
        or_fault(self.0.finish(stop), &self.0)
    }
}

/// A player by name: a built-in bot's, or `uci:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entrant {
    /// A built-in bot.
    Bot(BotName),
    /// An outside engine.
    Engine(Command),
}

impl Entrant {
    /// A new player of this kind. An engine is started when it is first needed.
    pub fn seat(&self, settings: &Settings) -> Box<dyn Player> {
        match self {
            Entrant::Bot(name) => Box::new(Stoppable(name.build())),
            Entrant::Engine(command) => Box::new(Engine::new(command.clone(), settings.clone())),
        }
    }
}

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntrantError {
    /// It is no built-in bot.
    #[error("{0}{hint}", hint = if matches!(.0, NameError::Unknown(_)) { ", or uci:COMMAND" } else { "" })]
    Name(NameError),
    /// It is no command.
    #[error(transparent)]
    Command(CommandError),
}

impl EntrantError {
    /// The stable name of this error, which every binding carries.
    pub const fn code(&self) -> &'static str {
        match self {
            EntrantError::Name(error) => error.code(),
            EntrantError::Command(_) => "bad_command",
        }
    }
}

impl FromStr for Entrant {
    type Err = EntrantError;

    fn from_str(text: &str) -> Result<Entrant, EntrantError> {
        let is_engine = |kind: &str| kind.trim_matches(is_space).eq_ignore_ascii_case("uci");
        match text.split_once(':').filter(|(kind, _)| is_engine(kind)) {
            Some((_, command)) => {
                command.parse().map(Entrant::Engine).map_err(EntrantError::Command)
            }
            None => text.parse().map(Entrant::Bot).map_err(EntrantError::Name),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entrant::Bot(name) => name.fmt(f),
            Entrant::Engine(command) => write!(f, "uci:{command}"),
        }
    }
}
