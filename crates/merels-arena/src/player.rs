//! Who can take a seat.

use std::fmt;
use std::str::FromStr;

use merels::text::is_space;
use merels::{Game, Move};
use merels_bots::{Bot, BotName, NameError, Rng, Stop, Thinker};

use crate::uci::{Command, CommandError, Engine, Settings};

/// What ends a whole match early, such as a full disk or an exception in a caller's player.
pub type Abort = Box<dyn std::error::Error + Send + Sync>;

/// The match's stop was raised.
#[derive(Debug, thiserror::Error)]
#[error("the match was interrupted")]
struct Interrupted;

pub(crate) fn heed(stop: &Stop) -> Result<(), Abort> {
    if stop.is_stopped() { Err(Interrupted.into()) } else { Ok(()) }
}

/// Why a player has no move to give.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// It took too long, and loses the game. The text follows its name: "gave no move in 5 s".
    Late(String),
    /// It failed in another way, and loses the game.
    Failed(String),
    /// The match cannot go on.
    Abort(Abort),
}

/// A contestant. Every [`Bot`] is one.
pub trait Player {
    /// Gets ready for `game`, off the clock.
    ///
    /// # Errors
    /// Why it cannot play this game.
    fn prepare(&mut self, _game: &Game) -> Result<(), Fault> {
        Ok(())
    }

    /// The same, for a player that can take long over it. This is the one that a match calls.
    ///
    /// # Errors
    /// Why it cannot play this game.
    fn prepare_unless_stopped(&mut self, game: &Game, _stop: &Stop) -> Result<(), Fault> {
        self.prepare(game)
    }

    /// Its move in a game that is not over. A match never asks for a pass. `stop` is raised if it
    /// has been given up.
    ///
    /// # Errors
    /// Why it has no move to give.
    fn play(&mut self, game: &Game, rng: &mut Rng, stop: &Stop) -> Result<Move, Fault>;
}

fn or_fault(mv: Option<Move>, bot: &impl Bot) -> Result<Move, Fault> {
    let forfeit = || Fault::Failed("gave no move".into());
    mv.ok_or_else(|| bot.failure().map_or_else(forfeit, |failure| Fault::Abort(failure.into())))
}

impl<B: Bot> Player for B {
    fn play(&mut self, game: &Game, rng: &mut Rng, _: &Stop) -> Result<Move, Fault> {
        or_fault(self.choose(game, rng), self)
    }
}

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
