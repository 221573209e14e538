//! The seeded generator that bots draw from.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// A seeded source of chance (SplitMix64), which gives the same numbers on every platform and
/// in every release. It is not fit for secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng(SplitMix64);

impl Rng {
    /// The generator for `seed`.
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng(SplitMix64::seed_from_u64(seed))
    }

    /// One of many independent generators for `seed`. Give each game its own, and results do
    /// not depend on how games are shared between threads.
    #[inline]
    pub fn stream(seed: u64, index: u64) -> Rng {
        Rng::new(Rng::new(Rng::new(seed).0.next_u64() ^ index).0.next_u64())
    }

    /// A new generator, seeded from this one.
    pub(crate) fn fork(&mut self) -> Rng {
        Rng::new(self.0.next_u64())
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `count`, or 0 if `count` is. The bias is at most `count` in 2³².
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(count)) >> 32) as u32
    }
}
