//! Many searches that share each call of the network.

use merels::Turn;

use super::gumbel::Halving;
use super::tree::{ROOT, Tree};
use super::{Chance, Decision, MOST_SIMULATIONS, Network, Search, best, draw};
use crate::{Episode, Error, memory};

const LARGEST_BATCH: usize = 1 << 16;

/// Something that needs one decision after another.
pub trait Job {
    /// The game that needs the next one. It is not over.
    fn episode(&self) -> &Episode;

    /// The source of noise, if the search is to explore.
    fn chance(&mut self) -> Option<&mut Chance>;

    /// Takes a decision, and says whether it needs another.
    fn accept(&mut self, decision: Decision) -> Result<bool, Error>;
}

/// A job with its search.
struct Plot<J> {
    job: J,
    tree: Tree,
    halving: Halving,
    /// How many simulations have been begun, or `None` until the network has seen the root.
    begun: Option<u32>,
    /// The nodes that await the network.
    waiting: Vec<u32>,
}

pub struct Forest {
    search: Search,
    batch: usize,
    scratch: Vec<f32>,
}

impl Forest {
    /// The network is given `batch` states at most.
    pub fn new(search: Search, batch: usize) -> Result<Forest, Error> {
        search.check()?;
        Error::check_range("batch", batch, 1, LARGEST_BATCH)?;
        Ok(Forest { search, batch, scratch: Vec::new() })
    }

    /// Sees each job through, and gives it to `finish`. A new one takes its place at once.
    pub fn work<J: Job, N: Network>(
        &mut self,
        mut jobs: impl Iterator<Item = J>,
        network: &mut N,
        mut finish: impl FnMut(J) -> Result<(), N::Error>,
    ) -> Result<(), N::Error> {
        let room = self.batch.min(MOST_SIMULATIONS / self.search.simulations().max(1) as usize);
        let (mut plots, mut turns) = (Vec::<Plot<J>>::new(), Vec::<Turn>::new());
        let mut occurrences = Vec::new();
        loop {
            for job in jobs.by_ref().take(room - plots.len()) {
                memory::push(&mut plots, Plot::new(job))?;
            }
            if plots.is_empty() {
                return Ok(());
            }
            // As games end, each of the others may ask about more states at once.
            let (share, mut at, mut visited) = (self.batch / plots.len(), 0, 0);
            turns.clear();
            occurrences.clear();
            while let Some(plot) = plots.get_mut(at) {
                memory::check_now_and_then(visited)?;
                visited += 1;
                if self.gather(plot, share)? {
                    memory::reserve(&mut turns, plot.waiting.len())?;
                    turns.extend(plot.waiting.iter().map(|&node| *plot.tree.turn(node)));
                    memory::reserve(&mut occurrences, plot.waiting.len())?;
                    occurrences.extend(plot.waiting.iter().map(|&it| plot.tree.occurrences(it)));
                    at += 1;
                } else {
                    finish(plots.swap_remove(at).job)?;
                }
            }
            if !turns.is_empty() {
                let predictions = network.predict_with_occurrences(&turns, &occurrences)?;
                Error::check_length("the predictions", turns.len(), predictions.len())?;
                let mut rows = (0..turns.len()).map(|row| predictions.of(row));
                for (at, plot) in plots.iter_mut().enumerate() {
                    memory::check_now_and_then(at)?;
                    self.absorb(plot, &mut rows)?;
                }
            }
        }
    }

    /// Searches until up to `share` nodes await the network. It says no once the job is done.
    fn gather<J: Job>(&mut self, plot: &mut Plot<J>, share: usize) -> Result<bool, Error> {
        let Plot { job, tree, halving, waiting, .. } = plot;
        while let Some(begun) = &mut plot.begun {
            let has_more = *begun < self.search.simulations();
            let may_overlap = waiting.len() < share && halving.is_in_round();
            if !(waiting.is_empty() || has_more && may_overlap) {
                return Ok(true);
            }
            let leaf = match &self.search {
                Search::Puct(puct) if has_more => {
                    tree.descend(job.episode(), puct.select(tree.fork(ROOT)), |fork| {
                        puct.select(fork)
                    })?
                }
                Search::Gumbel(gumbel) if has_more => {
                    let first = halving.next(gumbel, tree.fork(ROOT));
                    tree.descend(job.episode(), first, |fork| {
                        gumbel.select(fork, &mut self.scratch)
                    })?
                }
                _ => {
                    let decision = self.conclude(job, tree, halving);
                    if !job.accept(decision)? {
                        return Ok(false);
                    }
                    break;
                }
            };
            waiting.extend(leaf);
            *begun += 1;
        }
        plot.begun = None;
        tree.restart(job.episode())?;
        waiting.push(ROOT);
        Ok(true)
    }

    fn absorb<'a, J: Job>(
        &self,
        plot: &mut Plot<J>,
        rows: impl Iterator<Item = (&'a [(u16, f32)], f32)>,
    ) -> Result<(), Error> {
        let Plot { job, tree, halving, waiting, begun } = plot;
        for (node, (priors, value)) in waiting.drain(..).zip(rows) {
            tree.expand(node, priors, value)?;
        }
        if begun.is_none() {
            *begun = Some(0);
            match (&self.search, job.chance()) {
                (Search::Puct(puct), Some(chance)) => puct.add_noise(tree.root_edges_mut(), chance),
                (Search::Gumbel(it), chance) => halving.begin(it, tree.fork(ROOT).edges, chance),
                _ => {}
            }
        }
        Ok(())
    }

    fn conclude(&self, job: &mut impl Job, tree: &Tree, halving: &mut Halving) -> Decision {
        let (root, turns) = (tree.fork(ROOT), job.episode().turns());
        let (place, shares, value) = match &self.search {
            Search::Puct(puct) => puct.conclude(root, turns, job.chance()),
            Search::Gumbel(gumbel) => halving.conclude(gumbel, root),
            Search::None => {
                let priors: Vec<f32> = root.edges.iter().map(|edge| edge.prior).collect();
                let drawn = job.chance().map(|chance| draw(&priors, 1.0, chance));
                (drawn.unwrap_or_else(|| best(priors.iter().copied())), priors, root.value)
            }
        };
        let mut policy: Vec<_> = root.edges.iter().map(|edge| edge.id).zip(shares).collect();
        policy.sort_unstable_by_key(|&(id, _)| id);
        Decision { action: root.edges[place].id.into(), policy, value: value.clamp(-1.0, 1.0) }
    }
}

impl<J> Plot<J> {
    fn new(job: J) -> Plot<J> {
        Plot {
            job,
            tree: Tree::default(),
            halving: Halving::default(),
            begun: None,
            waiting: vec![],
        }
    }
}
