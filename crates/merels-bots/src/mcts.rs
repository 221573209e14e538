//! Monte Carlo tree search: UCT with one random rollout for each simulation.

use merels::{Game, Move, Outcome, Playouts, Position, Side};

use crate::history::NearRepetitions;
use crate::{Failure, MctsOptions, Rng};

/// At this size, 80 MB, the tree stops growing and rollouts start from its leaves.
const MOST_NODES: usize = 4_000_000;

struct Node {
    mv: Option<Move>,
    visits: u32,
    /// Of the side that made the move: two for a win, and one for a draw.
    half_points: u32,
    first_child: u32,
    children: u16,
    /// How many of the children, from the first, have been visited.
    tried: u16,
}

impl Node {
    fn new(mv: Option<Move>) -> Node {
        Node { mv, visits: 0, half_points: 0, first_child: 0, children: 0, tried: 0 }
    }

    fn child_indexes(&self) -> std::ops::Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }
}

pub struct Mcts {
    options: MctsOptions,
    root: Position,
    near_repetitions: NearRepetitions,
    /// Why the tree could not grow, if it could not.
    pub failure: Option<Failure>,
    /// The root is first, and each node's children are side by side.
    nodes: Vec<Node>,
    path: Vec<(usize, Side)>,
    playouts: Playouts,
    rng: Rng,
}

impl Mcts {
    pub fn new(options: MctsOptions) -> Mcts {
        Mcts {
            options,
            root: Position::default(),
            near_repetitions: NearRepetitions::default(),
            failure: None,
            nodes: vec![Node::new(None)],
            path: Vec::new(),
            playouts: Playouts::new(),
            rng: Rng::new(0),
        }
    }

    pub fn start(&mut self, game: &Game, rng: &mut Rng) {
        (self.root, self.failure, self.rng) = (*game.position(), None, rng.fork());
        self.near_repetitions.follow(game);
        self.nodes.clear();
        self.nodes.push(Node::new(None));
        if !game.is_over() {
            self.expand(0, game.position());
        }
    }

    pub fn simulations(&self) -> u64 {
        self.nodes[0].visits.into()
    }

    /// Runs up to `simulations` more, and says whether it has finished.
    pub fn advance(&mut self, simulations: u64) -> bool {
        if self.nodes[0].children <= 1 || self.failure.is_some() {
            return true;
        }
        let budget: u64 = self.options.simulations.unwrap_or(MctsOptions::MAX_SIMULATIONS).into();
        for _ in 0..simulations.min(budget - self.simulations()) {
            self.simulate();
        }
        self.simulations() == budget
    }

    pub fn progress(&self) -> f64 {
        self.options.simulations.map_or(0.0, |all| self.simulations() as f64 / f64::from(all))
    }

    /// The move with the most visits, and among those the most points.
    pub fn best_move(&self) -> Option<Move> {
        let children = &self.nodes[self.nodes[0].child_indexes()];
        children
            .iter()
            .max_by_key(|child| (child.visits, child.half_points))?
            .mv
            .filter(|_| self.failure.is_none())
    }

    fn simulate(&mut self) {
        self.path.clear();
        let winner = self.descend().and_then(|outcome| outcome.winner);
        self.nodes[0].visits += 1;
        for &(index, mover) in &self.path {
            self.nodes[index].visits += 1;
            self.nodes[index].half_points += winner.map_or(1, |side| 2 * u32::from(side == mover));
        }
    }

    /// Walks down the tree to a new node and plays on at random. `None` is a draw.
    fn descend(&mut self) -> Option<Outcome> {
        let (mut index, mut position) = (0, self.root);
        while self.nodes[index].children > 0 {
            index = self.select(index);
            self.path.push((index, position.side_to_move()));
            position.play(self.nodes[index].mv?).ok()?;
            if let Some(outcome) = position.outcome() {
                return Some(outcome);
            }
            if self.near_repetitions.contains(position.key()) {
                return None;
            }
            let Node { visits, children, .. } = self.nodes[index];
            if visits > 0 && children == 0 && self.nodes.len() < MOST_NODES {
                self.expand(index, &position);
            }
        }
        let rng = &mut self.rng;
        self.playouts.play(&position, || rng.next_u32()).outcome
    }

    fn expand(&mut self, index: usize, position: &Position) {
        let (first, moves) = (self.nodes.len(), position.legal_moves());
        if self.nodes.try_reserve(moves.len()).is_err() {
            self.failure = Some(Failure::out_of_memory(2 * size_of_val(&self.nodes[..])));
            return;
        }
        for mv in moves {
            self.nodes.push(Node::new(Some(mv)));
        }
        self.nodes[index].children = (self.nodes.len() - first) as u16;
        self.nodes[index].first_child = first as u32;
    }

    /// A child that has had no visit, at random, or else the one with the highest UCB1.
    fn select(&mut self, index: usize) -> usize {
        let parent = &mut self.nodes[index];
        let (children, visits) = (parent.child_indexes(), parent.visits);
        if parent.tried < parent.children {
            let next = children.start + usize::from(parent.tried);
            parent.tried += 1;
            self.nodes.swap(next, next + self.rng.below((children.end - next) as u32) as usize);
            return next;
        }
        // The platform's own logarithm could differ in its last bit, and so change a game.
        let urge = f64::from(self.options.exploration) / 1000.0 * libm::log(visits.into()).sqrt();
        let (mut best, mut highest) = (children.start, 0.0);
        for child in children {
            let Node { visits, half_points, .. } = self.nodes[child];
            let share = 1.0 / f64::from(visits);
            let bound = 0.5 * f64::from(half_points) * share + urge * share.sqrt();
            if bound > highest {
                (best, highest) = (child, bound);
            }
        }
        best
    }
}
