//! Proving that a side wins within some turns. Unlike the bots' search, it passes over no move.
//!
//! Each call gives `None` if the positions that were allowed run out. What was proved is kept, so
//! the same call goes on from there. Repetition is left out, since the shortest win never repeats.

use merels::{Move, PointSet, Position, Side};
use rustc_hash::FxHashMap;

use crate::Puzzle;

/// What is known of a position.
#[derive(Clone, Copy)]
struct Bounds {
    /// It is not won in fewer turns than this.
    least: u8,
    /// It is won in this many.
    most: u8,
}

/// What comes of the solver's last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It no longer wins in time.
    Wrong,
    /// The other side holds out longest with this.
    Defence(Move),
    /// The other side has passed.
    MoveAgain,
}

#[derive(Clone)]
pub struct Prover {
    solver: Side,
    known: FxHashMap<u64, Bounds>,
    /// By the turns that are left, the move that last decided a position.
    killers: [Option<Move>; Puzzle::MAX_TURNS as usize + 1],
    pub nodes: u64,
    last_node: u64,
}

impl Prover {
    /// About a tenth of a millisecond's work.
    pub const STEP: u64 = 4096;

    pub fn new(solver: Side) -> Prover {
        Prover { solver, known: FxHashMap::default(), killers: [None; _], nodes: 0, last_node: 0 }
    }

    /// Lets the next calls visit about this many positions in all.
    pub fn allow(&mut self, nodes: u64) {
        self.last_node = self.nodes.saturating_add(nodes);
    }

    /// The fewest turns, up to `most`, in which the solver wins on its own turn in `position`.
    pub fn distance(&mut self, position: &Position, most: u8) -> Option<Option<u8>> {
        for turns in (1..=most).step_by(2) {
            if self.wins(position, turns)? {
                return Some(Some(turns));
            }
        }
        Some(None)
    }

    /// Up to `count` of the solver's moves that win within `turns`.
    pub fn winning_moves(&mut self, at: &Position, turns: u8, count: usize) -> Option<Vec<Move>> {
        let mut found = Vec::new();
        for (mv, next) in likeliest_first(at) {
            if found.len() < count && self.wins(&next, turns - 1)? {
                found.push(mv);
            }
        }
        Some(found)
    }

    /// What to do with `turns` left, where the solver cannot win in fewer.
    pub fn answer(&mut self, position: &Position, turns: u8) -> Option<Answer> {
        if !self.wins(position, turns)? {
            return Some(Answer::Wrong);
        }
        for (mv, next) in likeliest_first(position).filter(|_| turns.is_multiple_of(2)) {
            if turns <= 2 || !self.wins(&next, turns - 3)? {
                return Some(Answer::Defence(mv));
            }
        }
        Some(Answer::MoveAgain)
    }

    /// A shortest win against the longest defence, where that takes `turns`.
    pub fn line(&mut self, start: &Position, turns: u8) -> Option<Vec<Move>> {
        let (mut position, mut line) = (*start, Vec::new());
        for turns in (1..=turns).rev() {
            let mv = match self.answer(&position, turns)? {
                Answer::Defence(mv) => mv,
                _ => self.winning_moves(&position, turns, 1)?[0],
            };
            position = position.after(mv).unwrap_or(position);
            line.push(mv);
        }
        Some(line)
    }

    /// Whether the solver wins within `turns`, whoever is to move.
    pub fn wins(&mut self, position: &Position, turns: u8) -> Option<bool> {
        let outcome = position.outcome();
        if outcome.is_some() || turns == 0 {
            self.nodes += 1;
            return Some(outcome.is_some_and(|outcome| outcome.winner == Some(self.solver)));
        }
        if turns == 1 {
            return Some(self.wins_at_once(position));
        }
        // The quiet counter is no part of a position's key, and matters only near its limit.
        let is_near = |left: &u16| *left <= Puzzle::MAX_TURNS.into();
        let key =
            position.key() ^ u64::from(position.turns_until_draw().filter(is_near).unwrap_or(0));
        let known = self.known.get(&key).copied().unwrap_or(Bounds { least: 0, most: u8::MAX });
        if turns >= known.most || turns < known.least {
            return Some(turns >= known.most);
        }
        if self.nodes >= self.last_node {
            return None;
        }
        let wins = self.try_moves(position, turns)?;
        let bounds = self.known.entry(key).or_insert(known);
        if wins {
            bounds.most = turns;
        } else {
            bounds.least = turns + 1;
        }
        Some(wins)
    }

    /// Most of the work is here, where no order of the moves pays for itself.
    fn wins_at_once(&mut self, position: &Position) -> bool {
        let mut moves = self.killers[1].into_iter().chain(position.legal_moves());
        let winning = moves.find(|&mv| {
            self.nodes += 1;
            let outcome = position.after(mv).ok().and_then(|next| next.outcome());
            outcome.is_some_and(|outcome| outcome.winner == Some(self.solver))
        });
        self.killers[1] = winning.or(self.killers[1]);
        winning.is_some()
    }

    /// The solver needs one move that wins, and the other side one that does not lose.
    fn try_moves(&mut self, position: &Position, turns: u8) -> Option<bool> {
        let sought = position.side_to_move() == self.solver;
        let killer = self.killers[usize::from(turns)];
        if let Some(next) = killer.and_then(|mv| position.after(mv).ok())
            && self.wins(&next, turns - 1)? == sought
        {
            return Some(sought);
        }
        for (mv, next) in likeliest_first(position) {
            if Some(mv) != killer && self.wins(&next, turns - 1)? == sought {
                self.killers[usize::from(turns)] = Some(mv);
                return Some(sought);
            }
        }
        Some(!sought)
    }
}

/// Each move with the position after it: captures, then blocks, then the rest.
fn likeliest_first(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    let blocks = position.board().closers(position.pieces(!position.side_to_move()));
    let (mut moves, mut captures, mut urgent) = (Vec::with_capacity(64), 0, 0);
    position.legal_moves().for_each(|mv| {
        if mv.is_capture() {
            moves.insert(captures, mv);
            (captures, urgent) = (captures + 1, urgent + 1);
        } else if !blocks.is_disjoint(PointSet::from(mv.to())) {
            moves.insert(urgent, mv);
            urgent += 1;
        } else {
            moves.push(mv);
        }
    });
    moves.into_iter().filter_map(|mv| Some((mv, position.after(mv).ok()?)))
}
