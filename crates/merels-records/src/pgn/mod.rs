//! PGN, and the pipeline that every dialect of text goes through.
//!
//! [`scanner`] makes tokens, with [`lexer`] for PGN's own, and [`split`] gathers one game's worth.
//! Then [`tags`], [`turns`], [`numbering`], [`layout`] and [`movetext`] give them meaning. So a bad
//! game never disturbs the next.

mod counting;
mod escape;
mod layout;
mod lexer;
mod movetext;
mod numbering;
mod prose;
mod scanner;
mod split;
mod tags;
mod turns;
mod write;

pub(crate) use split::Splitter;
pub(crate) use write::write;
