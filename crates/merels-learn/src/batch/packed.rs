//! Games kept as words, which step, end and restart in vector lanes.

use std::hint::{black_box, select_unpredictable as select};

use merels::Position;
use merels::lanes::{Block, Choices, History, LANES, LaneSet, LaneSteps, Searches};
use merels::speed::vectorise_inside;
use merels_bots::Rng;

use super::Finished;
use super::slots::Slot;
use super::workers::Workers;
use crate::lanes::{Lanes, Runner};
use crate::{Episode, Error, memory};

/// How many blocks go through each stage of a random choice together.
const STAGED: usize = 8;

/// A step takes no memory, so it cannot fail halfway.
#[derive(Debug)]
pub(super) struct Packed {
    pub lanes: Lanes,
    steps: Vec<LaneSteps>,
    rngs: Vec<[Rng; LANES]>,
    pasts: Vec<Past>,
}

/// What has happened in a block's games.
#[derive(Debug)]
struct Past {
    history: History,
    /// The games that the latest step ended.
    ended: LaneSet,
    /// How each game last ended.
    ends: Box<[Option<Finished>; LANES]>,
}

impl Past {
    /// As an [`Episode`] counts them.
    #[inline(always)]
    fn occurrences(&self, block: &Block, lane: usize) -> u8 {
        let may_have_stood = block.get(lane).quiet_turns != 0 && block.get(lane).owed == 0;
        if may_have_stood { self.history.occurrences(lane).max(1) as u8 } else { 1 }
    }
}

impl Packed {
    pub fn new(runner: Runner, slots: &[Slot]) -> Result<Packed, Error> {
        let lanes = Lanes::new(runner, slots.len())?;
        let blocks = lanes.blocks.iter();
        let rngs = blocks.clone().map(|_| std::array::from_fn(|_| Rng::new(0)));
        let pasts = blocks.clone().map(|_| Past {
            history: History::new(&runner.rules),
            ended: LaneSet::default(),
            ends: Box::default(),
        });
        let steps = memory::repeat(LaneSteps::default(), blocks.len())?;
        let (rngs, pasts) = (memory::collect(rngs)?, memory::collect(pasts)?);
        let mut packed = Packed { lanes, steps, rngs, pasts };
        slots.iter().enumerate().for_each(|(game, slot)| packed.set(game, slot));
        Ok(packed)
    }

    pub fn set(&mut self, game: usize, Slot { episode, rng, finished, .. }: &Slot) {
        let mut words = self.lanes.runner.rules.lane(episode.turn());
        words.turns = episode.turns().try_into().unwrap_or(u32::MAX);
        self.lanes.set(game, words);
        *self.rng(game) = rng.clone();
        let (past, lane) = (&mut self.pasts[game / LANES], game % LANES);
        if let Some(recent) = episode.recent() {
            past.history.set(lane, recent);
        }
        past.ended.set(lane, finished.is_some());
        past.ends[lane] = finished.as_deref().cloned();
    }

    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot> {
        (0..self.lanes.len).map(|game| {
            let (index, lane, turn) = (game / LANES, game % LANES, self.lanes.turn(game));
            let (past, block) = (&self.pasts[index], &self.lanes.blocks[index]);
            let history = || past.history.game(&self.lanes.runner.rules, block, lane);
            Slot {
                episode: Episode::resume(turn, block.turns[lane].into(), history),
                rng: self.rngs[index][lane].clone(),
                learner: turn.position().side_to_move(),
                finished: past.ends[lane]
                    .clone()
                    .filter(|_| past.ended.contains(lane))
                    .map(Box::new),
            }
        })
    }

    pub fn occurrences(&self, game: usize) -> u8 {
        self.pasts[game / LANES].occurrences(&self.lanes.blocks[game / LANES], game % LANES)
    }

    pub fn rng(&mut self, game: usize) -> &mut Rng {
        &mut self.rngs[game / LANES][game % LANES]
    }

    pub fn finished(&self) -> impl Iterator<Item = (usize, &Finished)> {
        self.pasts.iter().enumerate().flat_map(|(index, past)| {
            past.ended
                .filter_map(move |lane| Some((index * LANES + lane, past.ends[lane].as_ref()?)))
        })
    }

