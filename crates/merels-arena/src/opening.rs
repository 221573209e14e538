//! Random openings, so that players who repeat themselves still play different games.

use merels::{Game, Move, Position};
use merels_bots::Rng;

/// Up to `turns` random moves that neither capture nor end the game, and the passes that they
/// force. It is shorter only where there is no such move.
pub fn opening(start: &Position, turns: u32, mut rng: Rng) -> Game {
    let mut game = Game::from_position(*start);
    game.make_forced_passes();
    for _ in 0..turns {
        let is_quiet = |mv: &Move| *mv != Move::PASS && !mv.is_capture();
        let mut moves: Vec<Move> = game.legal_moves().filter(is_quiet).collect();
        let (before, length) = (*game.position(), game.moves().len());
        loop {
            if moves.is_empty() {
                return game;
            }
            let mv = moves.swap_remove(rng.below(moves.len() as u32) as usize);
            if game.play(mv).is_ok() {
                game.make_forced_passes();
                // A mill can take from the hand, which its move does not show.
                let enemy = !before.side_to_move();
                let (now, is_over) = (game.position(), game.is_over());
                if !is_over && !now.is_stalled() && now.total(enemy) == before.total(enemy) {
                    break;
                }
            }
            while game.moves().len() > length {
                game.undo();
            }
        }
    }
    game
}
