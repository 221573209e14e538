//! Gumbel search: sequential halving at the root, and below it a steady pull towards the
//! improved policy.

use super::tree::{Edge, Fork};
use super::{Chance, best, gumbel_noise};
use crate::Error;

/// Values count as if the most visited action had this many visits more.
const HEAD_START: f32 = 50.0;

/// The settings of Gumbel search. Its policy is the priors, shifted towards the values found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gumbel {
    /// How many simulations each step gets: 32.
    pub simulations: u32,
    /// How many of the root's actions it begins with: 16.
    pub considered: u32,
    /// The weight of the values against the priors: 0.5.
    pub scale: f32,
    /// In self-play, the scale of the noise that picks the actions to consider: 1.
    pub noise: f32,
}

impl Default for Gumbel {
    fn default() -> Gumbel {
        Gumbel { simulations: 32, considered: 16, scale: 0.5, noise: 1.0 }
    }
}

impl Gumbel {
    pub(super) fn check(&self) -> Result<(), Error> {
        Error::check_range("considered", self.considered as usize, 1, 1000)?;
        Error::check_number("scale", self.scale, 0.0, 1000.0)?;
        Error::check_number("noise", self.noise, 0.0, 1000.0)
    }

    /// What a difference of 1 in value adds to a logit. The scale is for values from 0 to 1.
    #[inline(always)]
    fn weight(&self, fork: Fork) -> f32 {
        (HEAD_START + fork.tally.most_visits as f32) * self.scale / 2.0
    }

    /// Writes the improved policy.
    #[inline(always)]
    fn improve(&self, fork: Fork, policy: &mut Vec<f32>) {
        let (untried, weight) = (mixed_value(fork), self.weight(fork));
        let values = fork.edges.iter().map(|edge| edge.value_or(untried));
        let highest = values.fold(-1.0, |a, b| if b > a { b } else { a });
        let gain = |value: f32| (weight * (value - highest)).exp();
        let untried_gain = gain(untried);
        policy.clear();
        policy.extend(fork.edges.iter().map(|edge| {
            edge.prior * if edge.visits == 0 { untried_gain } else { gain(edge.value_or(0.0)) }
        }));
        let scale = 1.0 / policy.iter().sum::<f32>();
        policy.iter_mut().for_each(|share| *share *= scale);
    }

    /// The action whose visits lag the most behind the improved policy.
    #[inline(always)]
    pub(super) fn select(&self, fork: Fork, scratch: &mut Vec<f32>) -> usize {
        let visits = fork.tally.visits;
        if visits == 0 {
            return best(fork.edges.iter().map(|edge| edge.prior));
        }
        self.improve(fork, scratch);
        let each = 1.0 / (1 + visits) as f32;
        best(scratch.iter().zip(fork.edges).map(|(share, it)| share - it.visits as f32 * each))
    }
}

/// The value of an untried action: the network's guess, mixed with what has been tried.
#[inline(always)]
fn mixed_value(Fork { edges, value, tally }: Fork) -> f32 {
    let (visits, mut priors, mut weighted) = (tally.visits, f32::MIN_POSITIVE, 0.0);
    for edge in edges.iter().filter(|edge| edge.visits > 0) {
        priors += edge.prior;
        weighted += edge.prior * edge.value_or(0.0);
    }
    (value + visits as f32 * (weighted / priors)) / (1 + visits) as f32
}

/// The contest at the root. A round visits each candidate once, and after some rounds the worse
/// half drops out.
#[derive(Default)]
pub struct Halving {
    /// Each one's place among the edges, and its logit with noise. The best come first.
    candidates: Vec<(usize, f32)>,
    /// How many simulations each stage between two halvings gets.
    stage: usize,
    rounds_left: usize,
    next: usize,
}

impl Halving {
    pub fn begin(&mut self, gumbel: &Gumbel, edges: &[Edge], mut chance: Option<&mut Chance>) {
        let mut noise = || chance.as_mut().map_or(0.0, |it| gumbel.noise * gumbel_noise(it));
        self.candidates.clear();
        self.candidates.extend(edges.iter().map(|edge| edge.prior.ln() + noise()).enumerate());
        self.candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.candidates.truncate(gumbel.considered.min(gumbel.simulations) as usize);
        let stages = self.candidates.len().next_power_of_two().ilog2().max(1);
        self.stage = (gumbel.simulations / stages) as usize;
        (self.rounds_left, self.next) = (self.rounds(), 0);
    }

    fn rounds(&self) -> usize {
        (self.stage / self.candidates.len()).max(1)
    }

    /// Whether the round has more to visit. Its simulations share no node but the root, so they
    /// can wait for the network together.
    pub fn is_in_round(&self) -> bool {
        self.next < self.candidates.len()
    }

    /// The root's edge for the next simulation.
    pub fn next(&mut self, gumbel: &Gumbel, root: Fork) -> usize {
        if !self.is_in_round() {
            (self.rounds_left, self.next) = (self.rounds_left - 1, 0);
            if self.rounds_left == 0 {
                self.rank(gumbel, root);
                self.candidates.truncate(self.candidates.len().div_ceil(2).max(2));
                self.rounds_left = self.rounds();
            }
        }
        self.next += 1;
        self.candidates[self.next - 1].0
    }

    fn rank(&mut self, gumbel: &Gumbel, root: Fork) {
        let (weight, edges) = (gumbel.weight(root), root.edges);
        let score = |&(at, logit): &(usize, f32)| logit + weight * edges[at].value_or(-1.0);
        self.candidates.sort_by(|a, b| score(b).total_cmp(&score(a)));
    }

    /// The place of the action, the policy and the value.
    pub fn conclude(&mut self, gumbel: &Gumbel, root: Fork) -> (usize, Vec<f32>, f32) {
        self.rank(gumbel, root);
        let (mut policy, untried) = (Vec::new(), mixed_value(root));
        gumbel.improve(root, &mut policy);
        let value = policy.iter().zip(root.edges).map(|(p, it)| p * it.value_or(untried)).sum();
        (self.candidates[0].0, policy, value)
    }
}
