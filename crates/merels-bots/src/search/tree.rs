//! Alpha-beta below the root.
//!
//! It keeps its own stack of frames rather than recursing, so that it can pause at any node and
//! go on later with the very result that it would have had.

use merels::{Game, Move, Position};

use super::order::{Ordering, Ranked, bring_forward, may_capture};
use super::score::{INFINITY, MAX_PLY, WIN, distance, from_earlier, is_forced};
use super::table::{Bound, Entry, Table};
use crate::evaluate::Evaluator;
use crate::history::NearRepetitions;

/// With more quiet turns left than this beyond its depth, a search hardly feels the limit.
const FAR_FROM_A_DRAW: i32 = 16;

/// How deep a position is searched, and the bounds between which its score is wanted exactly.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

/// How the move in hand is being searched. Each is tried only if the one before succeeds.
#[derive(Clone, Copy, Default, PartialEq)]
enum Probe {
    /// Less deeply, and only to see whether it beats the best so far.
    Reduced,
    /// Only to see whether it beats the best so far.
    Scout,
    #[default]
    Full,
}

#[derive(Clone, Default)]
struct Frame {
    position: Position,
    key: u64,
    window: Window,
    /// Whether the exact score is wanted, with the line that leads to it.
    is_principal: bool,
    /// Whether the shortest way to a forced result is sought, so that no move may be passed over.
    is_thorough: bool,
    estimate: i32,
    best: i32,
    /// The move that last raised alpha.
    best_move: Option<Move>,
    /// The table's move, which is searched before the others are even listed.
    remembered: Option<Move>,
    /// Where its moves begin in the shared list, which of them is next, and where they end.
    first: usize,
    next: usize,
    end: usize,
    is_listed: bool,
    tried: i32,
    current: Option<Move>,
    probe: Probe,
    line: Vec<Move>,
}

/// A frame's score, or `None` if it waits for the search of a move.
type Score = Option<i32>;

/// Gives the score of a position whose result is known.
pub type Oracle = Box<dyn Fn(&Position) -> Option<i32> + Send + Sync>;

pub struct Tree {
    pub oracle: Option<Oracle>,
    pub table: Table,
    pub nodes: u64,
    evaluator: Evaluator,
    ordering: Ordering,
    near_repetitions: NearRepetitions,
    frames: Vec<Frame>,
    /// The frame that is to be entered next.
    ply: usize,
    moves: Vec<Ranked>,
}

impl Tree {
    pub fn new() -> Tree {
        Tree {
            oracle: None,
            table: Table::default(),
            nodes: 0,
            evaluator: Evaluator::new(merels::Rules::STANDARD),
            ordering: Ordering::default(),
            near_repetitions: NearRepetitions::default(),
            frames: vec![Frame::default(); MAX_PLY + 1],
            ply: 0,
            moves: Vec::new(),
        }
    }

    /// Begins a search from the present position of `game`, and lists its moves.
    pub fn set_root(&mut self, game: &Game, judge: Evaluator) -> Vec<Ranked> {
        let root = game.position();
        (self.nodes, self.ordering, self.evaluator) = (0, Ordering::default(), judge);
        self.near_repetitions.follow(game);
        self.frames[0] = Frame { position: *root, key: root.key(), ..Frame::default() };
        self.list(0);
        self.frames[0].end = 0;
        std::mem::take(&mut self.moves)
    }

    /// Sets up the search of a move at the root. The window is from the root's side.
    pub fn begin_move(&mut self, mv: Move, window: Window, is_thorough: bool) {
        (self.ply, self.frames[0].is_thorough) = (1, is_thorough);
        self.play(0, mv);
        self.set_window(0, window);
    }

    /// Goes on until it has the move's score, or has seen `last_node`.
    pub fn search(&mut self, last_node: u64) -> Option<i32> {
        while self.nodes < last_node {
            self.nodes += 1;
            let mut result = self.enter(self.ply);
            while let Some(score) = result {
                self.ply -= 1;
                if self.ply == 0 {
                    return Some(-score);
                }
                result = self.resume(self.ply, -score);
            }
            self.ply += 1;
        }
        None
    }

    /// The best play after the move that was last scored exactly.
    pub fn line(&self) -> &[Move] {
        &self.frames[1].line
    }

    fn play(&mut self, ply: usize, mv: Move) -> bool {
        let Ok(next) = self.frames[ply].position.after(mv) else { return false };
        self.frames[ply + 1].position = next;
        self.frames[ply].current = Some(mv);
        true
    }

    #[inline(always)]
    fn set_window(&mut self, ply: usize, Window { depth, alpha, beta }: Window) {
        self.frames[ply + 1].window = Window { depth: depth - 1, alpha: -beta, beta: -alpha };
    }

