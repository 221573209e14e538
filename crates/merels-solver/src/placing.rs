//! The placing phase, which has no cycles: yes-or-no searches that end in the tables.

use merels::{Move, PointSet, Position};

use crate::error::{Error, Result};
use crate::index::Index;
use crate::openings::Openings;
use crate::proofs::{Proofs, key, placements};
use crate::sector::FEWEST;
use crate::tables::get_or_try;
use crate::{Sector, Tables, Value};

/// About a millisecond's work.
const NODES_BETWEEN_CHECKS: u32 = 1024;
/// With fewer placements left, a search costs less than remembering it.
const FEWEST_REMEMBERED: u8 = 2;
/// A search with fewer reads too few values to be worth loading whole sectors for.
const FEWEST_TO_HOLD: u8 = 6;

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
            (get_or_try(&tables.proofs, || Proofs::new(index))?, tables.openings()?);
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
#[macro_rules_attribute::apply(merels::multiversioned)]
fn list(position: &Position, moves: &mut Vec<(i32, Move)>) {
    let (board, side, empty) = (position.board(), position.side_to_move(), position.empty_points());
    let (ours, theirs) = (position.pieces(side), position.pieces(!side));
    let threats = |pieces: PointSet, empty: PointSet| (board.closers(pieces) & empty).len() as i32;
    for mv in position.legal_moves() {
        let (to, taken) = (PointSet::from(mv.to()), mv.captures());
        let (ours, theirs, empty) = (ours | to, theirs - taken, (empty - to) | taken);
        let room =
            board.count_slides(ours, theirs) as i32 - board.count_slides(theirs, ours) as i32;
        let pairs = threats(ours, empty).min(2);
        let promise =
            20 * taken.len() as i32 - 16 * threats(theirs, empty) + 3 * pairs * pairs + 2 * room;
        moves.push((promise, mv));
    }
}

/// The same search when every move leads into the tables. Those that capture nothing all lead to
/// one row, and are read without a branch between them, so that they miss the cache together.
#[macro_rules_attribute::apply(merels::multiversioned)]
fn last_placement_reaches(tables: &Tables, position: &Position, value: Value) -> Result<bool> {
    let (bits, side) = (best_bits!(), position.side_to_move());
    let (ours, theirs) = (position.pieces(side), position.pieces(!side));
    let (mut plain, opponent) = (PointSet::EMPTY, position.total(side));
    for mv in position.legal_moves() {
        let left = theirs - mv.captures();
        if left == theirs {
            plain |= mv.to().into();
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
