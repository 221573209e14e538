//! One interface to [`merels`] for every front end. A capability is declared here once, with its
//! defaults, checks and error codes, and each binding only converts.
//!
//! [`open`] makes an [`Object`], which takes requests. Each is JSON whose `kind` names the call:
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
#[cfg(feature = "schema")]
mod describe;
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
mod start;

pub use call::Object;
pub use error::{Class, Error, Result};
pub use objects::library::Library;
pub use objects::new::{open, open_with_clock};
pub use records::Entry;
#[cfg(feature = "schema")]
pub use schema::schema;
pub use start::read_position;
