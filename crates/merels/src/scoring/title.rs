//! What a title pays.

use alloc::string::String;

/// One of a host's rated games, such as the Mill or chess, with what it pays.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Badge {
    /// Its name.
    pub name: String,
    /// The win that earns it.
    pub wins: u32,
}

impl Title {
    /// The id of [`Title::mill`].
    pub const MILL: &'static str = "mill";

    /// A title without a badge.
    pub fn new(id: impl Into<String>, win: u32, draw: u32, loss: u32) -> Title {
        Title { id: id.into(), win, draw, loss, badge: None }
    }

    /// The same title, with a badge for a player's win number `wins`.
    #[must_use]
    pub fn with_badge(self, name: impl Into<String>, wins: u32) -> Title {
        Title { badge: Some(Badge { name: name.into(), wins }), ..self }
    }

    /// The Mill: 18, 8 and 3 points, and *Three in a Row* on the fifth win.
    pub fn mill() -> Title {
        Title::new(Title::MILL, 18, 8, 3).with_badge("Three in a Row", 5)
    }
}