    #[inline(always)]
    fn enter(&mut self, ply: usize) -> Score {
        let Frame { end: first, is_thorough, .. } = self.frames[ply - 1];
        let frame = &mut self.frames[ply];
        frame.line.clear();
        if let Some(outcome) = frame.position.outcome() {
            // Only the side that has just moved can have won.
            return Some(outcome.winner.map_or(0, |_| ply as i32 - WIN));
        }
        let Window { depth, alpha, beta } = frame.window;
        (frame.key, frame.is_principal) = (frame.position.key(), alpha + 1 < beta);
        if self.repeats(ply) {
            return Some(0);
        }
        // Nothing here can win sooner than with the next move, nor lose sooner than after it.
        if alpha >= WIN - ply as i32 - 1 || beta <= ply as i32 + 2 - WIN {
            return Some(if alpha > 0 { alpha } else { beta });
        }
        let frame = &mut self.frames[ply];
        // Only a capture or a placement can bring a game into the tables.
        if let Some(oracle) = &self.oracle
            && frame.position.quiet_turns() == 0
            && let Some(score) = oracle(&frame.position)
        {
            return Some(score - score.signum() * ply as i32);
        }
        frame.is_thorough = is_thorough;
        (frame.best, frame.best_move, frame.remembered) = (-INFINITY, None, None);
        (frame.first, frame.next, frame.end) = (first, first, first);
        (frame.is_listed, frame.tried) = (false, 0);
        if depth <= 0 || ply == MAX_PLY {
            return self.enter_leaf(ply);
        }

        // This comes before the table, since it costs less than a miss in the cache.
        frame.estimate = 0;
        if !frame.is_principal && !frame.is_thorough && !is_forced(beta) && depth <= 5 {
            frame.estimate = self.evaluator.estimate(&frame.position);
            if frame.estimate - 40 * depth >= beta {
                return Some(frame.estimate);
            }
        }
        if let Some(found) = self.table.find(frame.key) {
            frame.remembered = found.best_move;
            if let Some(score) = frame.settled_by(found, ply) {
                return Some(score);
            }
        }
        self.try_next(ply)
    }

    /// Past its depth, a side may take the estimate or capture. One that must pass does, since an
    /// estimate would credit it with the move.
    #[inline(always)]
    fn enter_leaf(&mut self, ply: usize) -> Score {
        let frame = &mut self.frames[ply];
        if frame.position.must_pass() && ply < MAX_PLY {
            (frame.remembered, frame.is_listed) = (Some(Move::PASS), true);
            return self.try_next(ply);
        }
        frame.best = self.evaluator.estimate(&frame.position);
        if frame.best >= frame.window.beta || ply == MAX_PLY || !may_capture(&frame.position) {
            return Some(frame.best);
        }
        frame.window.alpha = frame.window.alpha.max(frame.best);
        self.try_next(ply)
    }

    /// Whether the position is a draw by repetition, or has come round again since the root. The
    /// second is a draw under any rules: a side that could do better would not have gone round.
    #[inline(always)]
    fn repeats(&self, ply: usize) -> bool {
        let Frame { key, position, .. } = &self.frames[ply];
        let quiet = usize::from(position.quiet_turns());
        let mut earlier = (4..=quiet.min(ply)).step_by(2);
        earlier.any(|back| self.frames[ply - back].key == *key)
            || self.near_repetitions.contains(*key)
    }

    #[inline(never)]
    fn list(&mut self, ply: usize) {
        let frame = &mut self.frames[ply];
        let (all, remembered) = (ply == 0 || frame.window.depth > 0, frame.remembered);
        let wanted = |mv: Move, takes: bool| (all | takes) & (Some(mv) != remembered);
        self.moves.truncate(frame.first);
        self.ordering.list(&frame.position, ply, wanted, &mut self.moves);
        (frame.end, frame.is_listed) = (self.moves.len(), true);
    }

    /// Asks about the next move that is worth it, or gives the frame's score if none is left.
    #[inline(always)]
    fn try_next(&mut self, ply: usize) -> Score {
        let frame = &mut self.frames[ply];
        if let (0, Some(mv)) = (frame.tried, frame.remembered) {
            let window = frame.window;
            (frame.tried, frame.probe) = (1, Probe::Full);
            if self.play(ply, mv) {
                self.set_window(ply, window);
                return None;
            }
            // Another position shares its key.
            (self.frames[ply].tried, self.frames[ply].remembered) = (0, None);
        }
        if !self.frames[ply].is_listed {
            self.list(ply);
        }
        let frame = &mut self.frames[ply];
        let Some(ranked) = bring_forward(&mut self.moves[frame.next..frame.end])
            .filter(|&ranked| !frame.is_hopeless(ranked))
        else {
            return Some(self.finish(ply));
        };
        let (mut window, reduction) = (frame.window, frame.reduction(ranked));
        frame.probe = match frame.tried {
            0 => Probe::Full,
            _ if reduction > 0 => Probe::Reduced,
            _ => Probe::Scout,
        };
        if frame.probe != Probe::Full {
            (window.depth, window.beta) = (window.depth - reduction, window.alpha + 1);
        }
        (frame.next, frame.tried) = (frame.next + 1, frame.tried + 1);
        self.play(ply, ranked.mv);
        self.set_window(ply, window);
        None
    }

