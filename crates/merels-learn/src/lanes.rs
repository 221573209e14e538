//! Actions, observations and masks for games that lie in the core's vector lanes.

use merels::lanes::{Block, LANES, Lane, LaneRules, LaneSteps, Width};
use merels::speed::vectorise_inside;
use merels::{Rules, Turn};

use crate::{Actions, Element, Encoder, Error, MaskElement, memory};

/// Games in blocks. The lanes past the last game are empty, and have no legal step.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    pub runner: Runner,
    pub blocks: Vec<Block>,
    pub len: usize,
}

/// What runs some blocks. Its calls take a row of each array for each game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Runner {
    pub rules: LaneRules,
    pub width: Width,
    pub ids: &'static Actions,
}

impl Runner {
    /// `None` under rules that lanes do not serve.
    pub fn new(rules: Rules, width: Width) -> Option<Runner> {
        LaneRules::of(rules).map(|lanes| Runner {
            rules: lanes,
            width,
            ids: Actions::of(rules.board()),
        })
    }

    /// Writes the step that each action means, and says whether all are legal.
    fn check(self, blocks: &[Block], actions: &[i64], steps: &mut [LaneSteps]) -> bool {
        self.width.run(
            #[inline(always)]
            move || {
                let Runner { rules, ids, .. } = self;
                for (actions, steps) in actions.chunks(LANES).zip(&mut *steps) {
                    for (lane, &action) in (0..LANES).zip(actions) {
                        steps.set(lane, ids.lane_step(action));
                    }
                }
                let mut illegal = [0; LANES];
                for (index, (block, steps)) in blocks.iter().zip(&*steps).enumerate() {
                    let games = (actions.len() - index * LANES) as u32;
                    for (lane, illegal) in illegal.iter_mut().enumerate() {
                        let is_legal = rules.allows(block.get(lane), steps.get(lane));
                        *illegal |= u32::from(!is_legal & ((lane as u32) < games));
                    }
                }
                illegal == [0; LANES]
            },
        )
    }

    /// Makes steps that have been checked.
    pub fn play(self, blocks: &mut [Block], steps: &[LaneSteps]) {
        self.width.run(
            #[inline(always)]
            move || {
                let rules = self.rules;
                for (block, &steps) in blocks.iter_mut().zip(steps) {
                    for lane in 0..LANES {
                        block.set(lane, rules.after(block.get(lane), steps.get(lane)));
                    }
                }
            },
        );
    }

    pub fn observe<T: Element>(self, encoder: &Encoder, blocks: &[Block], out: &mut [T]) {
        self.width.run(
            #[inline(always)]
            move || encoder.write_lanes(blocks, out),
        );
    }

    pub fn write_masks<M: MaskElement>(self, blocks: &[Block], out: &mut [M]) {
        self.width.run(
            #[inline(always)]
            move || match self.ids.cells().len() {
                24 => M::write_lanes::<24>(self.rules, blocks, out),
                _ => M::write_lanes::<16>(self.rules, blocks, out),
            },
        );
    }
}

impl Lanes {
    /// `len` empty lanes.
    pub fn new(runner: Runner, len: usize) -> Result<Lanes, Error> {
        Ok(Lanes { runner, blocks: memory::repeat(Block::default(), len.div_ceil(LANES))?, len })
    }

    #[inline]
    pub fn get(&self, game: usize) -> Lane {
        self.blocks[game / LANES].get(game % LANES)
    }

    #[inline]
    pub fn set(&mut self, game: usize, lane: Lane) {
        self.blocks[game / LANES].set(game % LANES, lane);
    }

    pub fn push(&mut self, lane: Lane) -> Result<(), Error> {
        if self.len == self.blocks.len() * LANES {
            memory::push(&mut self.blocks, Block::default())?;
        }
        self.set(self.len, lane);
        self.len += 1;
        Ok(())
    }

    /// Writes the step that each action means. If one is illegal, the kernel says why.
    pub fn check(&self, actions: &[i64], steps: &mut [LaneSteps]) -> Result<(), Error> {
        if self.runner.check(&self.blocks, actions, steps) {
            return Ok(());
        }
        self.runner.ids.check_each((0..self.len).map(|game| self.turn(game)), actions)
    }

    #[inline]
    pub fn turn(&self, game: usize) -> Turn {
        self.runner.rules.turn(self.get(game))
    }

    /// The side to move in each game, as 0 or 1.
    pub fn write_players(&self, out: &mut [i8]) {
        let (whole, rest) = out.as_chunks_mut();
        for (out, block) in whole.iter_mut().zip(&self.blocks) {
            vectorise_inside();
            *out = block.side.map(|side| side as i8);
        }
        let last = self.blocks.last().into_iter().flat_map(|block| block.side);
        rest.iter_mut().zip(last).for_each(|(out, side)| *out = side as i8);
    }
}
