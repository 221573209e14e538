//! A ready-made holder of standings.

use alloc::borrow::ToOwned;
use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use std::collections::HashMap;

use crate::syntax::Excerpt;
use crate::syntax::named_enum;
use crate::{Award, BySide, Match, RatingSystem, ScoreError, Side, Standing, Title, settle};

named_enum! {
    /// What a leaderboard is sorted by.
    #[non_exhaustive]
    pub enum Ranking as "ranking" {
        /// The one rating, among all players.
        Rating = "rating",
        /// A title's points, among those who have played it.
        Points = "points",
    }
}

/// All players' standings in all titles, and the matches that have been paid.
///
/// ```
/// use merels::{GameResult, Ladder, Match, Mode, Title};
///
/// let mut ladder = Ladder::default();
/// ladder.add_title(Title::new("chess", 20, 10, 2))?;
///
/// let played = Match::new(GameResult::WhiteWins, Mode::Online);
/// ladder.record("m1", "chess", "ada", "bo", played)?;
/// let at_the_mill = ladder.standing(Title::MILL, "ada")?;
/// assert!(at_the_mill.rating > 1500.0 && at_the_mill.points == 0);
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ladder {
    pub(super) system: RatingSystem,
    pub(super) titles: BTreeMap<String, Title>,
    pub(super) players: HashMap<String, Player>,
    pub(super) matches: HashMap<String, Recorded>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Player {
    rating: f64,
    deviation: f64,
    volatility: f64,
    last_played: Option<u64>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::unique_ids::by_unique_id"))]
    pub titles: BTreeMap<String, Tally>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Tally {
    points: u64,
    wins: u32,
    draws: u32,
    losses: u32,
    badges: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Recorded {
    title: String,
    players: BySide<String>,
    /// Without its time, which a retry may give afresh.
    played: Match,
}

impl Player {
    pub fn standing(&self, title: &str) -> Standing {
        let Player { rating, deviation, volatility, last_played, .. } = *self;
        let Tally { points, wins, draws, losses, badges } =
            self.titles.get(title).cloned().unwrap_or_default();
        Standing { rating, deviation, volatility, last_played, points, wins, draws, losses, badges }
    }
}

impl Ladder {
    /// An empty ladder that knows [`Title::mill`].
    ///
    /// # Errors
    /// If a setting of `system` is out of range.
    pub fn new(system: RatingSystem) -> Result<Ladder, ScoreError> {
        system.check().map(|()| Ladder { system, ..Ladder::default() })
    }

    /// How it moves ratings.
    pub fn rating_system(&self) -> RatingSystem {
        self.system
    }

    /// Its titles, by id.
    pub fn titles(&self) -> impl Iterator<Item = &Title> {
        self.titles.values()
    }

    /// Adds a title, or changes what the one with its id pays from now on.
    ///
    /// # Errors
    /// If its id is empty.
    pub fn add_title(&mut self, title: Title) -> Result<(), ScoreError> {
        check_id(&title.id, "title")?;
        self.titles.insert(title.id.clone(), title);
        Ok(())
    }

    /// Settles the match with this `id` between the players `white` and `black`, and returns
    /// what to announce. It costs the same however many players there are.
    ///
    /// The same match again pays nothing, so a host can safely retry; the same id for another
    /// match is an error. A match of an unrated mode leaves no trace, not even its id.
    ///
    /// # Errors
    /// If an id is empty, unknown or used for another match, or where [`settle`] would fail.
    pub fn record(
        &mut self,
        id: &str,
        title: &str,
        white: &str,
        black: &str,
        played: Match,
    ) -> Result<Vec<Award>, ScoreError> {
        check_id(id, "match").and(check_id(white, "player")).and(check_id(black, "player"))?;
        if white == black {
            return Err(ScoreError::SamePlayer(Excerpt::of(white)));
        }
        let before =
            BySide { white: self.standing(title, white)?, black: self.standing(title, black)? };
        let settled = settle(self.title(title)?, self.system, &before, &played)?;
        let players = BySide { white: white.to_owned(), black: black.to_owned() };
        let recorded =
            Recorded { title: title.to_owned(), players, played: Match { time: None, ..played } };
        match self.matches.get(id) {
            Some(earlier) if *earlier == recorded => return Ok(Vec::new()),
            Some(_) => return Err(ScoreError::MatchConflict(Excerpt::of(id))),
            None if !played.mode.is_rated() => return Ok(Vec::new()),
            None => {}
        }
        for side in Side::BOTH {
            self.store(title, &recorded.players[side], settled.standings[side].clone());
        }
        self.matches.insert(id.to_owned(), recorded);
        Ok(settled.awards)
    }

    /// Where `player` stands in `title`. One who has never played has a newcomer's standing.
    ///
    /// # Errors
    /// If the ladder lacks the title.
    pub fn standing(&self, title: &str, player: &str) -> Result<Standing, ScoreError> {
        self.title(title)?;
        Ok(self.players.get(player).map(|player| player.standing(title)).unwrap_or_default())
    }

    /// Gives `player` a standing from elsewhere. Its rating holds for all titles.
    ///
    /// # Errors
    /// If the ladder lacks the title, the id is empty, or a number is out of range.
    pub fn set_standing(
        &mut self,
        title: &str,
        player: &str,
        standing: Standing,
    ) -> Result<(), ScoreError> {
        self.title(title)?;
        check_id(player, "player").and(standing.check())?;
        self.store(title, player, standing);
        Ok(())
    }

    /// The best `limit` players with their standings in `title`, best first. Ties go by id.
    /// It looks at each player once, and sorts only those that it gives.
    ///
    /// # Errors
    /// If the ladder lacks the title.
    pub fn leaderboard(
        &self,
        title: &str,
        by: Ranking,
        limit: usize,
    ) -> Result<Vec<(&str, Standing)>, ScoreError> {
        self.title(title)?;
        let merit = |player: &Player| match by {
            Ranking::Rating => Some(in_order(player.rating)),
            Ranking::Points => player.titles.get(title).map(|tally| tally.points),
        };
        // The worst of the best so far is on top.
        let mut best = BinaryHeap::new();
        for (id, player) in &self.players {
            let Some(rank) = merit(player).map(|merit| (Reverse(merit), id.as_str())) else {
                continue;
            };
            if best.len() < limit {
                best.push(rank);
            } else if let Some(mut worst) = best.peek_mut().filter(|worst| rank < **worst) {
                *worst = rank;
            }
        }
        let row = |(_, id)| Ok((id, self.standing(title, id)?));
        best.into_sorted_vec().into_iter().map(row).collect()
    }

    pub(super) fn title(&self, id: &str) -> Result<&Title, ScoreError> {
        self.titles.get(id).ok_or_else(|| ScoreError::UnknownTitle(Excerpt::of(id)))
    }

    fn store(&mut self, title: &str, id: &str, standing: Standing) {
        let Standing { rating, deviation, volatility, last_played, .. } = standing;
        let Standing { points, wins, draws, losses, badges, .. } = standing;
        let (id, mut titles) = match self.players.remove_entry(id) {
            Some((id, player)) => (id, player.titles),
            None => (id.to_owned(), BTreeMap::new()),
        };
        titles.insert(title.to_owned(), Tally { points, wins, draws, losses, badges });
        self.players.insert(id, Player { rating, deviation, volatility, last_played, titles });
    }
}

/// An integer that compares as `rating` does.
fn in_order(rating: f64) -> u64 {
    if rating.is_sign_negative() { !rating.to_bits() } else { rating.to_bits() | 1 << 63 }
}

/// An empty id is most often a missing value, under which unrelated things would be merged.
fn check_id(id: &str, of: &'static str) -> Result<(), ScoreError> {
    if id.is_empty() { Err(ScoreError::EmptyId(of)) } else { Ok(()) }
}

impl Default for Ladder {
    /// An empty ladder that knows [`Title::mill`], and rates by Glicko-2.
    fn default() -> Ladder {
        Ladder {
            system: RatingSystem::default(),
            titles: [(Title::MILL.to_owned(), Title::mill())].into(),
            players: HashMap::new(),
            matches: HashMap::new(),
        }
    }
}
