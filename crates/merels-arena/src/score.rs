//! The result of a match, and how far it can be trusted.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::AddAssign;

use merels::Side;

use crate::{Effort, Played};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;
/// How many pairs of the widest spread are imagined beside the real ones, so that a run of equal
/// results does not pass for certainty.
const IMAGINED_PAIRS: f64 = 2.0;
/// How many different games are remembered. Later ones are compared with these alone.
const MOST_REMEMBERED: usize = 1 << 22;

/// A difference in Elo, with its 95% interval. A whitewash has no upper end, so these can be
/// infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EloDifference {
    /// The estimate.
    pub difference: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl fmt::Display for EloDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let EloDifference { difference, low, high } = self;
        write!(f, "{difference:+.0} (95% interval {low:+.0} to {high:+.0})")
    }
}

/// The first player's results in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Score {
    /// Games that it won.
    pub wins: u64,
    /// Games that were drawn.
    pub draws: u64,
    /// Games that it lost.
    pub losses: u64,
    /// How many openings, played with both colours, gave it 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// How many games the first player forfeited, and the second.
    pub forfeits: [u64; 2],
    /// What the first player spent, and the second.
    pub efforts: [Effort; 2],
    /// The half points from the first game of a pair that is not yet whole.
    unpaired: Option<u8>,
    /// Its games and its half points, as White and as Black.
    by_side: [(u64, u64); 2],
    digests: BTreeSet<u64>,
    /// How many games had been played before.
    repeats: u64,
}

/// Adds a later part of the match.
impl AddAssign for Score {
    fn add_assign(&mut self, later: Score) {
        self.wins += later.wins;
        self.draws += later.draws;
        self.losses += later.losses;
        self.pairs.iter_mut().zip(later.pairs).for_each(|(total, count)| *total += count);
        self.forfeits.iter_mut().zip(later.forfeits).for_each(|(total, count)| *total += count);
        self.efforts.iter_mut().zip(later.efforts).for_each(|(total, effort)| *total += effort);
        self.unpaired = later.unpaired;
        for (total, (games, half_points)) in self.by_side.iter_mut().zip(later.by_side) {
            *total = (total.0 + games, total.1 + half_points);
        }
        self.repeats += later.repeats;
        later.digests.into_iter().for_each(|digest| self.remember(digest));
    }
}

impl Score {
    /// Counts one more game. Games must come in the order of the match.
    pub fn add(&mut self, played: &Played) {
        let half_points = played.half_points();
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
        match self.unpaired.take() {
            Some(earlier) => self.pairs[usize::from(earlier + half_points)] += 1,
            None => self.unpaired = Some(half_points),
        }
        if let Some(forfeit) = &played.forfeit {
            self.forfeits[played.seat_of(forfeit.side)] += 1;
        }
        self.efforts.iter_mut().zip(played.efforts).for_each(|(total, effort)| *total += effort);
        let total = &mut self.by_side[played.first_side as usize];
        *total = (total.0 + 1, total.1 + u64::from(half_points));
        self.remember(played.digest());
    }

    fn remember(&mut self, digest: u64) {
        if self.digests.contains(&digest) {
            self.repeats += 1;
        } else if self.digests.len() < MOST_REMEMBERED {
            self.digests.insert(digest);
        }
    }

    /// How many games it counts.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// How many of them differ, in their moves or in who made them.
    pub fn distinct(&self) -> u64 {
        self.games() - self.repeats
    }

    /// Its share of the points with one colour, if it has had that colour.
    pub fn share_as(&self, side: Side) -> Option<f64> {
        let (games, half_points) = self.by_side[side as usize];
        (games > 0).then(|| half_points as f64 / 2.0 / games as f64)
    }

    /// Its share of the points, from 0 to 1, with a draw as half a win. With no games it is ½.
    pub fn share(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// How many tosses of a coin would say as much about its share. It goes by the spread of the
    /// pairs, since the two games of a lopsided opening are not independent, and a game that was
    /// played again adds nothing.
    pub fn evidence(&self) -> f64 {
        let (share, weight) = (self.share(), self.distinct() as f64 / self.games().max(1) as f64);
        let (widest, pairs) =
            (share * (1.0 - share), weight * self.pairs.iter().sum::<u64>() as f64);
        let squares = (0..).zip(self.pairs).map(|(half_points, count)| {
            weight * count as f64 * (f64::from(half_points) / 4.0 - share).powi(2)
        });
        let spread = (squares.sum::<f64>() + IMAGINED_PAIRS * widest) / (pairs + IMAGINED_PAIRS);
        pairs.max(1.0) * if widest > 0.0 { widest / spread } else { 1.0 }
    }

    /// How much stronger it is. The interval is Wilson's, for its [`evidence`](Score::evidence).
    pub fn elo(&self) -> EloDifference {
        let (share, tosses) = (self.share(), self.evidence());
        let widest = share * (1.0 - share);
        let lower_end = |share: f64| {
            let doubt = Z * Z / tosses;
            share * share / (share + doubt / 2.0 + (doubt * (widest + doubt / 4.0)).sqrt())
        };
        let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
        EloDifference {
            difference: elo(share),
            low: elo(lower_end(share)),
            high: -elo(lower_end(1.0 - share)),
        }
    }
}
