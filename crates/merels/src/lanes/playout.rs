//! Whole random games in lanes.

use alloc::vec::Vec;

use super::block::{Block, LaneSet};
use super::layout::{LANES, Words, in_lanes};
use super::steps::{Lane, LaneRules, LaneStep, LaneSteps};
use super::{Choices, History, Searches, Width};
use crate::Playout;

/// Enough blocks to keep the processor busy, and few enough to stay in its nearest cache.
const MOST_BLOCKS: u64 = 8;
/// The steps between two looks for finished games, whose lanes idle meanwhile.
const STEPS_AT_A_TIME: usize = 4;

in_lanes! {
    /// The generator of one game: xoroshiro64*, which needs only 32-bit operations.
    pub(super) struct Chance, in Chances {
        a,
        b,
    }
}

impl Chance {
    #[inline(always)]
    pub fn next(&mut self) -> u32 {
        let (a, b) = (self.a, self.a ^ self.b);
        *self = Chance { a: a.rotate_left(26) ^ b ^ b << 9, b: b.rotate_left(13) };
        a.wrapping_mul(0x9e37_79bb)
    }
}

/// A block of games, with all that playing them at random takes.
#[derive(Default)]
struct Group {
    games: Block,
    chances: Chances,
    choices: Choices,
    searches: Searches,
    history: History,
    /// Ones for each game that a repetition has drawn.
    repeated: Words,
    /// Each game's latest step, which is empty once it is over.
    steps: LaneSteps,
    /// The number of each game's start.
    starts: [usize; LANES],
    playing: LaneSet,
}

/// Random games in progress. A lane gets a new game as soon as its own is over.
pub(crate) struct RandomGames {
    rules: LaneRules,
    width: Width,
    groups: Vec<Group>,
}

impl RandomGames {
    /// Enough lanes for this many games.
    pub fn new(mut rules: LaneRules, width: Width, games: u64) -> RandomGames {
        let group = |_| Group { history: History::new(&rules), ..Group::default() };
        let groups = (0..games.div_ceil(LANES as u64).min(MOST_BLOCKS)).map(group).collect();
        // A game is given up once it has stalled.
        for last in [&mut rules.last_quiet_turn, &mut rules.last_in_endgame] {
            *last = u32::from(u16::MAX - 1).min(*last);
        }
        RandomGames { rules, width, groups }
    }

    /// Plays a game from each of the numbered `starts`. Each takes two words from `random`, in
    /// order, so its course does not depend on the lane that it gets.
    pub fn play<E>(
        mut self,
        mut starts: impl Iterator<Item = (usize, Lane)>,
        mut random: impl FnMut() -> u32,
        mut report: impl FnMut(usize, Playout) -> Result<(), E>,
    ) -> Result<(), E> {
        while !self.groups.is_empty() {
            for group in &mut self.groups {
                for lane in LaneSet::such_that(|lane| group.steps.to[lane] == 0) {
                    if group.playing.contains(lane) {
                        report(group.starts[lane], group.ending(&self.rules, lane))?;
                        group.playing.set(lane, false);
                    }
                    let Some((number, start)) = starts.next() else { continue };
                    group.games.set(lane, start);
                    group.chances.set(lane, Chance { a: random(), b: random() });
                    (group.starts[lane], group.repeated[lane]) = (number, 0);
                    group.playing.set(lane, true);
                }
            }
            self.groups.retain(|group| group.playing.0 != 0);
            self.advance();
        }
        Ok(())
    }

    fn advance(&mut self) {
        let (rules, groups) = (self.rules, &mut self.groups[..]);
        self.width.run(
            #[inline(always)]
            move || {
                // A local copy, which the optimiser knows that no step can change.
                let rules = rules;
                for _ in 0..STEPS_AT_A_TIME {
                    step(&rules, groups);
                }
            },
        );
    }
}

#[inline(always)]
fn step(rules: &LaneRules, groups: &mut [Group]) {
    if rules.rules.repetition() != 0 {
        for group in groups.iter_mut() {
            for lane in group.history.push(rules, &group.games, &group.steps) {
                group.repeated[lane] = u32::MAX;
            }
        }
    }
    for Group { games, chances, choices, .. } in groups.iter_mut() {
        for lane in 0..LANES {
            let mut chance = chances.get(lane);
            choices.set(lane, rules.candidates(games.get(lane), [chance.next(), chance.next()]));
            chances.set(lane, chance);
        }
    }
    for Group { choices, searches, .. } in groups.iter_mut() {
        for lane in 0..LANES {
            searches.set(lane, choices.get(lane).counted());
        }
    }
    for Group { games, searches, steps, repeated, .. } in groups.iter_mut() {
        for (lane, &repeated) in repeated.iter().enumerate() {
            let LaneStep { from, to } = searches.get(lane).step(games.get(lane));
            steps.set(lane, LaneStep { from: from & !repeated, to: to & !repeated });
        }
    }
    for Group { games, steps, .. } in groups.iter_mut() {
        for lane in 0..LANES {
            games.set(lane, rules.after(games.get(lane), steps.get(lane)));
        }
    }
}

impl Group {
    fn ending(&self, rules: &LaneRules, lane: usize) -> Playout {
        let game = self.games.get(lane);
        Playout { outcome: rules.outcome(game, self.repeated[lane] != 0), turns: game.turns }
    }
}
