//! Guessing which moves are best, so that they are searched first.

use merels::{Move, PlacingMill, Point, PointSet, Position};

use super::score::MAX_PLY;

const CAPTURE: i32 = 1 << 24;
const BLOCK: i32 = 1 << 22;
const KILLER: i32 = 1 << 20;
/// No history goes beyond this.
const FULL_HISTORY: i32 = 1 << 14;

/// A move with its promise.
#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub mv: Move,
    pub rank: i32,
}

impl Ranked {
    /// Whether nothing but its history speaks for it.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.rank < KILLER / 2
    }
}

/// What has worked so far in a search.
pub struct Ordering {
    /// By side, origin and destination.
    history: [[[i16; 32]; 26]; 2],
    /// By side and the point of the captured piece.
    victims: [[i16; 32]; 2],
    killers: [Option<Move>; MAX_PLY + 1],
}

impl Default for Ordering {
    fn default() -> Ordering {
        Ordering { history: [[[0; _]; _]; _], victims: [[0; _]; _], killers: [None; _] }
    }
}

/// No point comes last.
#[inline(always)]
fn slot(point: Option<Point>) -> usize {
    point.map_or(Point::ALL.len(), Point::index)
}

impl Ordering {
    /// Appends the legal moves that are `wanted`, which is also told whether a move takes a piece.
    #[inline(always)]
    pub fn list(
        &self,
        position: &Position,
        ply: usize,
        wanted: impl Fn(Move, bool) -> bool,
        list: &mut Vec<Ranked>,
    ) {
        let (board, us) = (position.board(), position.side_to_move());
        let (ours, theirs) = (position.pieces(us), position.pieces(!us));
        let (threats, menacing) = threats(position);
        let in_our_way = board.closers(ours) & theirs;
        let (history, victims) = (&self.history[us as usize], &self.victims[us as usize]);
        let (killer, from_hand) = (self.killers[ply], hand_captures(position));
        position.legal_moves().for_each(
            #[inline(always)]
            |mv| {
                let to = PointSet::from(mv.to());
                if !wanted(mv, mv.is_capture() | !from_hand.is_disjoint(to)) {
                    return;
                }
                let mut rank = i32::from(history[slot(mv.from())][slot(mv.to())]);
                if let Some(victim) = mv.captures().first() {
                    rank += CAPTURE + i32::from(victims[victim.index()]);
                    rank += FULL_HISTORY * i32::from(menacing.contains(victim));
                    rank += FULL_HISTORY / 4 * i32::from(in_our_way.contains(victim));
                } else if !from_hand.is_disjoint(to) {
                    rank += CAPTURE;
                }
                rank += BLOCK * i32::from(!threats.is_disjoint(to));
                rank += KILLER * i32::from(killer == Some(mv));
                list.push(Ranked { mv, rank });
            },
        );
    }

    /// Learns that `best` refuted a position, after the moves of `failed` had not.
    #[inline]
    pub fn reward(&mut self, at: &Position, ply: usize, depth: i32, best: Move, failed: &[Ranked]) {
        let (side, bonus) = (at.side_to_move() as usize, (32 * depth * depth).min(2048));
        let mut adjust = |mv: Move, bonus: i32| {
            let entry = match mv.captures().first() {
                Some(victim) => &mut self.victims[side][victim.index()],
                None => &mut self.history[side][slot(mv.from())][slot(mv.to())],
            };
            // The nearer it is to full, the less it grows.
            *entry += (bonus - i32::from(*entry) * bonus.abs() / FULL_HISTORY) as i16;
        };
        adjust(best, bonus);
        for failed in failed.iter().filter(|failed| failed.mv != best) {
            adjust(failed.mv, -bonus);
        }
        if !best.is_capture() {
            self.killers[ply] = Some(best);
        }
    }
}

/// Where the opponent could close a mill next, and its pieces that have a part in that.
#[inline(always)]
fn threats(position: &Position) -> (PointSet, PointSet) {
    let (board, us, empty) = (position.board(), position.side_to_move(), position.empty_points());
    let theirs = position.pieces(!us);
    let threats = match position.phase(!us) {
        merels::Phase::Moving => {
            board.closing_slides(theirs, position.pieces(us) | position.marks()) & empty
        }
        _ => board.closers(theirs) & empty,
    };
    (threats, theirs & (board.closers(theirs | threats) | board.adjacent(threats)))
}

/// Where a placement would close a mill that takes from the hand, which its move does not show.
#[inline(always)]
fn hand_captures(position: &Position) -> PointSet {
    let us = position.side_to_move();
    match position.rules().placing_mill() {
        PlacingMill::Hand if position.hand(us) > 0 => position.board().closers(position.pieces(us)),
        _ => PointSet::EMPTY,
    }
}

/// Whether the mover could take a piece. It errs only towards yes.
#[inline(always)]
pub fn may_capture(position: &Position) -> bool {
    let (board, us) = (position.board(), position.side_to_move());
    match position.phase(us) {
        _ if position.rules().intervention() || position.removal_due().is_some() => true,
        merels::Phase::Moving => {
            !board.closing_slides(position.pieces(us), position.pieces(!us)).is_empty()
        }
        _ => !board.closers(position.pieces(us)).is_disjoint(position.empty_points()),
    }
}

/// Moves the most promising of `moves` to the front, and returns it.
#[inline(always)]
pub fn bring_forward(moves: &mut [Ranked]) -> Option<Ranked> {
    let (mut best, mut rank) = (0, moves.first()?.rank);
    for (index, other) in moves.iter().enumerate().skip(1) {
        if other.rank > rank {
            (best, rank) = (index, other.rank);
        }
    }
    moves.swap(0, best);
    Some(moves[0])
}
