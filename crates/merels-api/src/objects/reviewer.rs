//! The calls of a [`Reviewer`]: let it think, and ask what it has found.

use merels_coach::{GameReview, Reviewer};

use crate::call::calls;

calls! {
    thinking reviewer: Reviewer;

    /// What it has found so far.
    "review" {} -> GameReview => reviewer.review();
}
