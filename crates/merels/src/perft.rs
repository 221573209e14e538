//! Counting move sequences.

use crate::Position;
use crate::specialise::{self, with_family};

impl Position {
    /// How many sequences of `depth` moves can be played from here. The quiet limits apply, and
    /// repetition does not.
    ///
    /// ```
    /// assert_eq!(merels::Position::default().perft(3), 24 * 23 * 22);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => with_family!(self.rules, F => count_sequences::<F>(self, depth)),
        }
    }
}

/// Perft for a depth of two or more. The last move is counted without being played.
#[cfg_attr(
    feature = "std",
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))
)]
fn count_sequences<F: specialise::Family>(position: &Position, depth: u8) -> u64 {
    let position = F::pinned(position);
    if depth == 2 {
        position.sum_over_successors(
            #[inline(always)]
            |next| next.count_moves().into(),
        )
    } else {
        position.sum_over_successors(
            #[inline(always)]
            |next| count_sequences::<F>(next, depth - 1),
        )
    }
}
