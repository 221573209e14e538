//! The calls of an [`Analyst`]: start it, let it think, and ask what it has found.

use std::time::Duration;

use merels::{Game, Move};
use merels_bots::{Analyst, Request};

use crate::analysis;
use crate::call::calls;
use crate::error::{Error, Result};

fn start_review(analyst: &mut Analyst, game: &Game, mv: Move) -> Result<Move> {
    game.check(mv)?;
    analyst.start(game, Request::best(1).also(mv));
    Ok(mv)
}

/// Takes back move `number` and all after it, and gives that move.
fn rewind(game: &mut Game, number: usize) -> Result<Move> {
    let count = game.moves().len();
    let Some(&mv) = game.moves().get(number.wrapping_sub(1)) else {
        return Err(Error::request(format_args!(
            "there is no move {number}: the game has {count}"
        )));
    };
    for _ in number..=count {
        game.undo();
    }
    Ok(mv)
}

calls! {
    for analyst: Analyst;

    /// Begins to look for the best move of `game`, or the best `lines` moves.
    Start = "start" { game: Game, lines: Option<usize> } -> ()
        => analyst.start(&game, lines.unwrap_or(1));
    /// Begins to judge `move` as the next one of `game`, and gives it.
    StartReview = "start_review" { game: Game, r#move: Move } -> Move
        => start_review(analyst, &game, r#move)?;
    /// Begins to judge the move of `game` that has this `number`, from 1, and gives it.
    StartReviewOf = "start_review_of" { game: Game, number: usize } -> Move => {
        let mut game = game;
        let mv = rewind(&mut game, number)?;
        start_review(analyst, &game, mv)?
    };
    /// Thinks for about `ms` milliseconds, or to the end, and says whether it has finished.
    Think = "think" { ms: Option<u64> } -> bool
        => analyst.think(ms.map_or(Duration::MAX, Duration::from_millis));
    /// What it has found so far.
    Analysis = "analysis" {} -> analysis::Analysis => analyst.analysis().into();
    /// What it makes so far of the `move` that it began to judge, or null for another.
    Review = "review" { r#move: Move } -> Option<analysis::Review>
        => merels_bots::Review::of(r#move, &analyst.analysis()).map(Into::into);
}
