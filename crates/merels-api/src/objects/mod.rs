//! A module of calls for each kind of object.

pub mod analyst;
pub mod game;
pub mod ladder;
pub mod library;
pub mod new;
pub mod session;
