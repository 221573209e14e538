//! One error for every crate below, so that a binding converts only one.

use std::fmt::Display;

use merels_bots::NameError;
use merels_records::Problem;

/// What a call gives.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[error("{}", .0.message)]
pub struct Error(Box<Failure>);

/// Why something cannot be done.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Failure {
    #[serde(skip)]
    class: Class,
    /// The stable name of the cause, such as "occupied".
    code: &'static str,
    /// The cause in English.
    message: String,
    /// For a record, the line of the text, from 1.
    line: Option<u64>,
}

/// A family of errors, from which a binding picks its exception or its status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// The request is no JSON object, names no call, or has the wrong arguments.
    Request,
    /// Text cannot be read.
    Syntax,
    /// Options do not make a rule set.
    Rules,
    /// An arrangement is no position.
    Setup,
    /// A move is illegal.
    IllegalMove,
    /// An ending or an offer is refused.
    Game,
    /// A move is stale or out of turn, or a game cannot be adopted.
    Session,
    /// A match cannot be settled.
    Score,
    /// Stored data cannot be opened or written.
    Format,
    /// A record is bad.
    Record,
    /// A file cannot be read.
    Io,
    /// Tables are missing or damaged.
    Tables,
    /// The system has refused memory.
    Memory,
    /// A number is outside its limits, or names what is not there.
    Range,
    /// A referee refuses a message.
    Message,
}

impl Error {
    #[cold]
    pub(crate) fn new(class: Class, code: &'static str, message: &dyn Display) -> Error {
        Error(Box::new(Failure { class, code, message: message.to_string(), line: None }))
    }

    /// The family of the cause.
    pub fn class(&self) -> Class {
        self.0.class
    }

    /// The stable name of the cause, which every binding carries.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// For a record, the line of the text, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn request(message: std::fmt::Arguments<'_>) -> Error {
        Error::new(Class::Request, "bad_request", &message)
    }
}

impl From<merels::Error> for Error {
    fn from(error: merels::Error) -> Error {
        let class = match error {
            merels::Error::Syntax(_) => Class::Syntax,
            merels::Error::Rules(_) => Class::Rules,
            merels::Error::Setup(_) => Class::Setup,
            merels::Error::IllegalMove(_) => Class::IllegalMove,
            merels::Error::Session(_) => Class::Session,
            merels::Error::Score(_) => Class::Score,
            merels::Error::Format(_) => Class::Format,
            _ => Class::Game,
        };
        Error::new(class, error.code(), &error)
    }
}

macro_rules! through_core_error {
    ($($error:ident),+) => {
        $(impl From<merels::$error> for Error {
            #[cold]
            fn from(error: merels::$error) -> Error {
                merels::Error::from(error).into()
            }
        })+
    };
}

through_core_error!(SyntaxError, RulesError, SetupError, IllegalMove);
through_core_error!(GameError, SessionError, ScoreError, FormatError);

impl From<merels::JsonError> for Error {
    fn from(error: merels::JsonError) -> Error {
        Error::new(Class::Format, error.code(), &error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Error {
        Error::new(Class::Format, "corrupt", &error)
    }
}

impl From<merels_records::Error> for Error {
    fn from(error: merels_records::Error) -> Error {
        let class = if matches!(error.problem, Problem::Io(_)) { Class::Io } else { Class::Record };
        let mut converted = Error::new(class, error.code(), &error);
        converted.0.line = error.line;
        converted
    }
}

impl From<merels_coach::Error> for Error {
    fn from(error: merels_coach::Error) -> Error {
        use merels_coach::Error::{BadLesson, BadPuzzle, Core, StaleAction};
        match error {
            Core(cause) => cause.into(),
            BadLesson(_) | BadPuzzle(_) => Error::new(Class::Format, error.code(), &error),
            StaleAction => Error::new(Class::Session, error.code(), &error),
            _ => Error::new(Class::Range, error.code(), &error),
        }
    }
}

impl From<merels_online::Error> for Error {
    fn from(error: merels_online::Error) -> Error {
        match error {
            merels_online::Error::Core(cause) => cause.into(),
            merels_online::Error::OutOfRange(_) => Error::new(Class::Range, error.code(), &error),
            _ => Error::new(Class::Message, error.code(), &error),
        }
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Error {
        match error {
            NameError::Failure(failure) => failure.into(),
            _ => Error::new(Class::Syntax, error.code(), &error),
        }
    }
}

impl From<merels_bots::Failure> for Error {
    fn from(failure: merels_bots::Failure) -> Error {
        let class = if failure.code == "out_of_memory" { Class::Memory } else { Class::Tables };
        Error::new(class, failure.code, &failure)
    }
}
