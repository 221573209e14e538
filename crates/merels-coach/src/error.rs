//! The coach's errors.

/// Why the coach refuses something. Nothing has then changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position or a move is bad.
    #[error(transparent)]
    Core(#[from] merels::Error),
    /// A cursor is sent to a move or a variation that is not there.
    #[error("{0}")]
    NoSuchMove(String),
    /// A number is outside its limits.
    #[error("{name} must be {range}")]
    OutOfRange {
        /// The argument.
        name: &'static str,
        /// What it may be.
        range: &'static str,
    },
    /// A lesson cannot be played to its end, whichever allowed moves are chosen.
    #[error("the lesson cannot be played: {0}")]
    BadLesson(String),
    /// A puzzle is not won in its turns, is won sooner, or is too large to prove.
    #[error("the puzzle cannot be played: {0}")]
    BadPuzzle(String),
    /// An opponent's action comes too late.
    #[error("the game has changed since this action was decided")]
    StaleAction,
    /// The rules and the options allow too few puzzles.
    #[error("found {found} of {count} puzzles, and no more of this kind under these rules")]
    NoPuzzle {
        /// How many it has made.
        found: usize,
        /// How many were asked for.
        count: usize,
    },
}

impl Error {
    /// The stable name of this error, which every binding carries.
    pub fn code(&self) -> &'static str {
        match self {
            Error::Core(error) => error.code(),
            Error::NoSuchMove(_) => "no_such_move",
            Error::OutOfRange { .. } => "out_of_range",
            Error::BadLesson(_) => "bad_lesson",
            Error::BadPuzzle(_) => "bad_puzzle",
            Error::StaleAction => "stale_action",
            Error::NoPuzzle { .. } => "no_puzzle",
        }
    }
}
