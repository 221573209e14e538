//! The transposition table.

use merels::Move;

use crate::Failure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

/// What the table keeps of the search of one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub best_move: Option<Move>,
    /// A forced result counts its turns from this position, not from the root.
    pub score: i16,
    pub bound: Bound,
    pub depth: u8,
    /// The quiet turns that were left, which the key leaves out.
    pub turns_left: u8,
    /// Whether no move was skipped or cut short.
    pub is_thorough: bool,
}

/// The low byte of a check is the number of the search that wrote it. 0 marks an empty slot.
const AGE: u32 = 0xff;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    check: u32,
    entry: Entry,
}

/// The slots of a bucket, which is one cache line.
const WIDTH: usize = 4;
const LINE: usize = WIDTH * size_of::<Slot>();

/// The default has no slots, and nothing may be searched with it.
#[derive(Default)]
pub struct Table {
    slots: Vec<Slot>,
    /// The first slot that begins a cache line. Asking the allocator for that alignment instead
    /// keeps glibc from reusing a freed table, so a host that makes many bots would swell.
    first: usize,
    buckets: u64,
    age: u32,
    /// What earlier searches than this one wrote is forgotten, without the cost of erasing it.
    oldest: u32,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Table, Failure> {
        let (buckets, mut slots) = ((bytes / LINE).max(1), Vec::new());
        let count = (buckets + 1) * WIDTH;
        slots.try_reserve_exact(count).map_err(|_| Failure::out_of_memory(bytes))?;
        slots.resize(count, Slot::default());
        let first = slots.as_ptr().align_offset(LINE).min(WIDTH);
        Ok(Table { slots, first, buckets: buckets as u64, age: 0, oldest: 1 })
    }

    /// Begins a search, which sees what earlier ones found only if it is to `remember`.
    pub fn begin(&mut self, remember: bool) {
        if self.age == AGE {
            self.slots.iter_mut().for_each(|slot| slot.check = 0);
            (self.age, self.oldest) = (0, 1);
        }
        self.age += 1;
        if !remember {
            self.oldest = self.age;
        }
    }

    /// Where the bucket of `key` begins, and its slots.
    #[inline(always)]
    fn bucket(&self, key: u64) -> (usize, &[Slot]) {
        let start = self.first + WIDTH * (((key >> 32) * self.buckets) >> 32) as usize;
        (start, &self.slots[start..start + WIDTH])
    }

    #[inline(always)]
    fn holds(&self, slot: &Slot, key: u64) -> bool {
        slot.check ^ key as u32 <= AGE && slot.check & AGE >= self.oldest
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Entry> {
        self.bucket(key).1.iter().find(|slot| self.holds(slot, key)).map(|slot| slot.entry)
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, mut entry: Entry) {
        let (start, bucket) = self.bucket(key);
        let worth = |&at: &usize| match bucket[at].check & AGE {
            age if age < self.oldest => i32::MIN,
            age => i32::from(bucket[at].entry.depth) - 4 * (self.age - age) as i32,
        };
        let at = match bucket.iter().position(|slot| self.holds(slot, key)) {
            Some(at) => {
                entry.best_move = entry.best_move.or(bucket[at].entry.best_move);
                at
            }
            None => (0..WIDTH).min_by_key(worth).unwrap_or_default(),
        };
        self.slots[start + at] = Slot { check: key as u32 & !AGE | self.age, entry };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_are_cache_lines_without_an_over_aligned_allocation() {
        assert_eq!((LINE, align_of::<Slot>()), (64, 16));
        for table in [0, 100, 1000, 1 << 20].map(|bytes| Table::new(bytes).unwrap()) {
            for key in [0, u64::MAX] {
                assert_eq!(table.bucket(key).1.as_ptr().addr() % 64, 0);
            }
        }
    }
}
