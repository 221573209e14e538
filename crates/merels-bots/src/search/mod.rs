//! Alpha-beta search. This file has the root: deepening, and the ranking of its moves.

mod order;
mod score;
mod table;
mod tree;

use merels::{Game, Move, Rules};

use self::score::{INFINITY, distance, is_forced, to_evaluation};
use self::table::Table;
use self::tree::{Tree, Window};
use crate::evaluate::{Evaluator, Weights};
use crate::{Analysis, Failure, Hint, Request, Rng, SearchOptions, sorted};

/// About a twentieth of a millisecond's work, after which the clock and the stop are looked at.
pub const NODES_BETWEEN_CHECKS: u64 = 512;

/// A move at the root.
struct Candidate {
    mv: Move,
    /// What chance adds to its estimate, to vary play or to misjudge it.
    bias: i32,
    /// Its exact score with the line behind it, if it has ranked among those that are wanted.
    verdict: Option<(i32, Vec<Move>)>,
}

impl Candidate {
    /// A forced result is never misjudged.
    fn biased(&self, score: i32, sign: i32) -> i32 {
        if is_forced(score) || score.abs() == INFINITY { score } else { score + sign * self.bias }
    }

    fn rank(&self) -> i32 {
        self.verdict.as_ref().map_or(-INFINITY, |(score, _)| self.biased(*score, 1))
    }
}

/// A search that has no clock, and can be paused after any node.
pub struct Search {
    options: SearchOptions,
    /// The most that chance adds to a move's estimate.
    noise: u32,
    /// Other weights than the tuned ones.
    pub weights: Option<&'static Weights>,
    /// Why it has no table, and so finds no move.
    pub failure: Option<Failure>,
    tree: Tree,
    rules: Option<Rules>,
    /// Those before `current` have been searched to `depth`, and are in order, the best first.
    candidates: Vec<Candidate>,
    current: usize,
    depth: u8,
    /// Whether the move in hand is being scored exactly, or only compared with the others.
    is_exact: bool,
    /// Whether this depth began with a forced result in sight, and so passes over no move.
    is_thorough: bool,
    wanted: usize,
    also: Option<Move>,
    is_done: bool,
    /// The ranking at the last depth that was finished.
    finished: (u8, Vec<Hint>),
}

impl Search {
    pub fn new(options: SearchOptions, noise: u32) -> Search {
        let mut search = Search {
            options,
            noise,
            weights: None,
            failure: None,
            tree: Tree::new(),
            rules: None,
            candidates: Vec::new(),
            current: 0,
            depth: 0,
            is_exact: true,
            is_thorough: false,
            wanted: 1,
            also: None,
            is_done: true,
            finished: (0, Vec::new()),
        };
        search.make_table();
        search
    }

    fn make_table(&mut self) {
        // The old one goes first, since there may be no room for both.
        self.tree.table = Table::default();
        self.failure = Table::new(self.options.table_bytes()).map(|it| self.tree.table = it).err();
    }

    pub fn set_options(&mut self, options: SearchOptions) {
        let fits = self.failure.is_none() && options.table_bytes() == self.options.table_bytes();
        (self.options, self.is_done) = (options, true);
        if !fits {
            self.make_table();
        }
    }

    #[cfg(feature = "tables")]
    pub fn consult(&mut self, oracle: tree::Oracle) {
        self.tree.oracle = Some(oracle);
    }

    pub fn nodes(&self) -> u64 {
        self.tree.nodes
    }

    /// The share of its nodes or of its depth that it has used.
    pub fn progress(&self) -> f64 {
        let nodes = self.options.nodes.map_or(0.0, |budget| self.nodes() as f64 / budget as f64);
        let deepest = self.options.depth.unwrap_or(SearchOptions::MAX_DEPTH);
        nodes.max(f64::from(self.finished.0) / f64::from(deepest))
    }

    /// With `rng`, it is to play: chance has its say, and a lone move is not thought about.
    pub fn start(&mut self, game: &Game, request: &Request, rng: Option<&mut Rng>) {
        // Only a search by the clock may depend on those before it, since it never repeats anyway.
        let same_rules = self.rules.replace(game.rules()) == Some(game.rules());
        self.tree.table.begin(same_rules && self.options.time.is_some());
        let board = game.rules().board();
        let judge =
            self.weights.map_or(Evaluator::new(game.rules()), |own| Evaluator::with(board, own));
        let mut moves = self.tree.set_root(game, judge);
        let can_search = !game.is_over() && self.failure.is_none();
        moves.retain(|ranked| can_search && request.allows(ranked.mv));

        let is_playing = rng.is_some();
        let mut draws = rng.map(|rng| || rng.next_u32());
        let mut chance = || draws.as_mut().map_or(0, |draw| draw());
        // A small budget runs out partway, so the obvious moves come first, as a person sees them.
        let order = sorted(moves.iter().enumerate().map(|(at, it)| (-it.rank, chance(), at)));
        let bias = |chance: u32| (chance % (self.noise + 1)) as i32;
        self.candidates = (order.into_iter())
            .map(|(_, chance, at)| Candidate {
                mv: moves[at].mv,
                bias: bias(chance),
                verdict: None,
            })
            .collect();

        (self.wanted, self.also, self.finished) = (request.lines, request.also, (0, Vec::new()));
        (self.current, self.depth, self.is_thorough) = (0, 1, false);
        self.is_done = self.candidates.len() <= usize::from(is_playing);
        if !self.is_done {
            self.begin_move(false);
        }
    }

