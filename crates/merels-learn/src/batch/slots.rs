//! Games kept one by one, as any rules and any opponent allow. Their loops are also compiled for
//! newer x86-64 processors.

use merels::{Position, Rules, Side, Step, Turn};
use merels_bots::Rng;
use serde::{Deserialize, Serialize};

use super::Finished;
use crate::features::Seen;
use crate::{Actions, Element, Encoder, Episode, MaskElement};

/// How many games are sorted by phase at a time: the bits of a word.
const BLOCK: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Slot {
    pub episode: Episode,
    pub rng: Rng,
    /// The side that the caller plays, when there is an opponent.
    pub learner: Side,
    /// The game that the latest step ended.
    pub finished: Option<Box<Finished>>,
}

impl Slot {
    pub fn fresh(rules: Rules, learner: Side, rng: Rng) -> Slot {
        Slot::at(Position::new(rules).into(), learner, rng)
    }

    pub fn at(turn: Turn, learner: Side, rng: Rng) -> Slot {
        Slot { episode: Episode::new(turn), rng, learner, finished: None }
    }

    #[inline]
    pub fn side_to_move(&self) -> Side {
        self.episode.turn().position().side_to_move()
    }

    #[inline(always)]
    pub fn has_ended(&self, max_turns: Option<u32>) -> bool {
        !self.episode.goes_on() || max_turns.is_some_and(|most| self.episode.turns() >= most.into())
    }

    pub fn restart(&mut self, has_opponent: bool) {
        let (turn, outcome) = (*self.episode.turn(), self.episode.outcome());
        let player = if has_opponent { self.learner } else { self.side_to_move() };
        let occurrences = self.episode.occurrences();
        self.finished = Some(Box::new(Finished { turn, occurrences, player, outcome }));
        self.episode = Episode::new(Position::new(turn.position().rules()).into());
        self.learner = !self.learner;
    }
}

/// The indices of up to [`BLOCK`] games, with those in the same phase together. Taken in their own
/// order, games make the processor guess wrongly at most branches.
#[inline(always)]
fn by_phase(block: &[Slot]) -> impl Iterator<Item = usize> + use<> {
    let [mut capturing, mut placing, mut few] = [0_u64; 3];
    for (index, slot) in block.iter().enumerate() {
        let (turn, side) = (slot.episode.turn(), slot.side_to_move());
        capturing |= u64::from(turn.partial_move().is_some()) << index;
        placing |= u64::from(turn.position().hand(side) > 0) << index;
        few |= u64::from(turn.position().total(side) == 3) << index;
    }
    let all = u64::MAX >> (BLOCK - block.len());
    let (placing, few) = (placing & !capturing, few & !placing & !capturing);
    let (mut group, mut later) =
        (all & !(capturing | placing | few), [few, placing, capturing].into_iter());
    std::iter::from_fn(move || {
        while group == 0 {
            group = later.next()?;
        }
        let index = group.trailing_zeros() as usize;
        group &= group - 1;
        Some(index)
    })
}

/// Writes the step that each action means, and says whether all are legal.
#[macro_rules_attribute::apply(merels::multiversioned)]
pub(super) fn check(ids: &Actions, slots: &[Slot], actions: &[i64], steps: &mut [Step]) -> bool {
    let blocks = slots.chunks(BLOCK).zip(actions.chunks(BLOCK)).zip(steps.chunks_mut(BLOCK));
    for ((slots, actions), steps) in blocks {
        for game in by_phase(slots) {
            let turn = slots[game].episode.turn();
            let Ok(step) = ids.legal_step(turn, actions[game]) else { return false };
            steps[game] = step;
        }
    }
    true
}

/// Makes steps that have been checked. With an opponent, games restart after its reply.
#[macro_rules_attribute::apply(merels::multiversioned)]
pub(super) fn play(slots: &mut [Slot], steps: &[Step], max_turns: Option<u32>, has_opponent: bool) {
    for (slots, steps) in slots.chunks_mut(BLOCK).zip(steps.chunks(BLOCK)) {
        for game in by_phase(slots) {
            let slot = &mut slots[game];
            (slot.learner, slot.finished) = (slot.side_to_move(), None);
            let played = slot.episode.play(steps[game]);
            debug_assert!(played.is_ok(), "the step was checked");
            if !has_opponent && slot.has_ended(max_turns) {
                slot.restart(false);
            }
        }
    }
}

#[macro_rules_attribute::apply(merels::multiversioned)]
pub(super) fn observe<T: Element>(encoder: &Encoder, slots: &[Slot], out: &mut [T]) {
    for (slot, out) in slots.iter().zip(out.chunks_exact_mut(encoder.size())) {
        encoder.write(Seen::of(slot.episode.turn(), slot.side_to_move()), out);
    }
}

#[macro_rules_attribute::apply(merels::multiversioned)]
pub(super) fn write_masks<M: MaskElement>(ids: &Actions, slots: &[Slot], out: &mut [M]) {
    let len = ids.mask_len::<M>();
    for (slots, out) in slots.chunks(BLOCK).zip(out.chunks_mut(BLOCK * len)) {
        for game in by_phase(slots) {
            M::write_turn(ids, slots[game].episode.turn(), &mut out[game * len..][..len]);
        }
    }
}

#[macro_rules_attribute::apply(merels::multiversioned)]
pub(super) fn choose_at_random(slots: &mut [Slot], actions: &mut [i64]) {
    let ids = Actions::of(slots[0].episode.turn().position().board());
    for (slots, actions) in slots.chunks_mut(BLOCK).zip(actions.chunks_mut(BLOCK)) {
        for game in by_phase(slots) {
            let Slot { episode, rng, .. } = &mut slots[game];
            let step = episode.turn().random_step(|| rng.next_u32());
            actions[game] = step.map_or(0, |step| ids.id_on_board(step) as i64);
        }
    }
}
