//! Work that is done a slice at a time.

use std::time::Duration;

use merels_bots::{Clock, Stop};

/// Thinking that can be sliced, stopped and asked for progress. Unless it has a time limit, its
/// result does not depend on the slices.
pub trait Think: Send {
    /// Thinks for about `slice`, and says whether it has finished. Each call makes progress,
    /// however short its slice.
    fn think(&mut self, slice: Duration) -> bool;

    /// How much of the work is done, from 0 to 1.
    fn progress(&self) -> f64;

    /// How many positions it has visited.
    fn nodes(&self) -> u64;

    /// Thinks until it has finished or `stop` is raised.
    fn finish(&mut self, stop: &Stop) {
        while !self.think(Duration::from_millis(1)) && !stop.is_stopped() {}
    }
}

/// Calls `step` with the time that is left, until it says that all is done or `slice` has passed.
pub(crate) fn for_a_slice(
    clock: Clock,
    slice: Duration,
    mut step: impl FnMut(Duration) -> bool,
) -> bool {
    let (begun, mut left) = (clock(), slice);
    while !step(left) {
        left = slice.saturating_sub(clock().saturating_sub(begun));
        if left.is_zero() {
            return false;
        }
    }
    true
}
