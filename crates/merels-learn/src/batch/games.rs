//! The two ways to keep a batch's games. Both give the same results.

use merels::Turn;
use merels_bots::Rng;

use super::Finished;
use super::packed::Packed;
use super::slots::{self, Slot};
use super::workers::Workers;
use crate::lanes::Runner;
use crate::{Error, memory};

/// Games change over when a step needs the other way, which is seldom.
#[derive(Debug)]
pub(super) enum Games {
    /// For an opponent, which plays in some games and not in others, and for any rules.
    Slots(Vec<Slot>),
    /// For steps that every game takes together.
    Packed(Box<Packed>),
}

impl Games {
    /// The games one by one.
    pub fn slots(&mut self) -> Result<&mut [Slot], Error> {
        if let Games::Packed(packed) = self {
            *self = Games::Slots(memory::collect(packed.slots())?);
        }
        let Games::Slots(slots) = self else { unreachable!("they have just been unpacked") };
        Ok(slots)
    }

    /// The games in lanes.
    pub fn packed(&mut self, runner: Runner) -> Result<&mut Packed, Error> {
        if let Games::Slots(slots) = self {
            *self = Games::Packed(Box::new(Packed::new(runner, slots)?));
        }
        let Games::Packed(packed) = self else { unreachable!("they have just been packed") };
        Ok(packed)
    }

    pub fn len(&self) -> usize {
        match self {
            Games::Slots(slots) => slots.len(),
            Games::Packed(packed) => packed.lanes.len,
        }
    }

    pub fn turn(&self, game: usize) -> Turn {
        match self {
            Games::Slots(slots) => *slots[game].episode.turn(),
            Games::Packed(packed) => packed.lanes.turn(game),
        }
    }

    pub fn turns(&self) -> impl ExactSizeIterator<Item = Turn> {
        (0..self.len()).map(|game| self.turn(game))
    }

    pub fn occurrences(&self, game: usize) -> u8 {
        match self {
            Games::Slots(slots) => slots[game].episode.occurrences(),
            Games::Packed(packed) => packed.occurrences(game),
        }
    }

    pub fn rng(&mut self, game: usize) -> &mut Rng {
        match self {
            Games::Slots(slots) => &mut slots[game].rng,
            Games::Packed(packed) => packed.rng(game),
        }
    }

    pub fn set(&mut self, game: usize, slot: Slot) {
        match self {
            Games::Slots(slots) => slots[game] = slot,
            Games::Packed(packed) => packed.set(game, &slot),
        }
    }

    pub fn finished(&self) -> impl Iterator<Item = (usize, &Finished)> {
        let (slots, packed) = match self {
            Games::Slots(slots) => (&slots[..], None),
            Games::Packed(packed) => (&[][..], Some(packed.finished())),
        };
        let ends = slots.iter().map(|slot| slot.finished.as_deref());
        ends.enumerate()
            .filter_map(|(game, end)| Some((game, end?)))
            .chain(packed.into_iter().flatten())
    }

    pub fn choose_at_random(&mut self, workers: &Workers, actions: &mut [i64]) {
        match self {
            Games::Slots(all) => {
                let share = workers.share_of(actions.len());
                let jobs = all.chunks_mut(share).zip(actions.chunks_mut(share));
                workers.run(jobs, |(slots, actions)| slots::choose_at_random(slots, actions));
            }
            Games::Packed(packed) => packed.choose_at_random(workers, actions),
        }
    }
}
