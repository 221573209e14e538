//! The JSON form: one object a game.

mod form;
mod split;

pub(crate) use form::write;
pub(crate) use split::{Splitter, interrupts, read_alone};
