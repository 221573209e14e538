//! The calls of an [`Analyst`]: start it, let it think, and ask what it has found.

use merels::{Game, Move, SteppedGame};
use merels_coach::Analyst;

use crate::call::calls;
use crate::error::{Error, Result};

fn in_mid_capture(game: Game, partial_move: Option<Move>) -> Result<SteppedGame> {
    let mut stepped = SteppedGame::new(game);
    for step in partial_move.into_iter().flat_map(Move::written_steps) {
        if let Some(whole) = stepped.play(step)? {
            return Err(Error::request(format_args!("partial_move is the whole move {whole}")));
        }
    }
    Ok(stepped)
}

calls! {
    thinking analyst: Analyst;

    /// Begins to look for the best move of `game`, or the best `lines` moves. With a view's
    /// `partial_move`, they are those that finish it.
    "start" { game: Game, lines: Option<usize>, partial_move: Option<Move> } -> ()
        => analyst.start(&in_mid_capture(game, partial_move)?, lines.unwrap_or(1));
    /// Begins to judge `move` as the next one of `game`, and gives it.
    "start_review" { game: Game, r#move: Move } -> Move
        => analyst.start_review(&game, r#move).map(|()| r#move)?;
    /// What it has found so far.
    "analysis" {} -> merels_coach::Analysis => analyst.analysis();
    /// What it makes so far of the `move` that it began to judge, or null for another.
    "review" { r#move: Move } -> Option<merels_coach::Review> => analyst.review(r#move);
}
