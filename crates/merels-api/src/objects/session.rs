//! The calls of a [`Session`]. Each action gives its events.

use merels::{Game, Move, Point, Session, Side, Stored};
use merels_coach::Action;

use crate::call::{Json, calls};
use crate::event::{Event, events};

calls! {
    for session: Session;

    /// What to draw now.
    "view" {} -> merels::View => session.view();
    /// The view as an SVG image.
    "to_svg" {} -> String => session.view().to_svg();
    /// Everything, in mid-turn too, in its stored form.
    "save" {} -> Json => Json(session.to_json()?);
    /// The stored form of its game, without any half turn.
    "save_game" {} -> Json => Json(session.game().to_json()?);
    /// Whether `side` is locked against taps and drags.
    "is_locked" { side: Side } -> bool => session.is_locked(side);
    /// Locks a `side` that a bot or a remote player moves, or unlocks it.
    "set_locked" { side: Side, locked: bool } -> () => session.set_locked(side, locked);

    /// A tap on `point`. One that does nothing gives an "ignored" event, whose code says why.
    "tap" { point: Point } -> Vec<Event> => events(session.tap(point));
    /// A drag `from` a point, or without one from the hand, `to` a point.
    "drag" { from: Option<Point>, to: Point } -> Vec<Event> => events(session.drag(from, to));
    /// Plays a whole `move` from a bot or the network, with the events that taps would give.
    "play" { r#move: Move } -> Vec<Event> => events(session.play(r#move)?);
    /// Plays the `move` of a client's `side` as the game's move `number`, from 1. One that is
    /// stale or out of turn is refused.
    "play_as" { side: Side, number: usize, r#move: Move } -> Vec<Event>
        => events(session.play_as(side, number, r#move)?);
    /// Carries out an opponent's `action`, unless the game has changed since it was decided.
    "act" { action: Action } -> Vec<Event> => events(action.apply(session)?);
    /// Takes the server's `game` after a reconnect, with the events in between.
    "adopt" { game: Game } -> Vec<Event> => events(session.adopt(&game)?);
    /// Takes back the half turn if there is one, and otherwise the last move.
    "undo" {} -> Vec<Event> => events(session.undo());
    /// Goes back to the last choice of `side`: its half turn, or else its last move and all after it.
    "undo_to_turn" { side: Side } -> Vec<Event> => events(session.undo_to_turn(side));
    /// Plays again the move that was undone last.
    "redo" {} -> Vec<Event> => events(session.redo());
    /// Withdraws an ending off the board.
    "reopen" {} -> Vec<Event> => events(session.reopen());
    /// `side` resigns. Like every ending, this discards a half turn.
    "resign" { side: Side } -> Vec<Event> => events(session.resign(side)?);
    /// `side` loses on time.
    "time_out" { side: Side } -> Vec<Event> => events(session.time_out(side)?);
    /// `side` has left, and loses.
    "abandon" { side: Side } -> Vec<Event> => events(session.abandon(side)?);
    /// `side` offers a draw. The offer lapses when the other side moves.
    "offer_draw" { side: Side } -> Vec<Event> => events(session.offer_draw(side)?);
    /// `side` accepts the other's offer.
    "accept_draw" { side: Side } -> Vec<Event> => events(session.accept_draw(side)?);
    /// `side` turns down the other's offer.
    "decline_draw" { side: Side } -> Vec<Event> => events(session.decline_draw(side)?);
}
