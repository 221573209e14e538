//! Making the forced passes that a record leaves out.

use merels::{Game, Move, Position, Rules};

use crate::{Node, Variation};

/// `rules` without their draws by repetition and quiet limits.
pub(crate) fn without_limits(rules: Rules) -> Rules {
    rules.to_builder().quiet_limit(0).endgame_limit(0).repetition(0).build().unwrap_or(rules)
}

/// `start` as a record is followed from it, which may play on past a draw.
pub(crate) fn unlimited(start: &Position) -> Position {
    start.to_setup().to_position(without_limits(start.rules())).unwrap_or(*start)
}

/// Puts in the passes that come before a move. Whatever follows an illegal move stays as it is.
pub(crate) fn fill_in(line: &mut Variation, start: Position) {
    let mut position = Some(start);
    for mut node in std::mem::take(&mut line.moves) {
        if let Some(mut before) = position {
            if node.mv != Move::PASS {
                line.moves.extend((0..before.forced_passes()).map(|_| Node::from(Move::PASS)));
                before = before.after_forced_passes();
            }
            node.variations.iter_mut().for_each(|variation| fill_in(variation, before));
            position = before.after(node.mv).ok();
        }
        line.moves.push(node);
    }
}

/// How many passes are due where `game` stops, whatever has been declared there.
pub(crate) fn due_after(game: &Game) -> usize {
    if !game.position().must_pass() {
        return 0;
    }
    let mut game = game.clone();
    game.reopen();
    game.make_forced_passes()
}
