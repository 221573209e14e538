//! Rust errors as the exceptions of `merels.errors`.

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

impl From<merels::Error> for Raised {
    fn from(error: merels::Error) -> Raised {
        let class = match error {
            merels::Error::Syntax(_) => "NotationError",
            merels::Error::Rules(_) => "RulesError",
            merels::Error::Setup(_) => "SetupError",
            merels::Error::IllegalMove(_) => "IllegalMoveError",
            merels::Error::Game(_) => "GameError",
            merels::Error::Session(_) => "SessionError",
            merels::Error::Score(_) => "ScoreError",
            merels::Error::Format(_) => "FormatError",
            _ => "MerelsError",
        };
        Raised::new(class, error.code(), error)
    }
}

macro_rules! through_core_error {
    ($($error:ident),+) => {
        $(impl From<merels::$error> for Raised {
            fn from(error: merels::$error) -> Raised {
                merels::Error::from(error).into()
            }
        })+
    };
}

through_core_error!(
    SyntaxError,
    RulesError,
    SetupError,
    FormatError,
    IllegalMove,
    GameError,
    ScoreError
);

impl From<merels_records::Error> for Raised {
    fn from(error: merels_records::Error) -> Raised {
        match error.problem {
            // It carries the exception that the file object raised.
            merels_records::Problem::Io(cause) => Raised(cause.into()),
            _ => Raised::with(
                "RecordError",
                error.code(),
                &error,
                error.line.map(|line| ("line", line)),
            ),
        }
    }
}

impl From<merels_learn::Error> for Raised {
    fn from(error: merels_learn::Error) -> Raised {
        use merels_learn::Error::{IllegalAction, InGame, UnknownAction};
        let (cause, game) = match &error {
            merels_learn::Error::Bot(failure) => return failure.clone().into(),
            InGame { error, game, .. } => (&**error, Some(("game", *game as u64))),
            error => (error, None),
        };
        let is_action = matches!(cause, IllegalAction { .. } | UnknownAction { .. });
        Raised::with(
            if is_action { "IllegalMoveError" } else { "MerelsError" },
            error.code(),
            &error,
            game,
        )
    }
}

impl From<merels_bots::NameError> for Raised {
    fn from(error: merels_bots::NameError) -> Raised {
        match error {
            merels_bots::NameError::Failure(failure) => failure.into(),
            _ => Raised::new("NotationError", error.code(), error),
        }
    }
}

impl From<merels_bots::Failure> for Raised {
    fn from(failure: merels_bots::Failure) -> Raised {
        let class = if failure.code == "out_of_memory" { "MerelsError" } else { "TablesError" };
        Raised::new(class, failure.code, failure)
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

impl From<merels::JsonError> for Raised {
    fn from(error: merels::JsonError) -> Raised {
        Raised::new("FormatError", error.code(), error)
    }
}

impl From<serde_json::Error> for Raised {
    fn from(error: serde_json::Error) -> Raised {
        Raised::new("FormatError", "corrupt", error)
    }
}
