//! A match, as scoring sees it.

use crate::syntax::named_enum;
use crate::{Game, GameResult, Reason, ScoreError};

named_enum! {
    /// Who a match was played against, which decides whether it counts.
    #[non_exhaustive]
    pub enum Mode as "mode" {
        /// Two people, each on their own device. Only these matches count.
        Online = "online",
        /// A person against the computer.
        Computer = "computer",
        /// Two people on one device.
        Local = "local",
    }
}

impl Mode {
    /// Whether such a match pays points and moves ratings.
    pub const fn is_rated(self) -> bool {
        matches!(self, Mode::Online)
    }
}

/// How a match of any title ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Match {
    /// Its result.
    pub result: GameResult,
    /// Who it was played against.
    pub mode: Mode,
    /// Whether the loser left, and so gets no points.
    #[cfg_attr(feature = "serde", serde(default))]
    pub abandoned: bool,
    /// When it ended, in seconds from any fixed moment, up to [`Match::MAX_TIME`]. Only inactivity
    /// needs it.
    pub time: Option<u64>,
}

impl Match {
    /// The latest time. As seconds since 1970 it is in the year 5138, and as milliseconds in 1973,
    /// so a clock that is read in the wrong unit is refused.
    pub const MAX_TIME: u64 = 100_000_000_000;

    /// A match that nobody left, at no particular time.
    pub const fn new(result: GameResult, mode: Mode) -> Match {
        Match { result, mode, abandoned: false, time: None }
    }

    /// The match that `game` was.
    pub fn of(game: &Game, mode: Mode) -> Match {
        let abandoned = game.outcome().is_some_and(|end| end.reason == Reason::Abandonment);
        Match { abandoned, ..Match::new(game.result(), mode) }
    }

    /// The same match, ended at `time`.
    #[must_use]
    pub const fn at(self, time: u64) -> Match {
        Match { time: Some(time), ..self }
    }

    pub(super) fn check(&self) -> Result<(), ScoreError> {
        match self.result {
            GameResult::Unfinished => Err(ScoreError::Unfinished),
            GameResult::Draw if self.abandoned => Err(ScoreError::AbandonedDraw),
            _ if self.time > Some(Match::MAX_TIME) => Err(ScoreError::OutOfRange {
                field: "time",
                range: "0 to 100000000000, in seconds and not milliseconds",
            }),
            _ => Ok(()),
        }
    }
}
