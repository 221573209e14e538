//! Counting how often each position has occurred, in constant time.

use alloc::vec;
use alloc::vec::Vec;

use crate::Position;
use crate::kernel::Identity;
use crate::speed::out_of_line;

/// A stack of positions that knows how often each has occurred.
///
/// It is a chained hash table whose entries are the stack itself. Entries are numbered without
/// reuse across [`clear`](Self::clear), so clearing need not touch the buckets.
#[derive(Clone, Debug)]
pub(crate) struct Repetitions {
    /// The number of the newest entry in each bucket.
    buckets: Vec<u64>,
    entries: Vec<Entry>,
    /// The number of `entries[0]`. Lower numbers are stale.
    base: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    identity: Identity,
    occurrences: u32,
    /// The number of the previous entry in the same bucket.
    previous: u64,
}

impl Repetitions {
    /// `buckets` is a power of two. More of them make for fewer wasted comparisons.
    pub fn new(buckets: usize) -> Repetitions {
        Repetitions { buckets: vec![0; buckets], entries: Vec::new(), base: 1 }
    }

    /// How often `position` has occurred.
    #[inline(always)]
    pub fn count(&self, position: &Position) -> u32 {
        let identity = position.state.identity();
        let mut number = self.buckets[self.bucket_of(identity.arrangement)];
        while let Some(entry) = self.entry(number) {
            // The arrangement alone tells most apart, and is all that most rules compare.
            if entry.identity.arrangement == identity.arrangement
                && (!(position.rules.remembers() | position.rules.is_regional())
                    || entry.identity == out_of_line(&identity))
            {
                return entry.occurrences;
            }
            number = entry.previous;
        }
        0
    }

    /// Adds `position`, and says how often it has now occurred.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) -> u32 {
        if self.entries.len() >= self.buckets.len() {
            self.grow();
        }
        let (identity, occurrences) =
            (position.state.identity(), self.count(position).saturating_add(1));
        let (bucket, number) =
            (self.bucket_of(identity.arrangement), self.base + self.entries.len() as u64);
        let previous = core::mem::replace(&mut self.buckets[bucket], number);
        self.entries.push(Entry { identity, occurrences, previous });
        occurrences
    }

    /// Takes back the last push.
    pub fn pop(&mut self) {
        if let Some(entry) = self.entries.pop() {
            let bucket = self.bucket_of(entry.identity.arrangement);
            self.buckets[bucket] = entry.previous;
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.base += self.entries.len() as u64;
        self.entries.clear();
    }

    #[inline]
    fn entry(&self, number: u64) -> Option<&Entry> {
        self.entries.get(usize::try_from(number.wrapping_sub(self.base)).ok()?)
    }

    #[inline]
    fn bucket_of(&self, arrangement: u64) -> usize {
        (arrangement.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.buckets.len().ilog2()))
            as usize
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![0; 4 * self.buckets.len()];
        for index in 0..self.entries.len() {
            let bucket = self.bucket_of(self.entries[index].identity.arrangement);
            self.entries[index].previous = self.buckets[bucket];
            self.buckets[bucket] = self.base + index as u64;
        }
    }
}
