//! Random openings, so that players who repeat themselves still play different games.

use merels::{Game, Move, Position};
use merels_bots::Rng;

/// Up to `turns` random moves that neither capture nor end the game. It is shorter only where
/// there is no such move.
pub fn opening(start: &Position, turns: u32, mut rng: Rng) -> Game {
    let mut game = Game::from_position(*start);
    for _ in 0..turns {
        let mut moves: Vec<Move> = game.legal_moves().filter(|mv| !mv.is_capture()).collect();
        loop {
            if moves.is_empty() {
                return game;
            }
            let mv = moves.swap_remove(rng.below(moves.len() as u32) as usize);
            if game.play(mv).is_ok() && !game.is_over() {
                break;
            }
            game.undo();
        }
    }
    game
}
