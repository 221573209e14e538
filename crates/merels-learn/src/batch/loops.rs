//! The loops over games that every step runs, each also compiled for newer x86-64 processors.

use merels::Step;
use merels::speed::specialised;

use super::Slot;
use crate::{Actions, Element, Encoder};

/// How many games are sorted by phase at a time: the bits of a word.
const BLOCK: usize = 64;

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
            let step = specialised(
                slots[game].episode.turn(),
                #[inline(always)]
                |turn| ids.legal_step(&turn, actions[game]).ok(),
            );
            let Some(step) = step else { return false };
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
pub(super) fn observe<T: Element>(
    encoder: &Encoder,
    slots: &[Slot],
    observations: &mut [T],
    masks: &mut [bool],
) {
    let ids = Actions::of(encoder.rules().board());
    let (size, count) = (encoder.size(), ids.count());
    let arrays = observations.chunks_mut(BLOCK * size).zip(masks.chunks_mut(BLOCK * count));
    for (slots, (observations, masks)) in slots.chunks(BLOCK).zip(arrays) {
        masks.fill(false);
        for game in by_phase(slots) {
            specialised(
                slots[game].episode.turn(),
                #[inline(always)]
                |turn| {
                    encoder.write(
                        &turn,
                        turn.position().side_to_move(),
                        &mut observations[game * size..][..size],
                    );
                    ids.mark_legal(&turn, &mut masks[game * count..][..count]);
                },
            );
        }
    }
}

#[macro_rules_attribute::apply(merels::multiversioned)]
pub(super) fn choose_at_random(ids: &Actions, slots: &mut [Slot], actions: &mut [i64]) {
    for (slots, actions) in slots.chunks_mut(BLOCK).zip(actions.chunks_mut(BLOCK)) {
        for game in by_phase(slots) {
            let Slot { episode, rng, .. } = &mut slots[game];
            let step = specialised(
                episode.turn(),
                #[inline(always)]
                |turn| turn.random_step(|| rng.next_u32()),
            );
            actions[game] = step.map_or(0, |step| ids.id_on_board(step) as i64);
        }
    }
}
