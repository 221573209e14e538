//! Where a player stands.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::{Match, ScoreError};

pub(super) const RATINGS: RangeInclusive<f64> = -10_000.0..=10_000.0;
pub(super) const DEVIATIONS: RangeInclusive<f64> = 1.0..=350.0;
pub(super) const VOLATILITIES: RangeInclusive<f64> = 0.001..=1.0;

/// A player's standing in one title, as plain data for a host's database. Start from `default()`.
///
/// The first four fields are the player's one rating: store them once, and use them for every
/// title. The others belong to the title.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Standing {
    /// The rating: 1500 at first, and from -10,000 to 10,000.
    pub rating: f64,
    /// How unsure Glicko-2 is of it: 350 at first, and from 1 to 350.
    pub deviation: f64,
    /// How erratic Glicko-2 finds the player: 0.06 at first, and from 0.001 to 1.
    pub volatility: f64,
    /// The latest [`time`](crate::Match::time) of a rated match, if one had any.
    pub last_played: Option<u64>,
    /// Points in this title.
    pub points: u64,
    /// Wins in this title.
    pub wins: u32,
    /// Draws in this title.
    pub draws: u32,
    /// Losses in this title.
    pub losses: u32,
    /// The [ids](crate::Badge::id) of the badges won in this title.
    pub badges: Vec<String>,
}

impl Standing {
    /// When the player last played, unless what was stored cannot be in seconds, or is the 0 that
    /// stands for nothing on a clock that counts from 1970.
    pub(super) fn last_time(&self, now: Option<u64>) -> Option<u64> {
        const YEAR_2001: u64 = 1_000_000_000;
        self.last_played
            .filter(|&time| time <= Match::MAX_TIME && (time > 0 || now < Some(YEAR_2001)))
    }

    /// Checks the rating, the deviation and the volatility.
    ///
    /// # Errors
    /// If one is out of its range, or not a number.
    pub fn check(&self) -> Result<(), ScoreError> {
        let fields = [
            ("rating", self.rating, RATINGS, "-10000 to 10000"),
            ("deviation", self.deviation, DEVIATIONS, "1 to 350"),
            ("volatility", self.volatility, VOLATILITIES, "0.001 to 1"),
        ];
        match fields.into_iter().find(|(_, value, range, _)| !range.contains(value)) {
            Some((field, _, _, range)) => Err(ScoreError::OutOfRange { field, range }),
            None => Ok(()),
        }
    }
}

impl Default for Standing {
    fn default() -> Standing {
        Standing {
            rating: 1500.0,
            deviation: 350.0,
            volatility: 0.06,
            last_played: None,
            points: 0,
            wins: 0,
            draws: 0,
            losses: 0,
            badges: Vec::new(),
        }
    }
}
