//! Moving ratings. The arithmetic is that of the `skillratings` crate.

use crate::{BySide, Match, ScoreError, Standing};

/// How a match moves ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum RatingSystem {
    /// It does not: the host has ratings of its own, or none.
    None,
    /// Glicko-2, with τ = 0.5. Each match is a rating period of its own, so a rating moves at
    /// once. Before it, a player's deviation grows once for each whole `idle_period` since they
    /// last played, if both matches have a [`time`](Match::time).
    #[cfg(feature = "ratings")]
    Glicko2 {
        /// In seconds. With 0, inactivity does not count.
        idle_period: u32,
    },
    /// Elo, which takes no notice of inactivity.
    #[cfg(feature = "ratings")]
    Elo {
        /// The most that one match can move a rating, from 1 to 400.
        k: u16,
    },
}

#[cfg(feature = "ratings")]
impl RatingSystem {
    /// A week, in seconds.
    pub const USUAL_IDLE_PERIOD: u32 = 7 * 24 * 60 * 60;

    /// The K of [`RatingSystem::ELO`].
    pub const USUAL_K: u16 = 32;

    /// Glicko-2 with the usual idle period: the default.
    pub const GLICKO2: RatingSystem =
        RatingSystem::Glicko2 { idle_period: Self::USUAL_IDLE_PERIOD };

    /// Elo with K = 32.
    pub const ELO: RatingSystem = RatingSystem::Elo { k: Self::USUAL_K };
}

#[cfg(feature = "ratings")]
impl Default for RatingSystem {
    fn default() -> RatingSystem {
        RatingSystem::GLICKO2
    }
}

impl RatingSystem {
    pub(super) fn check(self) -> Result<(), ScoreError> {
        match self {
            #[cfg(feature = "ratings")]
            RatingSystem::Elo { k: 0 | 401.. } => {
                Err(ScoreError::OutOfRange { field: "k", range: "1 to 400" })
            }
            _ => Ok(()),
        }
    }

    /// Moves both ratings, which have been checked, by the result of `played`.
    #[cfg_attr(not(feature = "ratings"), expect(unused_variables))]
    pub(super) fn rate(self, standings: &mut BySide<Standing>, played: &Match) {
        match self {
            RatingSystem::None => {}
            #[cfg(feature = "ratings")]
            RatingSystem::Glicko2 { idle_period } => {
                systems::glicko2(standings, played, idle_period)
            }
            #[cfg(feature = "ratings")]
            RatingSystem::Elo { k } => systems::elo(standings, played, k),
        }
    }
}

#[cfg(feature = "ratings")]
mod systems {
    use core::ops::RangeInclusive;

    use skillratings::Outcomes;
    use skillratings::elo::{self, EloConfig, EloRating};
    use skillratings::glicko2::{self, Glicko2Config, Glicko2Rating};

    use crate::scoring::standing::{DEVIATIONS, RATINGS, VOLATILITIES};
    use crate::{BySide, Match, Side, Standing};

    /// A wider gap counts as this one. Far beyond it, Glicko-2 divides by zero.
    const WIDEST_GAP: f64 = 2000.0;

    /// Bounds the work for one match. A usual deviation is back at its maximum long before.
    const MOST_IDLE_PERIODS: u64 = 2000;

    fn outcome_for(side: Side, played: &Match) -> Outcomes {
        match played.result.winner() {
            None => Outcomes::DRAW,
            Some(winner) if winner == side => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
        }
    }

    fn clamp(value: f64, range: RangeInclusive<f64>) -> f64 {
        value.clamp(*range.start(), *range.end())
    }

    pub fn glicko2(standings: &mut BySide<Standing>, played: &Match, idle_period: u32) {
        let before = BySide::from_fn(|side| {
            let Standing { rating, deviation, volatility, .. } = standings[side];
            let last_played = standings[side].last_time(played.time);
            let idle =
                played.time.zip(last_played).map_or(0, |(now, then)| now.saturating_sub(then));
            let periods = idle.checked_div(idle_period.into()).unwrap_or(0).min(MOST_IDLE_PERIODS);
            let rating = Glicko2Rating { rating, deviation, volatility };
            (0..periods).fold(rating, |rating, _| glicko2::decay_deviation(&rating))
        });
        for side in Side::BOTH {
            let (own, mut other) = (before[side], before[!side]);
            other.rating = other.rating.clamp(own.rating - WIDEST_GAP, own.rating + WIDEST_GAP);
            let config = Glicko2Config::new();
            let (after, _) = glicko2::glicko2(&own, &other, &outcome_for(side, played), &config);
            standings[side].rating = clamp(after.rating, RATINGS);
            standings[side].deviation = clamp(after.deviation, DEVIATIONS);
            standings[side].volatility = clamp(after.volatility, VOLATILITIES);
        }
    }

    pub fn elo(standings: &mut BySide<Standing>, played: &Match, k: u16) {
        let [white, black] = Side::BOTH.map(|side| EloRating { rating: standings[side].rating });
        let config = EloConfig { k: k.into() };
        let (white, black) = elo::elo(&white, &black, &outcome_for(Side::White, played), &config);
        standings.white.rating = clamp(white.rating, RATINGS);
        standings.black.rating = clamp(black.rating, RATINGS);
    }
}
