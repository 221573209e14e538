//! What a game's past changes in the tables' answers.
//!
//! The shortest way to a win never repeats itself, so under `repetition` a game is won exactly if
//! it can be won without entering a position that is one occurrence short of the draw. The stored
//! distances are lower bounds on that. This follows the winner's best plan, solves the part of the
//! game that it has seen with those positions drawn, and repeats until the plan meets nothing new.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use merels::{Game, Outcome, Position, Rules, Side};

use crate::error::{Error, Result};
use crate::memory::reserve;
use crate::sector::{arrange, successors};
use crate::{Tables, Value, Verdict};

/// The distance of a position that is not won after all.
const NEVER: u32 = u32::MAX;
/// About a millisecond's work.
const NODES_BETWEEN_CHECKS: usize = 128;

/// What a game adds to its position: how it has ended, and what would draw it by repetition.
///
/// The default is no history at all. A probe keeps here what it has worked out, so one that was
/// stopped goes on from there.
#[derive(Debug, Default)]
pub struct History {
    pub(crate) outcome: Option<Outcome>,
    /// Those that the graph has yet to take in.
    near_repetitions: Vec<Pieces>,
    graph: Graph,
}

impl History {
    /// That of `game` at its present position.
    pub fn of(game: &Game) -> History {
        let near_repetitions = game.near_repetitions(usize::MAX).map(Pieces::of).collect();
        History { outcome: game.outcome(), near_repetitions, graph: Graph::default() }
    }

    pub(crate) fn has_near_repetitions(&self) -> bool {
        !self.near_repetitions.is_empty() || !self.graph.drawn.is_empty()
    }

    /// The verdict on `next`, when a quiet move has just led there.
    pub(crate) fn correct(
        &mut self,
        tables: &Tables,
        next: &Position,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Verdict> {
        let stored = tables.probe(next)?;
        if stored.value == Value::Draw {
            return Ok(stored);
        }
        while let Some(&pieces) = self.near_repetitions.last() {
            self.graph.add_draw(pieces, tables.probe(&pieces.position(next.rules()))?)?;
            self.near_repetitions.pop();
        }
        let root = self.graph.find_or_add(Pieces::of(next), stored)?;
        let most = next.turns_until_draw().unwrap_or(u16::MAX).into();
        loop {
            self.graph.solve()?;
            let distance = self.graph.nodes[root].distance;
            if distance > most {
                return Ok(Verdict::DRAW);
            }
            if !self.graph.explore(tables, next.rules(), root, goes_on)? {
                return Ok(Verdict::new(stored.value, distance as u16));
            }
        }
    }
}

/// A position of the moving phase, as repetition compares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pieces {
    mover: u32,
    opponent: u32,
    side: Side,
}

impl Pieces {
    fn of(position: &Position) -> Pieces {
        let side = position.side_to_move();
        let [mover, opponent] = [side, !side].map(|side| position.pieces(side).bits());
        Pieces { mover, opponent, side }
    }

    /// With White in the mover's place, and a fresh quiet counter.
    fn position(self, rules: Rules) -> Position {
        arrange(rules, self.mover, self.opponent)
    }

    /// No fewer turns than this lead to `other`, since each moves one piece.
    fn turns_to(self, other: Pieces) -> u32 {
        let (ours, theirs) = match self.side == other.side {
            true => (other.mover, other.opponent),
            false => (other.opponent, other.mover),
        };
        let [ours, theirs] = [ours & !self.mover, theirs & !self.opponent].map(u32::count_ones);
        (2 * ours).saturating_sub(1).max(2 * theirs)
    }
}

/// A position that the tables call won or lost.
#[derive(Clone, Debug)]
struct Node {
    pieces: Pieces,
    is_won: bool,
    /// What is known so far, which is never too great.
    distance: u32,
    /// The quiet moves that the tables leave won, once they have been looked at.
    successors: Option<Box<[usize]>>,
}

impl Node {
    fn winner(&self) -> Side {
        if self.is_won { self.pieces.side } else { !self.pieces.side }
    }
}

#[derive(Debug, Default)]
struct Graph {
    nodes: Vec<Node>,
    places: HashMap<Pieces, usize>,
    /// The positions that repetition draws, as the tables have them.
    drawn: Vec<Node>,
    is_solved: bool,
}

impl Graph {
    fn find_or_add(&mut self, pieces: Pieces, stored: Verdict) -> Result<usize> {
        reserve(&mut self.nodes, 1)?;
        self.places.try_reserve(1).map_err(Error::memory(size_of::<Node>() * self.nodes.len()))?;
        Ok(*self.places.entry(pieces).or_insert_with(|| {
            let (is_won, distance) =
                (stored.value == Value::Win, stored.distance.unwrap_or(0).into());
            self.nodes.push(Node { pieces, is_won, distance, successors: None });
            self.nodes.len() - 1
        }))
    }

