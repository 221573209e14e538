//! AlphaZero's rule of selection, and its noise.

use rand_distr::{Distribution, Gamma};

use super::tree::{Edge, Fork};
use super::{Chance, best};
use crate::Error;

/// How much worse than its node an untried action is taken to be.
const DOUBT: f32 = 0.1;

/// The settings of PUCT. Its policy is the share of the visits that each action got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puct {
    /// How many simulations each step gets: 200.
    pub simulations: u32,
    /// The weight of the priors against the values: 1.5.
    pub c: f32,
    /// In self-play, the share of the root's priors that is Dirichlet noise: 0.25.
    pub noise: f32,
    /// The concentration of that noise: 0.5.
    pub alpha: f32,
    /// In self-play, actions are drawn by their visits to the power of one over this: 1.
    pub temperature: f32,
    /// After this many whole moves, the most visited action is taken instead: 30.
    pub temperature_turns: u32,
}

impl Default for Puct {
    fn default() -> Puct {
        Puct {
            simulations: 200,
            c: 1.5,
            noise: 0.25,
            alpha: 0.5,
            temperature: 1.0,
            temperature_turns: 30,
        }
    }
}

impl Puct {
    pub(super) fn check(&self) -> Result<(), Error> {
        Error::check_number("c", self.c, 0.0, 1000.0)?;
        Error::check_number("noise", self.noise, 0.0, 1.0)?;
        Error::check_number("alpha", self.alpha, 0.001, 1000.0)?;
        Error::check_number("temperature", self.temperature, 0.0, 1000.0)
    }

    #[inline(always)]
    pub(super) fn select(&self, Fork { edges, value, tally }: Fork) -> usize {
        let seen = (1 + tally.visits) as f32;
        let (untried, reach) = ((value + tally.total) / seen - DOUBT, self.c * seen.sqrt());
        let score = |it: &Edge| it.value_or(untried) + reach * it.prior / (1 + it.visits) as f32;
        best(edges.iter().map(score))
    }

    pub(super) fn add_noise(&self, edges: &mut [Edge], chance: &mut Chance) {
        let Ok(gamma) = Gamma::new(f64::from(self.alpha), 1.0) else { return };
        let draw = |_| gamma.sample(chance).max(f64::MIN_POSITIVE);
        let draws: Vec<f64> = edges.iter().map(draw).collect();
        let total: f64 = draws.iter().sum();
        for (edge, draw) in edges.iter_mut().zip(draws) {
            edge.prior += self.noise * ((draw / total) as f32 - edge.prior);
        }
    }

    /// The place of the action, the policy and the value.
    pub(super) fn conclude(
        &self,
        Fork { edges, tally, .. }: Fork,
        turns: u64,
        chance: Option<&mut Chance>,
    ) -> (usize, Vec<f32>, f32) {
        let visits = tally.visits as f32;
        let policy: Vec<f32> = edges.iter().map(|edge| edge.visits as f32 / visits).collect();
        let is_warm = self.temperature > 0.0 && turns < self.temperature_turns.into();
        let place = match chance.filter(|_| is_warm) {
            Some(chance) => super::draw(&policy, self.temperature, chance),
            // Values only settle a tie in the visits.
            None => best(edges.iter().map(|it| it.visits as f32 + it.value_or(-1.0) / 4.0)),
        };
        (place, policy, tally.total / visits)
    }
}
