//! The engine protocol: UCI in shape, with a token for each step, as Sanmill speaks it.
//! `docs/engine.md` in the repository defines it.

mod client;
mod inbox;
mod lines;
mod process;
mod request;
mod server;
mod tree;

pub use client::{Engine, Settings};
pub use process::{Command, CommandError};
pub use server::serve;
