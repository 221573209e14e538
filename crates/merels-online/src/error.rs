//! Why a message or a call is refused.

use merels::{GameError, IllegalMove, SessionError};

/// Why a referee or a client refuses something. Nothing has then changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game itself refuses it, or the message is of a later version.
    #[error(transparent)]
    Core(#[from] merels::Error),
    /// It is no message.
    #[error("the message cannot be read: {0}")]
    BadMessage(String),
    /// The match has changed under it.
    #[error("this was sent at revision {given}, and the match changed at revision {changed}")]
    Stale {
        /// What it names.
        given: u64,
        /// The change that its sender had not seen.
        changed: u64,
    },
    /// It names a revision that has not been reached.
    #[error("this names revision {given}, but the match is at revision {latest}")]
    UnknownRevision {
        /// What it names.
        given: u64,
        /// The referee's.
        latest: u64,
    },
    /// It comes from a spectator.
    #[error("a spectator can only ask for the state")]
    NotSeated,
    /// It needs a match that is under way.
    #[error("each side must first have moved")]
    NotStarted,
    /// A client has yet to hear from the referee.
    #[error("the client is still waiting for the server's first state")]
    NoState,
    /// It is too late to abort.
    #[error("each side has moved, so the match can be resigned but not aborted")]
    AlreadyStarted,
    /// It is too soon for a rematch.
    #[error("the match is not over")]
    NotOver,
    /// The side has made its offers, or its requests for a takeback.
    #[error("no more of these are allowed in this match")]
    LimitReached,
    /// The side has not moved since its last such offer or request.
    #[error("make a move before you ask again")]
    TooSoon,
    /// There is no request to answer.
    #[error("no takeback has been asked for")]
    NoTakebackRequest,
    /// The side has no move on the board.
    #[error("there is no move to take back")]
    NothingToTakeBack,
    /// A setting or a time is outside its limits.
    #[error("{0}")]
    OutOfRange(&'static str),
}

impl Error {
    /// The stable name of this error, which every binding carries.
    pub fn code(&self) -> &'static str {
        match self {
            Error::Core(error) => error.code(),
            Error::BadMessage(_) => "bad_message",
            Error::Stale { .. } => "stale",
            Error::UnknownRevision { .. } => "unknown_revision",
            Error::NotSeated => "not_seated",
            Error::NotStarted | Error::NoState => "not_started",
            Error::AlreadyStarted => "already_started",
            Error::NotOver => "not_over",
            Error::LimitReached => "limit_reached",
            Error::TooSoon => "too_soon",
            Error::NoTakebackRequest => "no_takeback_request",
            Error::NothingToTakeBack => "nothing_to_take_back",
            Error::OutOfRange(_) => "out_of_range",
        }
    }
}

macro_rules! through_core_error {
    ($($error:ty),+) => {
        $(impl From<$error> for Error {
            fn from(error: $error) -> Error {
                Error::Core(error.into())
            }
        })+
    };
}

through_core_error!(GameError, IllegalMove, SessionError, merels::FormatError);

pub(crate) fn require(holds: bool, error: impl Into<Error>) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(error.into()) }
}
