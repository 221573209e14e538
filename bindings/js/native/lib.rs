//! The WebAssembly module: conversions, and nothing more. Names and moves cross as text and
//! everything else as JSON, and the TypeScript in `src/` gives them their types.

mod bots;
mod clock;
mod convert;
mod game;
mod object;
mod position;
mod session;
