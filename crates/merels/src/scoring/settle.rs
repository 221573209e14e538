//! Settling one match.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{BySide, Match, RatingSystem, ScoreError, Side, Standing, Title};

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
