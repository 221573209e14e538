//! Rust errors as the exceptions of `merels.errors`.

use merels_api::Class;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// An exception on its way out. Every error of the Rust crates turns into one by `?`.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

impl Raised {
    /// An exception of the named class, with a `code`.
    pub fn new(class: &str, code: &str, message: impl ToString) -> Raised {
        Raised::with(class, code, message, None)
    }

    fn with(
        class: &str,
        code: &str,
        message: impl ToString,
        attribute: Option<(&str, u64)>,
    ) -> Raised {
        let build = |py: Python<'_>| {
            let error =
                py.import("merels.errors")?.call_method1(class, (message.to_string(), code))?;
            attribute.map_or(Ok(()), |(name, value)| error.setattr(name, value))?;
            Ok(PyErr::from_value(error))
        };
        Raised(Python::attach(build).unwrap_or_else(|error: PyErr| error))
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> PyErr {
        error
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Raised {
        Raised(error)
    }
}

impl From<merels_api::Error> for Raised {
    fn from(error: merels_api::Error) -> Raised {
        let class = match error.class() {
            Class::Request => return Raised(PyTypeError::new_err(error.to_string())),
            Class::Syntax => "NotationError",
            Class::Rules => "RulesError",
            Class::Setup => "SetupError",
            Class::IllegalMove => "IllegalMoveError",
            Class::Game => "GameError",
            Class::Session | Class::Message => "SessionError",
            Class::Score => "ScoreError",
            Class::Format => "FormatError",
            Class::Record => "RecordError",
            Class::Tables => "TablesError",
            _ => "MerelsError",
        };
        Raised::with(class, error.code(), &error, error.line().map(|line| ("line", line)))
    }
}

macro_rules! through_api_error {
    ($($error:ty),+) => {
        $(impl From<$error> for Raised {
            fn from(error: $error) -> Raised {
                merels_api::Error::from(error).into()
            }
        })+
    };
}

through_api_error!(merels::Error, merels::SyntaxError, merels::RulesError, merels::SetupError);
through_api_error!(merels::FormatError, merels::IllegalMove, merels::JsonError, serde_json::Error);
through_api_error!(merels::GameError, merels_bots::NameError, merels_bots::Failure);

impl From<merels_records::Error> for Raised {
    fn from(error: merels_records::Error) -> Raised {
        match error.problem {
            // It carries the exception that the file object raised.
            merels_records::Problem::Io(cause) => Raised(cause.into()),
            _ => merels_api::Error::from(error).into(),
        }
    }
}

impl From<merels_learn::Error> for Raised {
    fn from(error: merels_learn::Error) -> Raised {
        use merels_learn::Error::{IllegalAction, IllegalMove, InGame, UnknownAction};
        let (cause, game) = match &error {
            merels_learn::Error::Bot(failure) => return failure.clone().into(),
            InGame { error, game, .. } => (&**error, Some(("game", *game as u64))),
            error => (error, None),
        };
        let is_action =
            matches!(cause, IllegalAction { .. } | IllegalMove { .. } | UnknownAction { .. });
        Raised::with(
            if is_action { "IllegalMoveError" } else { "MerelsError" },
            error.code(),
            &error,
            game,
        )
    }
}

impl From<merels_solver::Error> for Raised {
    fn from(error: merels_solver::Error) -> Raised {
        Raised::new("TablesError", error.code(), error)
    }
}

impl From<merels_arena::EntrantError> for Raised {
    fn from(error: merels_arena::EntrantError) -> Raised {
        match error {
            merels_arena::EntrantError::Name(merels_bots::NameError::Failure(it)) => it.into(),
            _ => Raised::new("NotationError", error.code(), error),
        }
    }
}
