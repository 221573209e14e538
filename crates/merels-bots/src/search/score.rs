//! Scores inside the search: estimates in the middle, and forced results at either end.

use crate::Evaluation;

/// The score of a game that is won at the root. Each turn further off takes one from it.
pub const WIN: i32 = 30_000;
/// Beyond any score.
pub const INFINITY: i32 = 32_000;
/// The most turns that the search looks ahead.
pub const MAX_PLY: usize = 120;

/// Whether `score` stands for a forced result.
#[inline(always)]
pub fn is_forced(score: i32) -> bool {
    (WIN - 1000..=WIN).contains(&score.abs())
}

/// How many turns a forced result is away.
#[inline(always)]
pub fn distance(score: i32) -> i32 {
    WIN - score.abs()
}

/// `score` as seen from `turns` earlier.
#[inline(always)]
pub fn from_earlier(score: i32, turns: i32) -> i32 {
    if is_forced(score) { score - score.signum() * turns } else { score }
}

pub fn to_evaluation(score: i32) -> Evaluation {
    match is_forced(score) {
        true if score > 0 => Evaluation::Win(distance(score) as u16),
        true => Evaluation::Loss(distance(score) as u16),
        false => Evaluation::Estimate(score),
    }
}
