//! Levels of difficulty.

use std::fmt;

use crate::SearchOptions;

/// For each level, its nodes and the most by which chance may raise its opinion of a move.
const LEVELS: [(u64, u32); 10] = [
    (30, 700),
    (60, 400),
    (120, 260),
    (300, 170),
    (800, 120),
    (2_000, 80),
    (6_000, 50),
    (20_000, 30),
    (60_000, 16),
    (250_000, 2),
];

/// A strength from 1, which a beginner can beat, to 10.
///
/// A level is the search with a budget of nodes, so it is as strong on a phone as on a desktop.
/// The low ones err as people do: they see only a move or two ahead, look at the obvious moves
/// first, and misjudge what they see. None passes up a win that it has noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// The strongest.
    pub const MAX: Level = Level(LEVELS.len() as u8);

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Level> {
        if 1 <= number && number <= Level::MAX.0 { Some(Level(number)) } else { None }
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn options(self) -> SearchOptions {
        SearchOptions { nodes: Some(LEVELS[usize::from(self.0) - 1].0), ..SearchOptions::UNLIMITED }
    }

    pub(crate) fn noise(self) -> u32 {
        LEVELS[usize::from(self.0) - 1].1
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
