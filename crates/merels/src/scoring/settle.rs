//! Settling one match.

use alloc::string::String;
use alloc::vec::Vec;

use crate::named::named_enum;
use crate::{BySide, Game, GameResult, RatingSystem, Reason, ScoreError, Side, Standing, Title};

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

/// Something to announce to a player after a match.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Award {
    /// `side` has earned `points`, which are more than none.
    Points { side: Side, points: u32 },
    /// `side` has earned the badge of this `name`.
    Badge { side: Side, name: String },
    /// The rating of `side` was `before`, and is `after`.
    Rating { side: Side, before: f64, after: f64 },
}

/// What a match has changed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Settlement {
    /// The standings to store.
    pub standings: BySide<Standing>,
    /// What to announce, White's first.
    pub awards: Vec<Award>,
}

/// Works out what a finished match does to two players' standings. It is pure: a host that keeps
/// standings in its own database stores the result, and sees to it that a match is settled once.
///
/// ```
/// use merels::{BySide, GameResult, Match, Mode, RatingSystem, Title, settle};
///
/// let played = Match::new(GameResult::WhiteWins, Mode::Online);
/// let settled = settle(&Title::mill(), RatingSystem::None, &BySide::default(), &played)?;
/// assert_eq!((settled.standings.white.points, settled.standings.black.points), (18, 3));
/// # Ok::<(), merels::Error>(())
/// ```
///
/// # Errors
/// If the match is unfinished or an abandoned draw, or a number is out of range.
pub fn settle(
    title: &Title,
    system: RatingSystem,
    before: &BySide<Standing>,
    played: &Match,
) -> Result<Settlement, ScoreError> {
    let is_rating = system != RatingSystem::None;
    played.check()?;
    system.check()?;
    if is_rating {
        before.white.check().and(before.black.check())?;
    }
    let (mut standings, mut awards) = (before.clone(), Vec::new());
    if played.mode.is_rated() {
        system.rate(&mut standings, played);
        for side in Side::BOTH {
            let standing = &mut standings[side];
            pay(title, played, side, standing, &mut awards);
            if is_rating {
                standing.last_played = standing.last_time(played.time).max(played.time);
                awards.push(Award::Rating {
                    side,
                    before: before[side].rating,
                    after: standing.rating,
                });
            }
        }
    }
    Ok(Settlement { standings, awards })
}

fn pay(
    title: &Title,
    played: &Match,
    side: Side,
    standing: &mut Standing,
    awards: &mut Vec<Award>,
) {
    let has_won = played.result.winner() == Some(side);
    let (count, points) = match played.result.winner() {
        None => (&mut standing.draws, title.draw),
        Some(_) if has_won => (&mut standing.wins, title.win),
        Some(_) => (&mut standing.losses, if played.abandoned { 0 } else { title.loss }),
    };
    *count = count.saturating_add(1);
    standing.points = standing.points.saturating_add(points.into());
    if points > 0 {
        awards.push(Award::Points { side, points });
    }
    if let Some(badge) = &title.badge
        && has_won
        && badge.is_earned_by(standing)
    {
        standing.badges.push(badge.id.clone());
        awards.push(Award::Badge { side, name: badge.name.clone() });
    }
}
