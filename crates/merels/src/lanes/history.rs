//! Repetition in lanes.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use super::block::{Block, LaneSet, pack};
use super::layout::{LANES, Words, in_lanes};
use super::steps::{Lane, LaneRules, LaneSteps, when};
use crate::speed::vectorise_inside;
use crate::{Game, Move, PointSet};

/// How many rows of fingerprints are compared at a time.
const SCANNED: usize = 2;

in_lanes! {
    /// Both players, which is all that tells apart positions with the same side to move.
    struct Players, in Row {
        us,
        them,
    }
}

impl Players {
    #[inline(always)]
    fn fingerprint(self) -> u16 {
        ((self.us ^ self.them.rotate_left(13)).wrapping_mul(0x9e37_79b1) >> 16) as u16
    }
}

/// The positions of a block's games since each last placed or captured.
///
/// The games step together, so they share a ring, and one pass over its fingerprints serves them
/// all. Positions are compared only where that finds enough. Without a repetition rule it is empty.
#[derive(Clone, Debug, Default)]
pub struct History {
    ring: Vec<Row>,
    /// Those of the even rows and those of the odd ones, since the sides alternate.
    fingerprints: [Vec<[u16; LANES]>; 2],
    newest: usize,
    /// How many of the newest rows belong to each game.
    lengths: Words,
}

impl History {
    /// An empty history.
    pub fn new(rules: &LaneRules) -> History {
        let limit = usize::from(rules.rules.quiet_limit());
        let half = if rules.rules.repetition() == 0 { 0 } else { limit + 1 };
        let half = half.next_multiple_of(SCANNED);
        History {
            ring: vec![Row::default(); 2 * half],
            fingerprints: [vec![[0; LANES]; half], vec![[0; LANES]; half]],
            ..History::default()
        }
    }

    /// Adds the positions that `steps` have led to, and says which games they draw.
    #[inline(always)]
    pub fn push(&mut self, rules: &LaneRules, block: &Block, steps: &LaneSteps) -> LaneSet {
        let Some(last) = self.ring.len().checked_sub(1) else { return LaneSet::default() };
        let (row, mut lengths) = (Row { us: block.us, them: block.them }, self.lengths);
        let mut prints = [0; LANES];
        for lane in 0..LANES {
            let was_quiet = when(steps.from[lane] != 0) & when(block.capturable[lane] == 0);
            lengths[lane] = (lengths[lane] & was_quiet) + 1;
            prints[lane] = row.get(lane).fingerprint();
        }
        let newest = if self.newest == 0 { last } else { self.newest - 1 };
        (self.newest, self.lengths, self.ring[newest]) = (newest, lengths, row);

        let same_side = &mut self.fingerprints[newest % 2];
        let matches = count_matches(same_side, prints);
        same_side[newest / 2] = prints;
        let draws_at = rules.rules.repetition();
        let suspects = LaneSet::such_that(|lane| {
            (matches[lane] >= (draws_at - 1).into()) & (lengths[lane] > 1)
        });
        let drawn = suspects.filter(|&lane| self.occurrences(lane) >= draws_at.into());
        LaneSet(drawn.fold(0, |bits, lane| bits | 1 << lane))
    }

    /// How often the newest position of `lane` has stood: 0 if it has no history.
    #[inline(never)]
    pub fn occurrences(&self, lane: usize) -> usize {
        let ages = (0..self.lengths[lane]).step_by(2);
        ages.filter(|&age| self.at(age, lane) == self.at(0, lane)).count()
    }

    /// Forgets the game in `lane`.
    #[inline(always)]
    pub fn clear(&mut self, lane: usize) {
        self.lengths[lane] = 0;
    }

    /// Gives `lane` the history of `game`, which goes on.
    pub fn set(&mut self, lane: usize, game: &Game) {
        let repeatable = usize::from(game.position().quiet_turns()) + 1;
        self.clear(lane);
        for position in game.positions().rev().take(repeatable) {
            let (index, state) = (self.index(self.lengths[lane]), position.state);
            let players = Players { us: pack(state.us), them: pack(state.them) };
            self.ring[index].set(lane, players);
            self.fingerprints[index % 2][index / 2][lane] = players.fingerprint();
            self.lengths[lane] += 1;
        }
    }

    /// The game in `lane` up to the start of its turn, from as far back as can be repeated.
    pub fn game(&self, rules: &LaneRules, block: &Block, lane: usize) -> Game {
        let (now, played) = (block.get(lane), self.lengths[lane].saturating_sub(1));
        let at = |age: u32| match age {
            0 => Players { us: now.us_before, them: now.them_before },
            _ => self.at(age, lane),
        };
        let first = Lane {
            us_before: at(played).us,
            them_before: at(played).them,
            side: now.side ^ (played % 2),
            quiet_turns: now.quiet_turns - played,
            ..Lane::default()
        };
        let mut game = Game::from_position(rules.turn(first).position);
        for age in (0..played).rev() {
            let (before, after) = (at(age + 1).us, at(age).them);
            let (from, to) = (PointSet(before & !after), PointSet(after & !before));
            let replayed = game.play(Move::from_sets(from, to, PointSet::EMPTY));
            debug_assert!(replayed.is_ok(), "the moves have been played before");
        }
        game
    }

    #[inline(always)]
    fn at(&self, age: u32, lane: usize) -> Players {
        self.ring[self.index(age)].get(lane)
    }

    #[inline(always)]
    fn index(&self, age: u32) -> usize {
        let index = self.newest + age as usize;
        if index < self.ring.len() { index } else { index - self.ring.len() }
    }
}

/// For each lane, how many of `rows` have its fingerprint.
#[inline(always)]
fn count_matches(rows: &[[u16; LANES]], prints: [u16; LANES]) -> [u16; LANES] {
    // Hidden, or the optimiser takes them out of their vectors.
    let (prints, mut matches) = (black_box(prints), [[0; LANES]; SCANNED]);
    for rows in rows.as_chunks::<SCANNED>().0 {
        vectorise_inside();
        for (matches, row) in matches.iter_mut().zip(rows) {
            for lane in 0..LANES {
                matches[lane] += u16::from(row[lane] == prints[lane]);
            }
        }
    }
    let ([a, b], mut all) = (black_box(matches), [0; LANES]);
    for lane in 0..LANES {
        all[lane] = a[lane] + b[lane];
    }
    all
}
