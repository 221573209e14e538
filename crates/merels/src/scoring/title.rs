//! What a title pays.

use alloc::string::String;
use core::cmp::Ordering;

use crate::Standing;

/// One of a host's rated games, such as the Mill or chess, with what it pays.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Title {
    /// What a [`Ladder`](crate::Ladder) knows it by.
    pub id: String,
    /// Points for a win.
    pub win: u32,
    /// Points for a draw.
    pub draw: u32,
    /// Points for a loss, unless the loser left.
    pub loss: u32,
    /// Its badge, if it has one.
    pub badge: Option<Badge>,
}

/// A badge that is awarded once, for a number of wins in one title.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(from = "BadgeForm"))]
#[non_exhaustive]
pub struct Badge {
    /// What standings know it by. It stays the same when the name is translated.
    pub id: String,
    /// What players are shown.
    pub name: String,
    /// The win that earns it.
    pub wins: u32,
}

impl Badge {
    /// Whether the win that `standing` has just counted earns it. One who passed that win in
    /// another system gets it late, unless they hold this title's badge under some other id.
    pub(super) fn is_earned_by(&self, standing: &Standing) -> bool {
        match standing.wins.cmp(&self.wins) {
            Ordering::Less => false,
            Ordering::Equal => !standing.badges.contains(&self.id),
            Ordering::Greater => standing.badges.is_empty(),
        }
    }
}

/// A badge whose name may stand for its id.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Badge", deny_unknown_fields)]
struct BadgeForm {
    id: Option<String>,
    name: String,
    wins: u32,
}

#[cfg(feature = "serde")]
impl From<BadgeForm> for Badge {
    fn from(BadgeForm { id, name, wins }: BadgeForm) -> Badge {
        Badge { id: id.unwrap_or_else(|| name.clone()), name, wins }
    }
}

impl Title {
    /// The id of [`Title::mill`].
    pub const MILL: &'static str = "mill";

    /// A title without a badge.
    pub fn new(id: impl Into<String>, win: u32, draw: u32, loss: u32) -> Title {
        Title { id: id.into(), win, draw, loss, badge: None }
    }

    /// The same title, with a badge for a player's win number `wins`. Its `id` is also its name,
    /// until [`with_badge_name`](Title::with_badge_name) gives another.
    #[must_use]
    pub fn with_badge(self, id: impl Into<String>, wins: u32) -> Title {
        let id = id.into();
        Title { badge: Some(Badge { name: id.clone(), id, wins }), ..self }
    }

    /// The same title and badge, which players are shown under `name`.
    #[must_use]
    pub fn with_badge_name(self, name: impl Into<String>) -> Title {
        Title { badge: self.badge.map(|badge| Badge { name: name.into(), ..badge }), ..self }
    }

    /// The Mill: 18, 8 and 3 points, and *Three in a Row* on the fifth win.
    pub fn mill() -> Title {
        Title::new(Title::MILL, 18, 8, 3).with_badge("Three in a Row", 5)
    }
}
