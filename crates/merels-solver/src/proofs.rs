//! The transposition table of the placing search, and its key.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use merels::{Position, Side};

use crate::Value;
use crate::error::Result;
use crate::index::Index;
use crate::memory::reserve;

#[inline]
pub fn placements(position: &Position) -> u8 {
    position.hand(Side::White) + position.hand(Side::Black)
}

#[inline]
pub fn is_placing(position: &Position) -> bool {
    placements(position) > 0
}

/// 58 bits that symmetric positions share, and no others: the hands, and then the two sets.
#[macro_rules_attribute::apply(merels::multiversioned)]
pub fn key(index: &Index, position: &Position) -> u64 {
    let side = position.side_to_move();
    let [ours, theirs] = [side, !side].map(|side| index.images(position.pieces(side).bits()));
    let images =
        ours.iter().zip(theirs).map(|(&ours, theirs)| u64::from(ours) << 25 | u64::from(theirs));
    let hands = u64::from(position.hand(side)) << 4 | u64::from(position.hand(!side));
    hands << 50 | images.min().unwrap_or_default()
}

/// What has been proved. An entry is a key, and then a bit for each of four answers.
pub struct Proofs(Vec<[AtomicU64; 4]>);

impl Proofs {
    pub fn new(index: &Index) -> Result<Proofs> {
        let (count, mut buckets) = (1 << index.width().min(22), Vec::new());
        reserve(&mut buckets, count)?;
        buckets.resize_with(count, Default::default);
        Ok(Proofs(buckets))
    }

    /// The bits for reaching `value` and for not reaching it.
    fn answers(value: Value) -> [u64; 2] {
        if value == Value::Win { [0b0001, 0b0010] } else { [0b0100, 0b1000] }
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; 4] {
        &self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub fn find(&self, key: u64, value: Value) -> Option<bool> {
        let entry = self.bucket(key).iter().map(|it| it.load(Relaxed)).find(|it| it >> 4 == key)?;
        let [yes, no] = Proofs::answers(value);
        (entry & (yes | no) != 0).then_some(entry & yes != 0)
    }

    #[inline]
    pub fn store(&self, key: u64, value: Value, reaches: bool) {
        let found = match (value, reaches) {
            (Value::Win, true) => 0b0101,
            (Value::Win, false) => 0b0010,
            (_, true) => 0b0100,
            (_, false) => 0b1010,
        };
        // Its own entry, or else the one with the fewest placements left, which cost the least.
        let cost =
            |entry: u64| if entry >> 4 == key { 0 } else { 1 + (entry >> 58) + (entry >> 54 & 15) };
        let Some(slot) = self.bucket(key).iter().min_by_key(|it| cost(it.load(Relaxed))) else {
            return;
        };
        let old = slot.load(Relaxed);
        slot.store(if old >> 4 == key { old } else { key << 4 } | found, Relaxed);
    }
}
