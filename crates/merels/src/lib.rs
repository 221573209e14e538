//! The rules of Nine Men's Morris (the Mill) and its family.
//!
//! Play a game:
//!
//! ```
//! use merels::{Game, Rules, Side};
//!
//! let mut game = Game::new(Rules::STANDARD);
//! for mv in ["a7", "b6", "d7", "d6", "g7xb6"] {
//!     game.play_text(mv)?;
//! }
//! assert_eq!(game.position().total(Side::Black), 8);
//! assert_eq!(game.legal_moves().len(), 20);
//! println!("{}", game.position().diagram());
//! # Ok::<(), merels::Error>(())
//! ```
//!
//! Choose house rules, set up a position, and learn why a move is illegal:
//!
//! ```
//! use merels::{IllegalMove, Move, Point::*, Position, Rules};
//!
//! let rules: Rules = "tabletop,flying=false".parse()?;
//! let position = Position::parse(rules, "WW./.../..B/....../W.B/.../BB. w 0 0 0")?;
//! let error = position.after(Move::shift(C3, G7)).unwrap_err();
//! assert_eq!(error, IllegalMove::NotAdjacent { from: C3, to: G7 });
//! assert_eq!((error.code(), &*error.to_string()), ("not_adjacent", "g7 is not next to c3"));
//! # Ok::<(), merels::Error>(())
//! ```
//!
//! Search. Positions are `Copy`, and nothing here allocates:
//!
//! ```
//! use merels::{Position, Rules};
//!
//! fn can_win(position: &Position, turns: u32) -> bool {
//!     position.legal_moves().any(|mv| {
//!         let next = position.after(mv).expect("the move is legal");
//!         match next.outcome() {
//!             Some(outcome) => outcome.winner == Some(position.side_to_move()),
//!             None => turns > 1 && next.legal_moves().all(|reply| {
//!                 can_win(&next.after(reply).expect("the reply is legal"), turns - 1)
//!             }),
//!         }
//!     })
//! }
//! assert!(can_win(&Position::new(Rules::THREE), 5));
//! ```
//!
//! # Where things are
//!
//! | For | See |
//! |---|---|
//! | Drawing a board | [`Board`], [`Point`], [`Line`], [`Symmetry`] |
//! | A settings screen | [`Rules`], [`Preset`], [`RuleOption`] |
//! | Search and analysis | [`Position`], [`Move`], [`Setup`], [`Playouts`] |
//! | Passes and removals | [`ForcedTurns`], [`Position::forced_passes`] |
//! | A move made step by step | [`Turn`], [`Step`], [`SteppedGame`] |
//! | History, offers and endings | [`Game`], [`Outcome`] |
//! | Taps, highlights and online play | [`Session`], [`View`], [`Event`] |
//! | Points, badges and ratings | [`settle`], [`Ladder`] |
//!
//! # Features
//!
//! The crate has no `unsafe` code, does no I/O and reads no clock. With no features it is
//! `no_std`, and rules, positions, turns and their text need no allocator.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | [`Game`], [`Session`], [`Playouts`], and [`settle`] without ratings |
//! | `std` (default) | `alloc`, and the use of newer x86-64 instructions where they are found. The environment variable `MERELS_LANES` caps the vectors at `avx2` or `portable` |
//! | `ratings` (default) | `std`, Glicko-2 and Elo, and [`Ladder`] |
//! | `svg` | `alloc`, and `to_svg` on positions, games and views |
//! | `serde` | `Serialize` and `Deserialize`; for positions, games and sessions, with `alloc` |
//! | `json` | `serde`, `alloc`, and [`Stored`], which opens saves with errors that have codes |

#![no_std]
#![deny(clippy::missing_errors_doc)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// From the lowest layer up. A module imports only from the groups above its own.
mod coded;
mod named;

mod board;

mod syntax;

mod rules;

mod error;
mod kernel;
#[doc(hidden)]
pub mod speed;

pub mod text;

mod position;

#[cfg(feature = "alloc")]
mod game;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod lanes;
#[cfg(feature = "serde")]
mod stored;

#[cfg(feature = "alloc")]
mod playouts;
#[cfg(feature = "alloc")]
mod scoring;
#[cfg(feature = "alloc")]
mod touch;

#[cfg(feature = "schema")]
mod schema;
#[cfg(feature = "svg")]
mod svg;

pub use board::{Board, Line, Lines, Point, PointSet, Points, Symmetry};
pub use error::{Error, FormatError, GameError, IllegalMove, ScoreError, SessionError, SetupError};
#[cfg(feature = "alloc")]
pub use game::{Game, SteppedGame};
pub use kernel::{Memory, StepSets};
#[cfg(feature = "alloc")]
pub use playouts::Playouts;
#[cfg(feature = "alloc")]
pub use position::Playout;
pub use position::{LegalMoves, Phase, Position, PositionBytes, Setup, Turn};
pub use rules::{
    Blocked, BoardFull, BySide, ForcedTurn, ForcedTurns, GameResult, Move, MoveKind, OptionValue,
    OptionValues, Outcome, PlacingMill, Preset, Protection, Reason, RemovalCause, RuleOption,
    Rules, RulesBuilder, RulesError, Side, Step,
};
#[cfg(feature = "alloc")]
pub use scoring::{Award, Badge, Match, Mode, RatingSystem, Settlement, Standing, Title, settle};
#[cfg(feature = "ratings")]
pub use scoring::{Ladder, Ranking};
#[cfg(feature = "json")]
pub use stored::json::{JsonError, Stored};
pub use syntax::SyntaxError;
#[cfg(feature = "alloc")]
pub use touch::{Event, Piece, Prompt, Session, View};