    fn add_draw(&mut self, pieces: Pieces, stored: Verdict) -> Result<()> {
        if stored.value != Value::Draw {
            let at = self.find_or_add(pieces, stored)?;
            self.drawn.push(self.nodes[at].clone());
            self.nodes[at].distance = NEVER;
        }
        Ok(())
    }

    /// Whether the shortest way from an unexplored `node` could run into a draw. Along that way
    /// the stored distance falls with each turn.
    fn may_be_spoilt(&self, node: &Node) -> bool {
        self.drawn.iter().any(|drawn| {
            drawn.winner() == node.winner()
                && drawn.distance + node.pieces.turns_to(drawn.pieces).max(1) <= node.distance
        })
    }

    /// Follows the winner's best moves from `root`, and all of the loser's. Says whether that met
    /// anything new.
    fn explore(
        &mut self,
        tables: &Tables,
        rules: Rules,
        root: usize,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        let (mut waiting, mut is_seen, mut expanded) = (vec![root], Vec::new(), 0);
        while let Some(at) = waiting.pop() {
            is_seen.resize(self.nodes.len(), false);
            if std::mem::replace(&mut is_seen[at], true) {
                continue;
            }
            if self.nodes[at].successors.is_none() && self.may_be_spoilt(&self.nodes[at]) {
                self.expand(tables, rules, at)?;
                expanded += 1;
                if expanded % NODES_BETWEEN_CHECKS == 0 && !goes_on() {
                    return Err(Error::Stopped);
                }
            }
            let Node { is_won, successors: Some(successors), .. } = &self.nodes[at] else {
                continue;
            };
            let is_open = |&next: &usize| self.nodes[next].distance != NEVER;
            if *is_won {
                let open = successors.iter().copied().filter(is_open);
                waiting.extend(open.min_by_key(|&next| self.nodes[next].distance));
            } else if successors.iter().all(is_open) {
                waiting.extend(successors);
            }
        }
        Ok(expanded > 0)
    }

    fn expand(&mut self, tables: &Tables, rules: Rules, at: usize) -> Result<()> {
        let Node { pieces, is_won, .. } = self.nodes[at];
        let (position, mut found) = (pieces.position(rules), Vec::new());
        for (_, next) in successors(&position).filter(|(mv, _)| !mv.is_capture()) {
            let stored = tables.probe(&next)?;
            if stored.value == if is_won { Value::Loss } else { Value::Win } {
                found.push(
                    self.find_or_add(Pieces { side: !pieces.side, ..Pieces::of(&next) }, stored)?,
                );
            }
        }
        (self.nodes[at].successors, self.is_solved) = (Some(found.into()), false);
        Ok(())
    }

    /// Works backwards from the unexplored positions, whose distances it takes on trust.
    fn solve(&mut self) -> Result<()> {
        if self.is_solved {
            return Ok(());
        }
        let (mut edges, mut unsettled, mut settled) = (Vec::new(), Vec::new(), Vec::new());
        reserve(&mut unsettled, self.nodes.len())?;
        reserve(&mut settled, self.nodes.len())?;
        for (at, node) in self.nodes.iter().enumerate() {
            let successors = node.successors.as_deref().unwrap_or_default();
            reserve(&mut edges, successors.len())?;
            edges.extend(successors.iter().map(|&next| (next, at)));
            // A winner needs one move that is settled, and a loser has to have them all.
            unsettled.push(if node.is_won { 1 } else { successors.len() });
        }
        for (at, node) in self.nodes.iter_mut().enumerate() {
            match node.successors {
                Some(_) => node.distance = NEVER,
                None => {
                    settled.extend((node.distance != NEVER).then_some(Reverse((node.distance, at))))
                }
            }
        }
        edges.sort_unstable();
        let mut settled = BinaryHeap::from(settled);
        while let Some(Reverse((distance, at))) = settled.pop() {
            let first = edges.partition_point(|&(next, _)| next < at);
            for &(_, before) in edges[first..].iter().take_while(|&&(next, _)| next == at) {
                if unsettled[before] == 1 {
                    self.nodes[before].distance = distance + 1;
                    settled.push(Reverse((distance + 1, before)));
                }
                unsettled[before] = unsettled[before].saturating_sub(1);
            }
        }
        self.is_solved = true;
        Ok(())
    }
}
