//! The nodes and counts of one search, whatever chooses its way down.

use std::ops::Range;

use merels::{Game, Side, Turn};

use crate::{Actions, Episode, Error, memory, rewards};

pub const ROOT: u32 = 0;

/// An action of a node. Its values are for the player who takes it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub id: u16,
    pub prior: f32,
    pub visits: u32,
    mean: f32,
    /// [`ROOT`] until it has been taken.
    child: u32,
}

impl Edge {
    /// Its mean value, or `unknown` before its first visit.
    #[inline(always)]
    pub fn value_or(&self, unknown: f32) -> f32 {
        if self.visits == 0 { unknown } else { self.mean }
    }
}

/// The sums over a node's edges, kept so that a selection need not add them up.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub visits: u32,
    pub total: f32,
    /// Those of its most visited edge.
    pub most_visits: u32,
}

struct Node {
    turn: Turn,
    /// The key of its position, if repetition could bring that back.
    key: Option<u64>,
    occurrences: u8,
    parent: u32,
    /// The edge that leads here.
    entrance: u32,
    edges: Range<u32>,
    /// For the player who acts: the network's guess, or the result if the game is over.
    value: f32,
    is_over: bool,
    tally: Tally,
}

impl Node {
    fn player(&self) -> Side {
        self.turn.position().side_to_move()
    }
}

/// A node as a rule of selection sees it.
#[derive(Clone, Copy)]
pub struct Fork<'a> {
    pub edges: &'a [Edge],
    /// The network's guess.
    pub value: f32,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Tree {
    /// Leaves only a root, which awaits the network.
    pub fn restart(&mut self, episode: &Episode) -> Result<(), Error> {
        self.nodes.clear();
        self.edges.clear();
        self.push(*episode.turn(), ROOT, 0, None, episode.occurrences(), None)
    }

    pub fn turn(&self, node: u32) -> &Turn {
        &self.nodes[node as usize].turn
    }

    pub fn occurrences(&self, node: u32) -> u8 {
        self.nodes[node as usize].occurrences
    }

    #[inline(always)]
    pub fn fork(&self, node: u32) -> Fork<'_> {
        let Node { ref edges, value, tally, .. } = self.nodes[node as usize];
        Fork { edges: &self.edges[edges.start as usize..edges.end as usize], value, tally }
    }

    pub fn root_edges_mut(&mut self) -> &mut [Edge] {
        &mut self.edges[..self.nodes[0].edges.end as usize]
    }

    /// Runs a simulation through the root's edge `first`, and on as `select` says. It gives the
    /// new node that awaits the network, or `None` if it met the end of the game.
    #[inline(always)]
    pub fn descend(
        &mut self,
        root: &Episode,
        first: usize,
        mut select: impl FnMut(Fork) -> usize,
    ) -> Result<Option<u32>, Error> {
        let (mut node, mut edge) = (ROOT, first);
        loop {
            let (child, is_new) = match self.edges[edge].child {
                ROOT => (self.grow(root, node, edge)?, true),
                child => (child, false),
            };
            if self.nodes[child as usize].is_over {
                self.back_up(child);
                return Ok(None);
            }
            if is_new {
                return Ok(Some(child));
            }
            node = child;
            edge = self.nodes[node as usize].edges.start as usize + select(self.fork(node));
        }
    }

    /// Gives a node what the network said of it.
    pub fn expand(&mut self, node: u32, priors: &[(u16, f32)], value: f32) -> Result<(), Error> {
        if priors.is_empty() {
            return Err(Error::StateIsOver);
        }
        let first = self.edges.len() as u32;
        let edge = |&(id, prior): &_| Edge { id, prior, visits: 0, mean: 0.0, child: ROOT };
        memory::reserve(&mut self.edges, priors.len())?;
        self.edges.extend(priors.iter().map(edge));
        let expanded = &mut self.nodes[node as usize];
        (expanded.edges, expanded.value) = (first..self.edges.len() as u32, value);
        self.back_up(node);
        Ok(())
    }

    fn grow(&mut self, root: &Episode, parent: u32, edge: usize) -> Result<u32, Error> {
        let mut turn = *self.turn(parent);
        let ids = Actions::of(turn.position().board());
        let is_whole = ids.apply(&mut turn, self.edges[edge].id.into())?.is_some();
        let position = turn.position();
        let game = root.recent().filter(|_| is_whole);
        let key = game.map(|_| position.key());
        let before = |game: &Game| game.occurrences_of(position) + self.count_on_path(parent, key);
        let occurrences = game.map_or(0, before) + 1;
        let repeats = position.rules().draws_by_repetition(occurrences);
        let result = match position.outcome() {
            // Passes have been made, so if one is still due they never end.
            None => (repeats || position.must_pass()).then_some(0.0),
            outcome => Some(rewards(outcome)[position.side_to_move() as usize]),
        };
        self.edges[edge].child = self.nodes.len() as u32;
        self.push(turn, parent, edge as u32, key, occurrences as u8, result)?;
        Ok(self.edges[edge].child)
    }

    fn push(
        &mut self,
        turn: Turn,
        parent: u32,
        entrance: u32,
        key: Option<u64>,
        occurrences: u8,
        end: Option<f32>,
    ) -> Result<(), Error> {
        let (value, is_over) = (end.unwrap_or_default(), end.is_some());
        let tally = Tally::default();
        let node =
            Node { turn, key, occurrences, parent, entrance, edges: 0..0, value, is_over, tally };
        memory::push(&mut self.nodes, node)
    }

    /// How many nodes have `key`, from `node` up to just below the root.
    fn count_on_path(&self, mut node: u32, key: Option<u64>) -> u32 {
        let mut count = 0;
        while node != ROOT {
            count += u32::from(self.nodes[node as usize].key == key);
            node = self.nodes[node as usize].parent;
        }
        count
    }

    /// Adds a node's value to each edge above it. The sign goes by who acts, not by depth, since
    /// one player can take several steps running.
    fn back_up(&mut self, mut node: u32) {
        let leaf = &self.nodes[node as usize];
        let (player, value) = (leaf.player(), leaf.value);
        while node != ROOT {
            let Node { parent, entrance, .. } = self.nodes[node as usize];
            let (above, edge) =
                (&mut self.nodes[parent as usize], &mut self.edges[entrance as usize]);
            let gain = if above.player() == player { value } else { -value };
            edge.visits += 1;
            edge.mean += (gain - edge.mean) / edge.visits as f32;
            above.tally.visits += 1;
            above.tally.total += gain;
            above.tally.most_visits = above.tally.most_visits.max(edge.visits);
            node = parent;
        }
    }
}
