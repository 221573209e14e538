//! One interface to [`merels`] for every front end. A capability is declared here once, with its
//! defaults, checks and error codes, and each binding only converts.
//!
//! A [`Request`] is a plain struct, and each kind of [`Object`] has a module of them:
//!
//! ```
//! use merels::{Point, Session};
//! use merels_api::{Request, session};
//!
//! let events = session::Tap { point: Point::D6 }.call(&mut Session::default())?;
//! assert_eq!(events.len(), 2);
//! # Ok::<(), merels_api::Error>(())
//! ```
//!
//! As JSON it is an object whose `kind` names the call:
//!
//! ```
//! let mut session = merels_api::open(r#"{"kind": "session", "rules": "six"}"#, None)?;
//! let events = session.call(r#"{"kind": "offer_draw", "side": "white"}"#, None)?;
//! assert_eq!(events, r#"[{"kind":"draw_offered","side":"white"}]"#);
//!
//! let error = session.call(r#"{"kind": "tap", "point": "z9"}"#, None).unwrap_err();
//! assert_eq!(error.code(), "bad_point");
//! # Ok::<(), merels_api::Error>(())
//! ```
//!
//! The crate's `schema.json` describes every request and reply.

mod arguments;
mod call;
mod error;
mod event;
mod geometry;
mod objects;
mod online;
mod patterns;
mod records;
#[cfg(feature = "schema")]
mod schema;
mod settings;

pub use call::{Json, Object, Request};
pub use error::{Class, Error, Result};
pub use event::Event;
pub use geometry::{Coordinates, Geometry, MoveParts};
pub use objects::library::Library;
pub use objects::new::{open, open_with_clock, read_position};
pub use objects::{
    analyst, bot, client, cursor, exercise, game, ladder, library, opponent, puzzle_maker, referee,
    reviewer, session,
};
pub use online::{Millis, Received};
pub use patterns::Patterns;
pub use records::{Entry, Found, RecordFormat};
#[cfg(feature = "schema")]
pub use schema::schema;
pub use settings::{OptionInfo, PresetInfo, Settings};
