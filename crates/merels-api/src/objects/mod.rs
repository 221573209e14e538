//! A module of calls for each kind of object.

pub mod analyst;
pub mod bot;
pub mod client;
pub mod cursor;
pub mod exercise;
pub mod game;
pub mod ladder;
pub mod library;
pub mod new;
pub mod opponent;
pub mod puzzle_maker;
pub mod referee;
pub mod reviewer;
pub mod session;
