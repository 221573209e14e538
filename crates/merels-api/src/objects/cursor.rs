//! The calls of a [`Cursor`]. Each step gives its events.

use merels::{Move, Point, Stored};
use merels_coach::{Branch, Cursor};

use crate::call::{Json, calls};
use crate::event::{Event, events};

calls! {
    for cursor: Cursor;

    /// What to draw now.
    "view" {} -> merels::View => cursor.view();
    /// The view as an SVG image.
    "to_svg" {} -> String => cursor.view().to_svg();
    /// The stored form of the game as far as the cursor, without any half turn.
    "save_game" {} -> Json => Json(cursor.session().game().to_json()?);
    /// Where it stands, and what the record says there.
    "place" {} -> merels_coach::Place => cursor.place();

    /// Plays the next move of its line. There are no events at the end.
    "forward" {} -> Vec<Event> => events(cursor.forward());
    /// Takes back the half turn if there is one, and otherwise a move.
    "back" {} -> Vec<Event> => events(cursor.back());
    /// Goes to the first position.
    "to_start" {} -> Vec<Event> => events(cursor.to_start());
    /// Goes to the end of its line, or of the moves that it is trying.
    "to_end" {} -> Vec<Event> => events(cursor.to_end());
    /// Goes to the position after `number` moves of the main line, or of the variations of a `path`.
    "go_to" { number: usize, path: Option<Vec<Branch>> } -> Vec<Event>
        => events(cursor.go_to(number, &path.unwrap_or_default())?);
    /// Plays the first move of one of its place's variations, by its `index` there.
    "enter" { index: usize } -> Vec<Event> => events(cursor.enter(index)?);
    /// Returns to where it began to try moves, or else to where it entered its variation.
    "leave" {} -> Vec<Event> => events(cursor.leave());
    /// Sets aside an ending off the board, so that moves can be tried after it.
    "reopen" {} -> Vec<Event> => events(cursor.reopen());

    /// A tap on `point`. A move that the record has here is followed, and any other is tried.
    "tap" { point: Point } -> Vec<Event> => events(cursor.tap(point));
    /// A drag `from` a point, or without one from the hand, `to` a point.
    "drag" { from: Option<Point>, to: Point } -> Vec<Event> => events(cursor.drag(from, to));
    /// Follows or tries a whole `move`.
    "play" { r#move: Move } -> Vec<Event> => events(cursor.play(r#move)?);
}
