//! A coach for [`merels`]: hints that say why, a look back at a game, lessons, puzzles, and an
//! opponent with manners. It works under every rule set.
//!
//! ```
//! use merels::Game;
//! use merels_coach::{Analyst, ReasonCode};
//!
//! let game: Game = "standard; a7 b6 d7".parse()?;
//! let hint = &Analyst::named("level:6")?.analyse(&game, 1).hints[0];
//! assert_eq!(hint.reasons[0].code, ReasonCode::BlocksMill);
//! assert_eq!(hint.reasons[0].text, "It blocks the mill on a7, d7, g7.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Hints and their reasons | [`Analyst`], [`MoveReason`], [`Words`] |
//! | Looking back | [`Cursor`], [`Reviewer`] |
//! | Lessons and puzzles | [`Lesson`], [`PuzzleMaker`], and [`Exercise`], which plays both |
//! | A bot that answers offers, and resigns | [`Opponent`] |
//! | Slices, stopping and progress | [`Think`] |

#![deny(clippy::missing_errors_doc)]

mod action;
mod analyst;
mod cursor;
mod error;
mod exercise;
mod game_review;
mod hint;
mod lesson;
mod named;
mod opponent;
mod puzzle;
mod reason;
mod reviewer;
mod think;

pub use action::{Action, ActionKind};
pub use analyst::{Analyst, InPlay};
pub use cursor::{Branch, Cursor, Place};
pub use error::Error;
pub use exercise::{Exercise, ExerciseState, ExerciseStatus};
pub use game_review::GameReview;
pub use hint::{Analysis, Hint, Review};
pub use lesson::{Lesson, LessonStep};
pub use opponent::Opponent;
pub use puzzle::{Puzzle, PuzzleMaker, PuzzleOptions, Theme};
pub use reason::{MoveReason, ReasonCode, Words};
pub use reviewer::Reviewer;
pub use think::Think;
