//! Counting how often each position has occurred, in constant time.

use alloc::vec;
use alloc::vec::Vec;

use crate::memory::LineMemory;
use crate::{BySide, Position};

/// A stack of positions that knows how often its top has occurred.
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

#[derive(Clone, Copy)]
struct Entry {
    arrangement: u64,
    swings: u32,
    lines: BySide<LineMemory>,
    occurrences: u32,
    /// The number of the previous entry in the same bucket.
    previous: u64,
}

impl core::fmt::Debug for Entry {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{:#x} x{}", self.arrangement, self.occurrences)
    }
}

impl Repetitions {
    /// `buckets` is a power of two. More of them make for fewer wasted comparisons.
    pub fn new(buckets: usize) -> Repetitions {
        Repetitions { buckets: vec![0; buckets], entries: Vec::new(), base: 1 }
    }

    /// Adds `position`, and says how often it has now occurred.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) -> u32 {
        if self.entries.len() >= self.buckets.len() {
            self.grow();
        }
        let arrangement = position.arrangement();
        let swings = u32::from(position.us.swing.0) << 16 | u32::from(position.them.swing.0);
        let bucket = self.bucket_of(arrangement);
        let previous = self.buckets[bucket];
        let (mut number, mut occurrences) = (previous, 1);
        while let Some(entry) = self.entry(number) {
            if (entry.arrangement, entry.swings) == (arrangement, swings)
                && (!position.rules.remembers_lines() || entry.lines == position.detached().lines)
            {
                occurrences = entry.occurrences.saturating_add(1);
                break;
            }
            number = entry.previous;
        }
        self.buckets[bucket] = self.base + self.entries.len() as u64;
        self.entries.push(Entry {
            arrangement,
            swings,
            lines: position.lines,
            occurrences,
            previous,
        });
        occurrences
    }

    /// Takes back the last push.
    pub fn pop(&mut self) {
        if let Some(entry) = self.entries.pop() {
            let bucket = self.bucket_of(entry.arrangement);
            self.buckets[bucket] = entry.previous;
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.base += self.entries.len() as u64;
        self.entries.clear();
    }

    #[inline(always)]
    fn entry(&self, number: u64) -> Option<&Entry> {
        self.entries.get(usize::try_from(number.wrapping_sub(self.base)).ok()?)
    }

    #[inline(always)]
    fn bucket_of(&self, arrangement: u64) -> usize {
        (arrangement.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.buckets.len().ilog2()))
            as usize
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![0; 4 * self.buckets.len()];
        for index in 0..self.entries.len() {
            let bucket = self.bucket_of(self.entries[index].arrangement);
            self.entries[index].previous = self.buckets[bucket];
            self.buckets[bucket] = self.base + index as u64;
        }
    }
}

impl crate::Rules {
    /// Whether a position that has occurred this often draws the game.
    #[inline(always)]
    pub fn draws_by_repetition(self, occurrences: u32) -> bool {
        self.repetition != 0 && occurrences >= u32::from(self.repetition)
    }
}