    /// Checks every action, and only then makes the steps and restarts the games that they end.
    pub fn step(
        &mut self,
        workers: &Workers,
        actions: &[i64],
        max_turns: Option<u32>,
    ) -> Result<(), Error> {
        self.lanes.check(actions, &mut self.steps)?;
        let (runner, share) = (self.lanes.runner, workers.share_of(self.steps.len()));
        let blocks = self.lanes.blocks.chunks_mut(share).zip(self.steps.chunks(share));
        workers.run(blocks.zip(self.pasts.chunks_mut(share)), |((blocks, steps), pasts)| {
            runner.play(blocks, steps);
            runner.width.run(
                #[inline(always)]
                move || restart_the_ended(runner, blocks, steps, pasts, max_turns),
            );
        });
        Ok(())
    }

    pub fn choose_at_random(&mut self, workers: &Workers, actions: &mut [i64]) {
        let (runner, share) = (self.lanes.runner, workers.share_of(self.rngs.len()));
        let blocks = self.lanes.blocks.chunks(share).zip(self.rngs.chunks_mut(share));
        workers.run(blocks.zip(actions.chunks_mut(share * LANES)), |((blocks, rngs), actions)| {
            runner.width.run(
                #[inline(always)]
                move || choose_at_random(runner, blocks, rngs, actions),
            );
        });
    }
}

#[inline(always)]
fn restart_the_ended(
    Runner { rules, .. }: Runner,
    blocks: &mut [Block],
    steps: &[LaneSteps],
    pasts: &mut [Past],
    max_turns: Option<u32>,
) {
    let start = rules.lane(&Position::new(rules.rules()).into());
    let last_turn = max_turns.map_or(u32::MAX, |most| most - 1);
    for ((block, steps), past) in blocks.iter_mut().zip(steps).zip(pasts) {
        let repeated = past.history.push(&rules, block, steps);
        let stopped = LaneSet::such_that(
            #[inline(always)]
            |lane| {
                let has_stopped = !rules.goes_on(block.get(lane)) | (block.turns[lane] > last_turn);
                // A lane without a game has made no step.
                has_stopped & (steps.to[lane] != 0)
            },
        );
        past.ended = LaneSet(stopped.0 | repeated.0);
        for lane in past.ended {
            let turn = rules.turn(block.get(lane));
            let outcome = rules.outcome(block.get(lane), repeated.contains(lane));
            let (player, occurrences) =
                (turn.position().side_to_move(), past.occurrences(block, lane));
            past.ends[lane] = Some(Finished { turn, occurrences, player, outcome });
            past.history.clear(lane);
            block.set(lane, start);
        }
    }
}

#[inline(always)]
fn choose_at_random(
    Runner { rules, ids, .. }: Runner,
    blocks: &[Block],
    rngs: &mut [[Rng; LANES]],
    actions: &mut [i64],
) {
    let (mut words, mut choices) = ([[[0; LANES]; 2]; STAGED], [Choices::default(); STAGED]);
    let (mut searches, mut steps) = ([Searches::default(); STAGED], [LaneSteps::default(); STAGED]);
    let stages = blocks.chunks(STAGED).zip(rngs.chunks_mut(STAGED));
    for ((blocks, rngs), actions) in stages.zip(actions.chunks_mut(STAGED * LANES)) {
        for ((block, rngs), [first, second]) in blocks.iter().zip(rngs).zip(&mut words) {
            let mut own = rngs.clone();
            for (lane, rng) in own.iter_mut().enumerate() {
                first[lane] = rng.next_u32();
                let mut further = rng.clone();
                second[lane] = further.next_u32();
                let takes_two = rules.legal_steps(block.get(lane)).takes_two_words();
                *rng = select(takes_two, further, rng.clone());
            }
            *rngs = own;
        }
        for ((block, [first, second]), choices) in blocks.iter().zip(&words).zip(&mut choices) {
            for lane in 0..LANES {
                choices.set(lane, rules.candidates(block.get(lane), [first[lane], second[lane]]));
            }
        }
        for (choices, searches) in choices[..blocks.len()].iter().zip(&mut searches) {
            for lane in 0..LANES {
                searches.set(lane, choices.get(lane).counted());
            }
        }
        for ((block, searches), steps) in blocks.iter().zip(&searches).zip(&mut steps) {
            for lane in 0..LANES {
                steps.set(lane, searches.get(lane).step(block.get(lane)));
            }
        }
        for (actions, steps) in actions.chunks_mut(LANES).zip(&steps) {
            vectorise_inside();
            let ids = black_box(ids.ids_in_lanes(steps));
            actions.iter_mut().zip(ids).for_each(|(action, id)| *action = id.into());
        }
    }
}
