//! The calls of an [`Exercise`]. Each action gives its events. What it thinks about is its reply.

use merels::{Move, Point, Stored};
use merels_coach::{Exercise, ExerciseState};

use crate::call::{Json, calls};
use crate::event::{Event, events};

calls! {
    thinking exercise: Exercise;

    /// What to draw now. In a lesson, only what is allowed is lit.
    "view" {} -> merels::View => exercise.view();
    /// The view as an SVG image.
    "to_svg" {} -> String => exercise.view().to_svg();
    /// The stored form of its game so far, without any half turn.
    "save_game" {} -> Json => Json(exercise.session().game().to_json()?);
    /// How it stands.
    "state" {} -> ExerciseState => exercise.state();
    /// A move that is right, if the learner is to move.
    "hint" {} -> Option<Move> => exercise.hint();

    /// A tap on `point`. One that a lesson does not allow is ignored as "not_allowed".
    "tap" { point: Point } -> Vec<Event> => events(exercise.tap(point));
    /// A drag `from` a point, or without one from the hand, `to` a point.
    "drag" { from: Option<Point>, to: Point } -> Vec<Event> => events(exercise.drag(from, to));
    /// Plays a whole `move` for the learner.
    "play" { r#move: Move } -> Vec<Event> => events(exercise.play(r#move)?);
    /// Answers the learner's move, or takes back one that no longer wins a puzzle in time.
    "reply" {} -> Vec<Event> => events(exercise.reply());
    /// Goes back to its start.
    "restart" {} -> Vec<Event> => events(exercise.restart());
}
