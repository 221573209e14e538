//! The calls of a [`Client`]. Each action gives the events of its board.

use merels::{Move, Point, Stored};
use merels_online::{Client, MatchEvent, MatchStatus, Message, MessageKind};

use crate::call::{Json, calls};
use crate::event::{Event, events};
use crate::online::{Millis, Received};

calls! {
    for client: Client;

    /// What to draw now.
    "view" {} -> merels::View => client.view();
    /// The view as an SVG image.
    "to_svg" {} -> String => client.view().to_svg();
    /// The stored form of the game that it shows, without any half turn.
    "save_game" {} -> Json => Json(client.session().game().to_json()?);
    /// How the match stands at `now_ms` on its own clock, once it has had a state.
    "status" { now_ms: Millis } -> Option<MatchStatus> => client.status(now_ms.0);

    /// Takes a list of the server's `events`, in any order and however often.
    "receive" { events: Received, now_ms: Millis } -> Vec<Event>
        => crate::event::events(client.receive(&MatchEvent::read_for_client(&events.0)?, now_ms.0));
    /// The messages to send now. Ask after each action, and a few times a second for the retries.
    "outgoing" { now_ms: Millis } -> Vec<Message> => client.outgoing(now_ms.0);
    /// Makes a `message` of this kind outgoing, unless the referee would refuse it.
    "send" { message: MessageKind } -> () => client.send(message)?;
    /// Asks for the state, and sends again all that has had no answer, as after a new connection.
    "reconnect" {} -> () => client.reconnect();

    /// A tap on `point`. One that finishes a move makes it outgoing.
    "tap" { point: Point } -> Vec<Event> => events(client.tap(point));
    /// A drag `from` a point, or without one from the hand, `to` a point.
    "drag" { from: Option<Point>, to: Point } -> Vec<Event> => events(client.drag(from, to));
    /// Plays a whole `move` for its side.
    "play" { r#move: Move } -> Vec<Event> => events(client.play(r#move)?);
}
