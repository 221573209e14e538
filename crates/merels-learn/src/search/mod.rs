//! Tree search that a network guides, in many games at once.

mod forest;
mod gumbel;
mod predictions;
mod puct;
mod tree;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

pub(crate) use forest::{Forest, Job};
pub use gumbel::Gumbel;
pub use predictions::{Network, Predictions};
pub use puct::Puct;

use crate::{Episode, Error, memory};

/// The most simulations that the trees of one batch may have in all: about 10 GB of nodes.
const MOST_SIMULATIONS: usize = 1 << 24;
pub(crate) const USUAL_BATCH: usize = 256;

/// The generator behind the noise of one game.
pub(crate) type Chance = Xoshiro256PlusPlus;

pub(crate) fn chance_for(seed: u64, game: u64) -> Chance {
    let mut rng = merels_bots::Rng::stream(seed, game);
    Chance::seed_from_u64(u64::from(rng.next_u32()) << 32 | u64::from(rng.next_u32()))
}

/// How a network's priors become a decision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Search {
    /// No search: the priors are the policy.
    None,
    /// AlphaZero's search.
    Puct(Puct),
    /// Gumbel search, which improves on the priors even with a few simulations.
    Gumbel(Gumbel),
}

/// What a search has concluded about one state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The id of the action that it chose.
    pub action: usize,
    /// Each legal id, from the lowest, with its share of the improved policy.
    pub policy: Vec<(u16, f32)>,
    /// What the state is worth to the player who acts in it, from -1 to 1.
    pub value: f32,
}

impl Search {
    /// Checks the settings.
    ///
    /// # Errors
    /// If one is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        match self {
            Search::None => return Ok(()),
            Search::Puct(puct) => puct.check()?,
            Search::Gumbel(gumbel) => gumbel.check()?,
        }
        Error::check_range("simulations", self.simulations() as usize, 1, MOST_SIMULATIONS)
    }

    /// The best action in each episode, with no noise.
    ///
    /// # Errors
    /// If a setting is out of range, an episode is over, their rules differ, or the network fails.
    pub fn decide<N: Network>(
        &self,
        episodes: &[Episode],
        network: &mut N,
    ) -> Result<Vec<Decision>, N::Error> {
        let over = episodes.iter().position(|episode| !episode.goes_on());
        over.map_or(Ok(()), |game| Err(Error::StateIsOver.in_game(game, false)))?;
        for episode in episodes {
            let rules = |episode: &Episode| episode.turn().position().rules();
            Error::check_rules(rules(&episodes[0]), rules(episode))?;
        }
        let mut decisions = memory::collect(episodes.iter().map(|_| None))?;
        let jobs = episodes.iter().zip(&mut decisions).map(|(episode, to)| SingleMove(episode, to));
        Forest::new(*self, USUAL_BATCH)?.work(jobs, network, |_| Ok(()))?;
        Ok(memory::collect(decisions.into_iter().flatten())?)
    }

    fn simulations(&self) -> u32 {
        match self {
            Search::None => 0,
            Search::Puct(puct) => puct.simulations,
            Search::Gumbel(gumbel) => gumbel.simulations,
        }
    }
}

/// A job of one decision.
struct SingleMove<'a>(&'a Episode, &'a mut Option<Decision>);

impl Job for SingleMove<'_> {
    fn episode(&self) -> &Episode {
        self.0
    }

    fn chance(&mut self) -> Option<&mut Chance> {
        None
    }

    fn accept(&mut self, decision: Decision) -> Result<bool, Error> {
        *self.1 = Some(decision);
        Ok(false)
    }
}

/// The place of the highest score, and the first of equals.
#[inline(always)]
fn best(scores: impl Iterator<Item = f32>) -> usize {
    let (mut place, mut highest) = (0, f32::NEG_INFINITY);
    for (at, score) in scores.enumerate() {
        if score > highest {
            (place, highest) = (at, score);
        }
    }
    place
}

/// Standard Gumbel noise. Added to the logarithms of some weights, it makes the highest a draw
/// in proportion to them.
fn gumbel_noise(chance: &mut Chance) -> f32 {
    let uniform: f32 = rand_distr::Distribution::sample(&rand_distr::Open01, chance);
    -(-uniform.ln()).ln()
}

/// The place of one of `weights`, drawn in proportion to its power of `1 / temperature`.
fn draw(weights: &[f32], temperature: f32, chance: &mut Chance) -> usize {
    best(weights.iter().map(|weight| weight.ln() + temperature * gumbel_noise(chance)))
}