    /// Searches up to `nodes` more nodes, and says whether it has finished.
    pub fn advance(&mut self, nodes: u64) -> bool {
        let budget = self.options.nodes.unwrap_or(u64::MAX);
        let last_node = self.tree.nodes.saturating_add(nodes).min(budget);
        while !self.is_done
            && let Some(score) = self.tree.search(last_node)
        {
            self.take(score);
        }
        self.is_done |= self.tree.nodes >= budget;
        self.is_done
    }

    /// Finishes the first depth, whatever the budget.
    pub fn score_each_move(&mut self) {
        while !self.is_done
            && self.finished.0 == 0
            && let Some(score) = self.tree.search(u64::MAX)
        {
            self.take(score);
        }
    }

    /// The rank that the move in hand must beat to be among those that are wanted.
    fn bar(&self) -> i32 {
        let candidate = &self.candidates[self.current];
        if self.current < self.wanted || self.also == Some(candidate.mv) {
            return -INFINITY;
        }
        candidate.biased(self.candidates[self.wanted - 1].rank(), -1)
    }

    fn begin_move(&mut self, has_beaten_the_bar: bool) {
        let alpha = self.bar();
        self.is_exact = has_beaten_the_bar || alpha == -INFINITY;
        let beta = if self.is_exact { INFINITY } else { alpha + 1 };
        let window = Window { depth: self.depth.into(), alpha, beta };
        self.tree.begin_move(self.candidates[self.current].mv, window, self.is_thorough);
    }

    fn take(&mut self, score: i32) {
        let beats_the_bar = score > self.bar();
        if beats_the_bar && !self.is_exact {
            return self.begin_move(true);
        }
        let candidate = &mut self.candidates[self.current];
        candidate.verdict = beats_the_bar.then(|| (score, self.tree.line().to_vec()));
        let rank = candidate.rank();
        let place = self.candidates[..self.current].partition_point(|other| other.rank() >= rank);
        self.candidates[place..=self.current].rotate_right(1);
        self.current += 1;
        if self.current == self.candidates.len() {
            self.deepen();
        }
        if !self.is_done {
            self.begin_move(false);
        }
    }

    fn deepen(&mut self) {
        self.finished = (self.depth, self.hints());
        let scores = || self.ranked().map(|(_, score, _)| score);
        let is_proved = |score| is_forced(score) && distance(score) <= self.depth.into();
        let (all_forced, all_proved) = (scores().all(is_forced), scores().all(is_proved));
        let is_deepest = self.depth >= self.options.depth.unwrap_or(SearchOptions::MAX_DEPTH);
        // The first sight of a win may not be its shortest way, so that is looked for at once.
        let looks_again = all_forced && !self.is_thorough;
        self.is_done = !looks_again && (is_deepest || all_proved);
        self.depth += u8::from(!looks_again);
        (self.current, self.is_thorough) = (0, all_forced);
    }

    /// The wanted moves among those that have been searched to this depth.
    fn ranked(&self) -> impl Iterator<Item = (Move, i32, &[Move])> {
        let searched = self.candidates[..self.current].iter().enumerate();
        searched
            .filter(|(place, candidate)| *place < self.wanted || self.also == Some(candidate.mv))
            .filter_map(|(_, candidate)| {
                candidate.verdict.as_ref().map(|(score, line)| (candidate.mv, *score, &line[..]))
            })
    }

    fn hints(&self) -> Vec<Hint> {
        let hint = |(mv, score, rest): (Move, i32, &[Move])| Hint {
            mv,
            evaluation: to_evaluation(score),
            line: [&[mv], rest].concat(),
        };
        self.ranked().map(hint).collect()
    }

    /// All moves, the best so far first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.candidates.iter().map(|candidate| candidate.mv)
    }

    pub fn best_move(&self) -> Option<Move> {
        self.moves().next()
    }

    pub fn analysis(&self) -> Analysis {
        let (mut depth, mut hints) = self.finished.clone();
        // An unfinished depth counts once it has found a better move, or if there is no other.
        let so_far = self.hints();
        if so_far.len() >= hints.len()
            && so_far.first().map(|hint| hint.mv) != hints.first().map(|hint| hint.mv)
        {
            (depth, hints) = (self.depth, so_far);
        }
        Analysis { depth, nodes: self.nodes(), hints }
    }
}
