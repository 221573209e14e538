//! The calls of a [`Cursor`]. Each step gives its events.

use merels::{Move, Point, Stored};
use merels_coach::{Branch, Cursor};

use crate::call::{Json, calls};
use crate::event::{Event, events};

calls! {
    for cursor: Cursor;

    /// What to draw now.
    View = "view" {} -> merels::View => cursor.view();
    /// The view as an SVG image.
    ToSvg = "to_svg" {} -> String => cursor.view().to_svg();
    /// The stored form of the game as far as the cursor, without any half turn.
    SaveGame = "save_game" {} -> Json => Json(cursor.session().game().to_json()?);
    /// Where it stands, and what the record says there.
    Place = "place" {} -> merels_coach::Place => cursor.place();

    /// Plays the next move of its line. There are no events at the end.
    Forward = "forward" {} -> Vec<Event> => events(cursor.forward());
    /// Takes back the half turn if there is one, and otherwise a move.
    Back = "back" {} -> Vec<Event> => events(cursor.back());
    /// Goes to the first position.
    ToStart = "to_start" {} -> Vec<Event> => events(cursor.to_start());
    /// Goes to the end of its line, or of the moves that it is trying.
    ToEnd = "to_end" {} -> Vec<Event> => events(cursor.to_end());
    /// Goes to the position after `number` moves of the main line, or of the variations of a `path`.
    GoTo = "go_to" { number: usize, path: Option<Vec<Branch>> } -> Vec<Event>
        => events(cursor.go_to(number, &path.unwrap_or_default())?);
    /// Plays the first move of one of its place's variations, by its `index` there.
    Enter = "enter" { index: usize } -> Vec<Event> => events(cursor.enter(index)?);
    /// Returns to where it began to try moves, or else to where it entered its variation.
    Leave = "leave" {} -> Vec<Event> => events(cursor.leave());
    /// Sets aside an ending off the board, so that moves can be tried after it.
    Reopen = "reopen" {} -> Vec<Event> => events(cursor.reopen());

    /// A tap on `point`. A move that the record has here is followed, and any other is tried.
    Tap = "tap" { point: Point } -> Vec<Event> => events(cursor.tap(point));
    /// A drag `from` a point, or without one from the hand, `to` a point.
    Drag = "drag" { from: Option<Point>, to: Point } -> Vec<Event> => events(cursor.drag(from, to));
    /// Follows or tries a whole `move`.
    Play = "play" { r#move: Move } -> Vec<Event> => events(cursor.play(r#move)?);
}
