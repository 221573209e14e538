//! Time limits, slices and stopping, for any work that can be done a little at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// Tells the time since any fixed moment. A browser, which has no [`Instant`], supplies its own.
pub type Clock = fn() -> Duration;

/// The [`Clock`] that is used unless another is given.
pub fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Tells a bot on another thread to give its answer now. Clones share one flag, which stays
/// raised: use a new one for each move.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// One that has not been raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Raises it.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Keeps the time of one move. Only time spent thinking counts, not that between slices.
pub struct Pace {
    pub clock: Clock,
    pub limit: Option<Duration>,
    spent: Duration,
    is_done: bool,
}

impl Pace {
    pub fn new(limit: Option<Duration>) -> Pace {
        Pace { clock: system_clock, limit, spent: Duration::ZERO, is_done: true }
    }

    pub fn restart(&mut self) {
        (self.spent, self.is_done) = (Duration::ZERO, false);
    }

    /// How far it has come, from 0 to 1, by its time or by the share of its `work` that is done.
    pub fn progress(&self, work: f64) -> f64 {
        let time = self.limit.map_or(0.0, |limit| self.spent.div_duration_f64(limit));
        if self.is_done { 1.0 } else { work.max(time).min(1.0) }
    }

    /// Calls `step`, which does a short piece of work and says whether that was the last, at
    /// least once and then until `slice` has passed. Says whether the move is decided.
    pub fn run(&mut self, slice: Duration, stop: &Stop, mut step: impl FnMut() -> bool) -> bool {
        let (begun, mut elapsed) = ((self.clock)(), Duration::ZERO);
        while !self.is_done {
            let is_last = step();
            elapsed = (self.clock)().saturating_sub(begun);
            let is_late = self.limit.is_some_and(|limit| self.spent + elapsed >= limit);
            self.is_done = is_last || is_late || stop.is_stopped();
            if elapsed >= slice {
                break;
            }
        }
        self.spent += elapsed;
        self.is_done
    }
}
