//! What a player's moves cost it.

use std::ops::AddAssign;
use std::time::Duration;

/// The time that a player took, by the wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Effort {
    /// How many moves it chose.
    pub moves: u64,
    /// The time for all of them.
    pub time: Duration,
    /// The time for its slowest.
    pub longest: Duration,
}

impl Effort {
    pub(crate) fn one_move(time: Duration) -> Effort {
        Effort { moves: 1, time, longest: time }
    }

    /// Its mean time for a move.
    pub fn per_move(self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Effort) {
        (self.moves, self.time) = (self.moves + other.moves, self.time + other.time);
        self.longest = self.longest.max(other.longest);
    }
}
