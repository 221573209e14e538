//! A bot that judges the position after each of its moves, and looks no further.

use merels::{Game, Move, Outcome, PointSet, Position, Side};

use crate::evaluate::material;
use crate::{Bot, Rng};

const WIN: i32 = 1_000_000;
const PIECE: i32 = 100;
/// Less than a piece, so that closing a mill comes before blocking one.
const ENEMY_MILL_NEXT: i32 = 60;
const OPEN_PAIR: i32 = 8;
const PAIR_WITH_A_PIECE_BESIDE: i32 = 16;
const DOUBLE_MILL: i32 = 30;
const ROOM_TO_MOVE: i32 = 4;

/// Takes a win, closes mills, blocks the opponent's, and otherwise seeks room to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, game: &Game, rng: &mut Rng) -> Option<Move> {
        let position = game.position();
        // The random second part of the key breaks ties.
        game.legal_moves().max_by_key(|&mv| {
            let score = position.after(mv).map(|next| judge(&next, position.side_to_move()));
            (score.ok(), rng.next_u32())
        })
    }
}

/// How good `position` is for `us`, who have just moved.
fn judge(position: &Position, us: Side) -> i32 {
    match position.outcome() {
        Some(Outcome { winner: Some(_), .. }) => return WIN,
        Some(_) => return 0,
        None => {}
    }
    // Under regional rules, a mill may cost us a piece from the hand, or one later on.
    let costs_later = |reply| {
        position.after(reply).is_ok_and(|next| material(&next, us) < material(position, us))
    };
    let hurts =
        |&reply: &Move| reply.is_capture() || position.rules().is_regional() && costs_later(reply);
    let threats: PointSet = position.legal_moves().filter(hurts).filter_map(Move::to).collect();
    // With three pieces left, one more mill loses the game.
    let danger = if position.total(us) == 3 { WIN / 10 } else { ENEMY_MILL_NEXT };
    strength(position, us) - strength(position, !us) - danger * threats.len() as i32
}

/// What the pieces of `side` are worth where they stand.
fn strength(position: &Position, side: Side) -> i32 {
    let (board, pieces, empty) = (position.board(), position.pieces(side), position.empty_points());
    let mut score = PIECE * i32::from(material(position, side));

    // Midpoints have the most neighbours, so this also takes them first and spreads pieces out.
    for piece in pieces {
        score += ROOM_TO_MOVE * (board.neighbours(piece) & empty).len() as i32;
    }

    for gap in board.closers(pieces) & empty {
        score += OPEN_PAIR;
        for piece in board.neighbours(gap) & pieces {
            if board.closers(pieces - piece.into()).contains(gap) {
                let swings = position.in_mill(side).contains(piece);
                score += if swings { DOUBLE_MILL } else { PAIR_WITH_A_PIECE_BESIDE };
            }
        }
    }
    score
}
