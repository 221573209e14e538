//! The placing phase, which has no cycles: yes-or-no searches that end in the tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use merels::{Move, PointSet, Position, Side};

use crate::error::{Error, Result};
use crate::index::Index;
use crate::memory::reserve;
use crate::openings::Openings;
use crate::scope::FEWEST;
use crate::tables::get_or_try;
use crate::{Sector, Tables, Value};

/// About a millisecond's work.
const NODES_BETWEEN_CHECKS: u32 = 1024;
/// With fewer placements left, a search costs less than remembering it.
const FEWEST_REMEMBERED: u8 = 2;
/// A search with fewer reads too few values to be worth loading whole sectors for.
const FEWEST_TO_HOLD: u8 = 6;

#[inline]
fn placements(position: &Position) -> u8 {
    position.hand(Side::White) + position.hand(Side::Black)
}

#[inline]
pub fn is_placing(position: &Position) -> bool {
    placements(position) > 0
}

/// 58 bits that symmetric positions share, and no others: the hands, and then the two sets.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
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
    fn new(index: &Index) -> Result<Proofs> {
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
    fn find(&self, key: u64, value: Value) -> Option<bool> {
        let entry = self.bucket(key).iter().map(|it| it.load(Relaxed)).find(|it| it >> 4 == key)?;
        let [yes, no] = Proofs::answers(value);
        (entry & (yes | no) != 0).then_some(entry & yes != 0)
    }

    #[inline]
    fn store(&self, key: u64, value: Value, reaches: bool) {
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

pub struct Prover<'a> {
    tables: &'a Tables,
    index: &'static Index,
    proofs: &'a Proofs,
    openings: &'a Openings,
    goes_on: &'a mut dyn FnMut() -> bool,
    nodes: u32,
    holds_sectors: bool,
    /// The moves of each level that is being searched, with their promise.
    moves: Vec<(i32, Move)>,
}

impl<'a> Prover<'a> {
    pub fn new(tables: &'a Tables, goes_on: &'a mut dyn FnMut() -> bool) -> Result<Prover<'a>> {
        let index = Index::of(tables.rules().board());
        let (proofs, openings) =
            (get_or_try(&tables.proofs, || Proofs::new(index))?, Openings::of(tables)?);
        Ok(Prover {
            tables,
            index,
            proofs,
            openings,
            goes_on,
            nodes: 0,
            holds_sectors: false,
            moves: Vec::new(),
        })
    }

    pub fn value(&mut self, position: &Position) -> Result<Value> {
        if !self.reaches(position, Value::Draw)? {
            return Ok(Value::Loss);
        }
        Ok(if self.reaches(position, Value::Win)? { Value::Win } else { Value::Draw })
    }

    /// Whether the mover can force at least `value`.
    pub fn reaches(&mut self, position: &Position, value: Value) -> Result<bool> {
        if value == Value::Loss {
            return Ok(true);
        }
        if let Some(ended) = Value::of_ended(position) {
            return Ok(ended >= value);
        }
        let left = placements(position);
        if left == 0 {
            // A placement has just reset the quiet counter.
            return Ok(self.tables.stored_value(position)? >= value);
        }
        self.holds_sectors |= left >= FEWEST_TO_HOLD;
        if self.holds_sectors && left == 1 && position.hand(position.side_to_move()) == 1 {
            return last_placement_reaches(self.tables, position, value);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && !(self.goes_on)() {
            return Err(Error::Stopped);
        }
        // The key leaves out the counter, which matters only to a side that must shift.
        let is_remembered = left >= FEWEST_REMEMBERED && position.quiet_turns() == 0;
        let key = is_remembered.then(|| key(self.index, position));
        let known = |key| {
            self.openings.find(key, left).map(|it| it >= value).or(self.proofs.find(key, value))
        };
        if let Some(answer) = key.and_then(known) {
            return Ok(answer);
        }
        let first = self.moves.len();
        list(position, &mut self.moves);
        let answer = self.try_moves(position, value, first);
        self.moves.truncate(first);
        if let (Some(key), Ok(answer)) = (key, &answer) {
            self.proofs.store(key, value, *answer);
        }
        answer
    }

    fn try_moves(&mut self, position: &Position, value: Value, first: usize) -> Result<bool> {
        let too_much = if value == Value::Win { Value::Draw } else { Value::Win };
        for at in first..self.moves.len() {
            let rest = &mut self.moves[at..];
            rest.swap(0, (0..rest.len()).max_by_key(|&it| rest[it].0).unwrap_or(0));
            let Ok(next) = position.after(rest[0].1) else { continue };
            if !self.reaches(&next, too_much)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Lists the moves, each with how likely it is to be the best.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn list(position: &Position, moves: &mut Vec<(i32, Move)>) {
    let (board, side, empty) = (position.board(), position.side_to_move(), position.empty_points());
    let (ours, theirs) = (position.pieces(side), position.pieces(!side));
    let threats = |pieces: PointSet, empty: PointSet| (board.closers(pieces) & empty).len() as i32;
    for mv in position.legal_moves() {
        let (to, taken) = (PointSet::of(mv.to()), mv.captures());
        let (ours, theirs, empty) = (ours | to, theirs - taken, (empty - to) | taken);
        let room =
            board.count_slides(ours, theirs) as i32 - board.count_slides(theirs, ours) as i32;
        let pairs = threats(ours, empty).min(2);
        let promise =
            20 * taken.len() as i32 - 16 * threats(theirs, empty) + 3 * pairs * pairs + 2 * room;
        moves.push((promise, mv));
    }
}

/// The same question when every move leads into the tables. Those that capture nothing all lead to
/// one row, and are read without a branch between them, so that they miss the cache together.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn last_placement_reaches(tables: &Tables, position: &Position, value: Value) -> Result<bool> {
    let (bits, side) = (best_bits!(), position.side_to_move());
    let (ours, theirs) = (position.pieces(side), position.pieces(!side));
    let (mut plain, opponent) = (PointSet::EMPTY, position.total(side));
    for mv in position.legal_moves() {
        let left = theirs - mv.captures();
        if left == theirs {
            plain.insert(mv.to());
            continue;
        }
        if left.len() < FEWEST.into() {
            return Ok(true);
        }
        let (layout, values) = tables.held(Sector { mover: left.len() as u8, opponent })?;
        let entry = layout.entry_of(left.bits(), (ours | mv.to().into()).bits());
        if -Value::unpack(values, entry) >= value {
            return Ok(true);
        }
    }
    let (layout, values) = tables.held(Sector { mover: theirs.len() as u8, opponent })?;
    let ((start, row, symmetry), mut reaches) = (layout.row_of(bits, theirs.bits()), false);
    for to in plain {
        let placed = layout.index.images((ours | to.into()).bits())[symmetry];
        reaches |= -Value::unpack(values, start + layout.column_of(bits, row, placed)) >= value;
    }
    Ok(reaches)
}
