//! The transposition table.

use merels::Move;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

/// What the search of one position found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finding {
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

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    checks: [u32; 4],
    findings: [Finding; 4],
}

pub struct Table {
    buckets: Vec<Bucket>,
    age: u32,
    /// What earlier searches than this one wrote is forgotten, without the cost of erasing it.
    oldest: u32,
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table { buckets: vec![Bucket::default(); (bytes / 64).max(1)], age: 0, oldest: 1 }
    }

    /// Begins a search, which sees what earlier ones found only if it is to `remember`.
    pub fn begin(&mut self, remember: bool) {
        if self.age == AGE {
            self.buckets.iter_mut().for_each(|bucket| bucket.checks = [0; 4]);
            (self.age, self.oldest) = (0, 1);
        }
        self.age += 1;
        if !remember {
            self.oldest = self.age;
        }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn slot_of(&self, bucket: &Bucket, key: u64) -> Option<usize> {
        let holds = |&check: &u32| check ^ key as u32 <= AGE && check & AGE >= self.oldest;
        bucket.checks.iter().position(holds)
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Finding> {
        let bucket = &self.buckets[self.index(key)];
        self.slot_of(bucket, key).map(|slot| bucket.findings[slot])
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, mut finding: Finding) {
        let index = self.index(key);
        let bucket = &self.buckets[index];
        let worth = |&slot: &usize| match bucket.checks[slot] & AGE {
            age if age < self.oldest => i32::MIN,
            age => i32::from(bucket.findings[slot].depth) - 4 * (self.age - age) as i32,
        };
        let slot = match self.slot_of(bucket, key) {
            Some(slot) => {
                finding.best_move = finding.best_move.or(bucket.findings[slot].best_move);
                slot
            }
            None => (0..4).min_by_key(worth).unwrap_or_default(),
        };
        let bucket = &mut self.buckets[index];
        (bucket.checks[slot], bucket.findings[slot]) = (key as u32 & !AGE | self.age, finding);
    }
}
