//! Online matches for [`merels`]. A [`Referee`] runs on the server, and a [`Client`] for each player
//! and spectator. Neither has a thread, a socket or a clock: the host gives them messages and the time.
//!
//! ```
//! use merels::{Point, Rules, Side};
//! use merels_online::{Client, Clock, Referee, Terms};
//!
//! let terms = Terms::rated(Rules::STANDARD, Some(Clock::new(300_000, 2_000)));
//! let (mut referee, mut client) = (Referee::new(terms)?, Client::new(Some(Side::White)));
//! client.receive(&[referee.state(0)], 0);
//!
//! client.tap(Point::D6);
//! for message in client.outgoing(1_000) {
//!     let events = referee.receive(Side::White, message, 1_000)?;
//!     // Store the referee, and then send the events to everyone.
//!     client.receive(&events, 1_000);
//! }
//! assert_eq!(referee.game(), client.session().game());
//! # Ok::<(), merels_online::Error>(())
//! ```
//!
//! `docs/online.md` in the repository explains the protocol.

#![deny(clippy::missing_errors_doc)]

mod client;
mod error;
mod message;
mod referee;
mod status;
mod terms;

pub use client::Client;
pub use error::Error;
pub use message::{Message, MessageKind};
pub use referee::{MatchEvent, Referee};
pub use status::{MatchStatus, Stage};
pub use terms::{Clock, Terms};
