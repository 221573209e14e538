//! What a match is played under.

use merels::text::Excerpt;
use merels::{BySide, Rules, ScoreError};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::require;

const DAY_MS: u64 = 86_400_000;
/// No setting is longer than a year.
const LONGEST_MS: u64 = 365 * DAY_MS;
const LONGEST_PLAYER: usize = 256;

/// A time control: a time for the whole game, or else some days for each move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Clock {
    /// Each side's time for the game.
    pub initial_ms: u64,
    /// What a side gains with each move.
    pub increment_ms: u64,
    /// How long its clock waits at the start of each turn.
    pub delay_ms: u64,
    /// The days for each move, in place of all those.
    pub days_per_move: u64,
}

impl Clock {
    /// A time for the game, and an increment, which is 0 for sudden death.
    pub const fn new(initial_ms: u64, increment_ms: u64) -> Clock {
        Clock { initial_ms, increment_ms, delay_ms: 0, days_per_move: 0 }
    }

    /// A time for the game, which begins to run only some way into each turn.
    pub const fn with_delay(initial_ms: u64, delay_ms: u64) -> Clock {
        Clock { delay_ms, ..Clock::new(initial_ms, 0) }
    }

    /// Some days for each move.
    pub const fn days(days_per_move: u64) -> Clock {
        Clock { days_per_move, ..Clock::new(0, 0) }
    }

    /// The time that a side begins with, and with days has again after each move.
    pub(crate) fn full_ms(self) -> u64 {
        self.initial_ms.max(self.days_per_move.saturating_mul(DAY_MS))
    }

    fn check(self) -> Result<(), Error> {
        let is_one_kind = match self.days_per_move {
            0 => self.initial_ms > 0,
            days => self == Clock::days(days),
        };
        require(
            is_one_kind,
            Error::OutOfRange("a clock needs initial_ms, or else days_per_move alone"),
        )?;
        let longest = self.full_ms().max(self.increment_ms).max(self.delay_ms);
        require(
            longest <= LONGEST_MS,
            Error::OutOfRange("a clock's times must be at most 365 days"),
        )
    }
}

/// What a match is played under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Terms {
    /// The rules.
    pub rules: Rules,
    /// The time control, if there is one.
    pub clock: Option<Clock>,
    /// Whether it pays points and moves ratings.
    pub rated: bool,
    /// The host's names for the players, which everyone who watches is sent.
    pub players: Option<BySide<String>>,
    /// The time for each side's first move, or 0 for no limit.
    pub first_move_ms: u64,
    /// How long a side may be away, or 0 for no limit.
    pub grace_ms: u64,
    /// How many draws each side may offer.
    pub draw_offers: u8,
    /// How many takebacks each side may ask for.
    pub takebacks: u8,
}

impl Terms {
    /// The usual terms of a rated match, which has no takebacks. With days for a move, first moves
    /// have those days too, and players may be away.
    pub fn rated(rules: Rules, clock: Option<Clock>) -> Terms {
        let days = clock.filter(|clock| clock.days_per_move > 0);
        let (first_move_ms, grace_ms) = days.map_or((30_000, 60_000), |days| (days.full_ms(), 0));
        let (rated, players, draw_offers, takebacks) = (true, None, 3, 0);
        Terms { rules, clock, rated, players, first_move_ms, grace_ms, draw_offers, takebacks }
    }

    /// Those of a match that pays nothing, and has three takebacks for each side.
    pub fn casual(rules: Rules, clock: Option<Clock>) -> Terms {
        Terms { rated: false, takebacks: 3, ..Terms::rated(rules, clock) }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.clock.map_or(Ok(()), Clock::check)?;
        let waits = Error::OutOfRange("first_move_ms and grace_ms must be at most 365 days");
        require(self.first_move_ms.max(self.grace_ms) <= LONGEST_MS, waits)?;
        let counts = Error::OutOfRange("draw_offers and takebacks must be at most 100");
        require(self.draw_offers.max(self.takebacks) <= 100, counts)?;
        if let Some(BySide { white, .. }) =
            self.players.as_ref().filter(|it| self.rated && it.white == it.black)
        {
            return Err(Error::Core(ScoreError::SamePlayer(Excerpt::of(white)).into()));
        }
        let longest = self.players.as_ref().map_or(0, |it| it.white.len().max(it.black.len()));
        require(
            longest <= LONGEST_PLAYER,
            Error::OutOfRange("a player's name must be at most 256 bytes"),
        )
    }
}
