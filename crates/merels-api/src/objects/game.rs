//! The calls of a [`Game`]. A binding lists and plays moves natively, since loops do that.

use merels::{Game, Move, Side, Stored};

use crate::call::{Json, calls};

calls! {
    for game: Game;

    /// Everything, in its stored form.
    "save" {} -> Json => Json(game.to_json()?);
    /// The present position, as text.
    "position" {} -> String => game.position().to_string();
    /// How it has ended, if it has.
    "outcome" {} -> Option<merels::Outcome> => game.outcome();
    /// The side whose offer of a draw stands.
    "draw_offer" {} -> Option<Side> => game.draw_offer();
    /// The legal moves: none once the game is over.
    "legal_moves" {} -> Vec<Move> => game.legal_moves().collect();

    /// Plays a `move`.
    "play" { r#move: Move } -> () => game.play(r#move)?;
    /// Makes the passes that are forced, which a game never does by itself, and says how many.
    "make_forced_passes" {} -> usize => game.make_forced_passes();
    /// Takes back the last move, with any offer or ending after it, and gives it.
    "undo" {} -> Option<Move> => game.undo();
    /// Brings back what was undone last, and gives the move.
    "redo" {} -> Option<Move> => game.redo();
    /// Withdraws an ending off the board, and gives it.
    "reopen" {} -> Option<merels::Outcome> => game.reopen();
    /// `side` resigns.
    "resign" { side: Side } -> merels::Outcome => game.resign(side)?;
    /// `side` loses on time.
    "time_out" { side: Side } -> merels::Outcome => game.time_out(side)?;
    /// `side` has left, and loses.
    "abandon" { side: Side } -> merels::Outcome => game.abandon(side)?;
    /// `side` offers a draw. The offer lapses when the other side moves, but not when it passes.
    "offer_draw" { side: Side } -> () => game.offer_draw(side)?;
    /// `side` accepts the other's offer.
    "accept_draw" { side: Side } -> merels::Outcome => game.accept_draw(side)?;
    /// `side` turns down the other's offer.
    "decline_draw" { side: Side } -> () => game.decline_draw(side)?;
}
