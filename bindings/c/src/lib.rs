//! The C interface: conversions, and nothing more. `merels.h` and the C# declarations are
//! generated from the comments and signatures here, by the crate in `generate/`.
//!
//! # Safety
//!
//! Every function has the one contract that opens the header: each pointer is NULL, or valid
//! for what its type and its size argument say, and no handle is in use on another thread.
#![allow(non_camel_case_types, reason = "these are the names that C sees")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

#[macro_use]
mod ffi;
#[macro_use]
mod sized;

mod analyst;
mod board;
mod bot;
mod event;
mod game;
mod moves;
mod object;
mod position;
mod reader;
mod record;
mod rules;
mod scoring;
mod session;
mod status;
mod stop;
mod values;
mod view;

pub use analyst::*;
pub use board::*;
pub use bot::*;
pub use event::*;
pub use game::*;
pub use moves::*;
pub use object::*;
pub use position::*;
pub use reader::*;
pub use record::*;
pub use rules::*;
pub use scoring::*;
pub use session::*;
pub use status::*;
pub use stop::*;
pub use values::*;
pub use view::*;
