//! What can go wrong.

use merels::{IllegalMove, Move, Rules, Step};

/// An error of this crate. The call that gave it has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Error {
    /// No step has this id.
    #[error("action {action} is not one of the ids from 0 to {}", count - 1)]
    UnknownAction { action: i64, count: usize },
    /// The step is illegal.
    #[error("action {action} ({step}) is illegal: {reason}")]
    IllegalAction { action: i64, step: Step, reason: IllegalMove },
    /// The whole move is illegal.
    #[error("move {mv} is illegal: {reason}")]
    IllegalMove { mv: Move, reason: IllegalMove },
    /// Something is wrong in one game of a batch.
    #[error("game {game}: {}{error}", if *by_opponent { "the opponent's " } else { "" })]
    InGame { game: usize, by_opponent: bool, error: Box<Error> },
    /// A list or buffer has the wrong length.
    #[error("{what} has {found} elements, but needs {expected}")]
    WrongLength { what: &'static str, expected: usize, found: usize },
    /// A state is under other rules than those in use.
    #[error("the state is under the rules {found}, not {expected}")]
    OtherRules { expected: Rules, found: Rules },
    /// A game cannot start from a state that is over.
    #[error("the state is over already, or deadlocked")]
    StateIsOver,
    /// A setting is out of its range.
    #[error("{what} must be from {min} to {max}")]
    OutOfRange { what: &'static str, min: f64, max: f64 },
    /// A network's prior is negative, infinite or not a number.
    #[error(
        "the prior of action {action} in row {row} is {found}: priors must be finite and not \
         negative, so give the softmax of logits"
    )]
    BadPrior { row: usize, action: usize, found: f32 },
    /// A network's value is out of range, or not a number.
    #[error("the value in row {row} is {found}: values run from -1 to 1")]
    BadValue { row: usize, found: f32 },
    /// The system would not start the threads.
    #[error("the threads could not be started: {0}")]
    Threads(String),
    /// The opponent cannot play.
    #[error(transparent)]
    Bot(merels_bots::Failure),
    /// The system would not give the memory.
    #[error("there is not enough memory: ask for fewer games, states or simulations at once")]
    OutOfMemory,
}

impl Error {
    /// The stable name of this error. For an illegal action, it is the core's.
    pub fn code(&self) -> &'static str {
        match self {
            Error::UnknownAction { .. } => "unknown_action",
            Error::IllegalAction { reason, .. } | Error::IllegalMove { reason, .. } => {
                reason.code()
            }
            Error::InGame { error, .. } => error.code(),
            Error::WrongLength { .. } => "wrong_length",
            Error::OtherRules { .. } => "other_rules",
            Error::StateIsOver => "game_over",
            Error::OutOfRange { .. } => "out_of_range",
            Error::BadPrior { .. } | Error::BadValue { .. } => "bad_prediction",
            Error::Threads(_) => "threads",
            Error::Bot(failure) => failure.code,
            Error::OutOfMemory => "out_of_memory",
        }
    }

    pub(crate) fn in_game(self, game: usize, by_opponent: bool) -> Error {
        Error::InGame { game, by_opponent, error: Box::new(self) }
    }

    #[inline]
    pub(crate) fn check_length(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Error> {
        if expected == found { Ok(()) } else { Err(Error::WrongLength { what, expected, found }) }
    }

    pub(crate) fn check_range(
        what: &'static str,
        value: usize,
        min: usize,
        max: usize,
    ) -> Result<(), Error> {
        Error::check_number(what, value as f64, min as f64, max as f64)
    }

    pub(crate) fn check_number(
        what: &'static str,
        value: impl Into<f64>,
        min: f64,
        max: f64,
    ) -> Result<(), Error> {
        if (min..=max).contains(&value.into()) {
            Ok(())
        } else {
            Err(Error::OutOfRange { what, min, max })
        }
    }

    pub(crate) fn check_rules(expected: Rules, found: Rules) -> Result<(), Error> {
        if expected == found { Ok(()) } else { Err(Error::OtherRules { expected, found }) }
    }
}
