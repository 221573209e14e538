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
//! | A move made step by step | [`Turn`], [`Step`] |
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
//! | `std` (default) | `alloc`, and the use of newer x86-64 instructions where they are found |
//! | `ratings` (default) | `std`, Glicko-2 and Elo, and [`Ladder`] |
//! | `svg` | `alloc`, and `to_svg` on positions, games and views |
//! | `serde` | `Serialize` and `Deserialize`; for positions, games and sessions, with `alloc` |
//! | `json` | `serde`, `alloc`, and [`Stored`], which opens saves with errors that have codes |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod bytes;
mod captures;
mod error;
#[cfg(feature = "alloc")]
mod game;
#[cfg(feature = "json")]
mod json;
mod key;
mod legality;
mod line;
mod memory;
mod movegen;
mod moves;
mod named;
mod outcome;
mod perft;
#[cfg(feature = "alloc")]
mod playout;
mod point;
mod point_set;
mod position;
mod preset;
mod random;
#[cfg(feature = "alloc")]
mod repetition;
mod rule_option;
mod rules;
#[cfg(feature = "alloc")]
mod saved_game;
#[cfg(feature = "alloc")]
mod scoring;
#[cfg(feature = "serde")]
mod serde_forms;
mod setup;
mod shape;
mod side;
mod specialise;
#[cfg(feature = "svg")]
mod svg;
mod symmetry;
pub mod text;
#[cfg(feature = "alloc")]
mod touch;
mod turn;

pub use board::Board;
pub use bytes::PositionBytes;
pub use error::{
    Error, FormatError, GameError, IllegalMove, RulesError, ScoreError, SessionError, SetupError,
    SyntaxError,
};
#[cfg(feature = "alloc")]
pub use game::Game;
#[cfg(feature = "json")]
pub use json::{JsonError, Stored};
pub use line::{Line, Lines};
pub use memory::Memory;
pub use movegen::LegalMoves;
pub use moves::{Move, Step};
pub use outcome::{GameResult, Outcome, Reason};
#[cfg(feature = "alloc")]
pub use playout::{Playout, Playouts};
pub use point::Point;
pub use point_set::{PointSet, Points};
pub use position::{Phase, Position};
pub use preset::Preset;
pub use rule_option::{OptionValue, OptionValues, RuleOption};
pub use rules::{Blocked, Protection, Rules, RulesBuilder};
#[cfg(feature = "alloc")]
pub use scoring::{Award, Badge, Match, Mode, RatingSystem, Settlement, Standing, Title, settle};
#[cfg(feature = "ratings")]
pub use scoring::{Ladder, Ranking};
pub use setup::Setup;
pub use side::{BySide, Side};
pub use symmetry::Symmetry;
#[cfg(feature = "alloc")]
pub use touch::{Event, Piece, Prompt, Session, View};
pub use turn::{StepGroup, Turn};
