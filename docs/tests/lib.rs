//! Runs the manual's Rust examples as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../embedding.md")]
struct Embedding;

#[cfg(doctest)]
#[doc = include_str!("../bots.md")]
struct Bots;

#[cfg(doctest)]
#[doc = include_str!("../coaching.md")]
struct Coaching;