    /// Takes in the score of the move in hand.
    #[inline(always)]
    fn resume(&mut self, ply: usize, score: i32) -> Score {
        let [frame, above, ..] = &mut self.frames[ply..] else { unreachable!() };
        let Window { depth, alpha, beta } = frame.window;
        if score > alpha && frame.probe == Probe::Reduced {
            frame.probe = Probe::Scout;
            self.set_window(ply, Window { depth, alpha, beta: alpha + 1 });
            return None;
        }
        if score > alpha && score < beta && frame.probe == Probe::Scout {
            frame.probe = Probe::Full;
            self.set_window(ply, Window { depth, alpha, beta });
            return None;
        }
        frame.best = frame.best.max(score);
        if let Some(mv) = frame.current.filter(|_| score > alpha) {
            frame.best_move = Some(mv);
            if score >= beta {
                if depth > 0 {
                    let failed = self.moves.get(frame.first..frame.next).unwrap_or_default();
                    self.ordering.reward(&frame.position, ply, depth, mv, failed);
                }
                return Some(self.finish(ply));
            }
            frame.window.alpha = score;
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend_from_slice(&above.line);
        }
        self.try_next(ply)
    }

    #[inline(always)]
    fn finish(&mut self, ply: usize) -> i32 {
        let frame = &self.frames[ply];
        if frame.window.depth > 0 {
            let entry = Entry {
                best_move: frame.best_move,
                score: from_earlier(frame.best, -(ply as i32)) as i16,
                bound: match frame.best_move {
                    None => Bound::AtMost,
                    Some(_) if frame.best >= frame.window.beta => Bound::AtLeast,
                    Some(_) => Bound::Exact,
                },
                depth: frame.window.depth as u8,
                turns_left: frame.turns_left(),
                is_thorough: frame.is_thorough,
            };
            self.table.store(frame.key, entry);
        }
        frame.best
    }
}

impl Frame {
    #[inline(always)]
    fn turns_left(&self) -> u8 {
        self.position.turns_until_draw().and_then(|left| left.try_into().ok()).unwrap_or(u8::MAX)
    }

    /// The score, if the table's entry gives a cutoff.
    #[inline(always)]
    fn settled_by(&self, found: Entry, ply: usize) -> Score {
        let (Window { depth, alpha, beta }, stored) = (self.window, i32::from(found.score));
        let score = from_earlier(stored, ply as i32);
        let horizon = if is_forced(stored) { distance(stored) } else { depth + FAR_FROM_A_DRAW };
        let left = self.turns_left();
        let holds_here =
            left == found.turns_left || i32::from(left.min(found.turns_left)) > horizon;
        let is_deep = i32::from(found.depth) >= depth && found.is_thorough >= self.is_thorough;
        // A forced result stands at any depth, though a deeper search may find a quicker one.
        let is_high = score >= beta && (is_deep || (is_forced(score) && score > 0));
        let is_low = score <= alpha && (is_deep || (is_forced(score) && score < 0));
        let answers = match found.bound {
            Bound::Exact => is_high || is_low,
            Bound::AtLeast => is_high,
            Bound::AtMost => is_low,
        };
        (!self.is_principal && holds_here && answers).then_some(score)
    }

    /// Whether `ranked`, and so each move after it, is too unlikely to be worth a look.
    #[inline(always)]
    fn is_hopeless(&self, ranked: Ranked) -> bool {
        let Window { depth, alpha, .. } = self.window;
        if depth <= 0 {
            return self.tried >= 2 && !self.is_thorough;
        }
        let may_skip = !self.is_principal && !self.is_thorough && ranked.is_plain();
        may_skip
            && self.tried > 0
            && !is_forced(self.best)
            && !is_forced(alpha)
            && depth <= 3
            && (self.tried >= 3 + 2 * depth * depth || self.estimate + 60 * depth <= alpha)
    }

    /// By how many turns the first look at `ranked` is cut short.
    #[inline(always)]
    fn reduction(&self, ranked: Ranked) -> i32 {
        let depth = self.window.depth;
        if self.is_thorough || depth < 3 || self.tried < 2 || is_forced(self.best) {
            return 0;
        }
        let lateness = (depth.ilog2() * (self.tried + 1).ilog2()) as i32;
        let reduction = (2 + lateness) / 3;
        (reduction - i32::from(self.is_principal) - i32::from(!ranked.is_plain()))
            .clamp(0, depth - 2)
    }
}
