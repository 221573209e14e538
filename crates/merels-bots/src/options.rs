//! The settings of `search` and `mcts`.

use std::time::Duration;

/// The limits of a search, which ends at the first that it reaches.
///
/// ```
/// use merels_bots::{BotName, SearchOptions};
///
/// let options = SearchOptions::UNLIMITED.nodes(50_000).depth(12);
/// assert_eq!(BotName::Search(options), "search:depth=12,nodes=50000".parse()?);
/// # Ok::<(), merels_bots::NameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct SearchOptions {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) hash: u16,
}

impl SearchOptions {
    /// The greatest depth, in turns.
    pub const MAX_DEPTH: u8 = 100;
    /// The largest table, in MiB.
    pub const MAX_HASH: u16 = 1024;
    /// It goes on until it is stopped, proves a result or reaches the greatest depth.
    pub const UNLIMITED: SearchOptions =
        SearchOptions { depth: None, nodes: None, time: None, hash: 16 };

    /// Looks this many turns ahead, from 1 to [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub fn depth(self, turns: u8) -> Self {
        Self { depth: Some(turns.clamp(1, Self::MAX_DEPTH)), ..self }
    }

    /// Visits this many positions, at least one.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes.max(1)), ..self }
    }

    /// Thinks for this long. Unlike the other limits, it does not repeat its moves.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The size of its table in MiB, from 1 to [`MAX_HASH`](Self::MAX_HASH). A small budget of
    /// nodes takes less.
    pub fn hash(self, mebibytes: u16) -> Self {
        Self { hash: mebibytes.clamp(1, Self::MAX_HASH), ..self }
    }

    pub(crate) fn table_bytes(self) -> usize {
        // A slot of 16 bytes for each node is all that a budget can fill.
        let useful = self.nodes.map_or(u64::MAX, |nodes| nodes.saturating_mul(16));
        useful.min(u64::from(self.hash) << 20) as usize
    }
}

/// A million nodes, as plain `search` has.
impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions::UNLIMITED.nodes(1_000_000)
    }
}

/// The settings of `mcts`, which ends at the first limit that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MctsOptions {
    pub(crate) simulations: Option<u32>,
    pub(crate) time: Option<Duration>,
    /// In thousandths, so that names compare exactly.
    pub(crate) exploration: u32,
}

impl MctsOptions {
    /// The most simulations for one move.
    pub const MAX_SIMULATIONS: u32 = 1_000_000_000;
    /// It goes on until it is stopped.
    pub const UNLIMITED: MctsOptions =
        MctsOptions { simulations: None, time: None, exploration: 1414 };

    /// Runs this many simulations, from 1 to [`MAX_SIMULATIONS`](Self::MAX_SIMULATIONS).
    pub fn simulations(self, simulations: u32) -> Self {
        Self { simulations: Some(simulations.clamp(1, Self::MAX_SIMULATIONS)), ..self }
    }

    /// Thinks for this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// UCB1's constant for rewards from 0 to 1. It is kept to three places, from 0 to 100.
    pub fn exploration(self, c: f64) -> Self {
        Self { exploration: (c.clamp(0.0, 100.0) * 1000.0).round() as u32, ..self }
    }
}

/// A thousand simulations, as plain `mcts` has.
impl Default for MctsOptions {
    fn default() -> MctsOptions {
        MctsOptions::UNLIMITED.simulations(1000)
    }
}
