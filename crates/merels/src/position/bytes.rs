//! The compact byte form of a position. `docs/formats.md` has the layout.

use core::ops::Deref;

use arrayvec::ArrayVec;

use crate::board::LINE_COUNT;
use crate::{
    Error, ForcedTurns, FormatError, Lines, PlacingMill, Point, PointSet, Position, Rules, Setup,
    Side,
};

/// Version 2 is version 1 with a tail, and is written only under rules that need one.
const NEWEST: u8 = 2;
const PLAIN_LEN: usize = 11;
const TAIL_LEN: usize = 8;
const MAX_LEN: usize = PLAIN_LEN + 2 * (3 + LINE_COUNT + 2) + TAIL_LEN;

/// The bytes of a position, from [`Position::to_bytes`]. It dereferences to `[u8]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PositionBytes(ArrayVec<u8, MAX_LEN>);

impl Deref for PositionBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for PositionBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// The board and the options that change the layout, which the bytes carry as a safeguard.
fn layout(rules: Rules) -> u64 {
    rules.board() as u64
        | u64::from(rules.different_mills()) << 2
        | u64::from(rules.no_comeback()) << 3
        | u64::from(rules.no_swing()) << 4
}

fn has_tail(rules: Rules) -> bool {
    rules.placing_mill() == PlacingMill::Mark || rules.keeps_forced_turns()
}

impl Position {
    /// A versioned form for data sets and networks. Like the text, it leaves out the rules.
    ///
    /// All positions of a rule set have one length: 11 bytes, unless its options remember
    /// something, mark points or leave forced turns.
    pub fn to_bytes(&self) -> PositionBytes {
        let setup = self.to_setup();
        let word = u64::from(setup.pieces.white.bits())
            | u64::from(setup.pieces.black.bits()) << 25
            | u64::from(setup.hands.white) << 50
            | u64::from(setup.hands.black) << 54
            | (setup.side_to_move as u64) << 58
            | layout(self.rules) << 59;
        let mut bytes = ArrayVec::new();
        bytes.push(if has_tail(self.rules) { NEWEST } else { 1 });
        bytes.extend(word.to_le_bytes());
        bytes.extend(setup.quiet_turns.to_le_bytes());
        for memory in [setup.memory.white, setup.memory.black] {
            if self.rules.different_mills() {
                bytes.extend(memory.lines.closed.0.to_le_bytes().into_iter().take(3));
            }
            if self.rules.no_comeback() {
                let bars = self.board().lines().map(|line| memory.bar(line));
                bytes.extend(bars.map(|piece| piece.map_or(0, |point| point as u8 + 1)));
            }
            if self.rules.no_swing() {
                bytes.extend(memory.swing.0.to_le_bytes());
            }
        }
        if has_tail(self.rules) {
            bytes.extend(setup.marks.bits().to_le_bytes());
            bytes.extend(setup.forced_turns.0.to_le_bytes());
        }
        PositionBytes(bytes)
    }

    /// Reads and validates what [`to_bytes`](Position::to_bytes) wrote under `rules`.
    ///
    /// # Errors
    /// If the bytes are damaged, of a later version, or no position under `rules`.
    pub fn from_bytes(rules: Rules, bytes: &[u8]) -> Result<Position, Error> {
        let mut reader = Reader(bytes);
        let [version] = reader.take()?;
        FormatError::check_version("position", version.into(), NEWEST.into())?;
        let word = u64::from_le_bytes(reader.take()?);
        if word >> 59 != layout(rules) || (version == NEWEST) != has_tail(rules) {
            return Err(FormatError::OtherRules.into());
        }
        let field = |shift: u32, width: u32| (word >> shift) as u32 & ((1 << width) - 1);
        let mut setup = Setup::empty();
        (setup.pieces.white, setup.pieces.black) =
            (PointSet(field(0, 25)), PointSet(field(25, 25)));
        (setup.hands.white, setup.hands.black) = (field(50, 4) as u8, field(54, 4) as u8);
        setup.side_to_move = Side::BOTH[field(58, 1) as usize];
        setup.quiet_turns = u16::from_le_bytes(reader.take()?);
        for side in Side::BOTH {
            let memory = &mut setup.memory[side];
            if rules.different_mills() {
                let [a, b, c] = reader.take()?;
                memory.lines.closed = Lines(u32::from_le_bytes([a, b, c, 0]));
            }
            for line in rules.board().lines().filter(|_| rules.no_comeback()) {
                memory.set_bar(line, reader.point()?);
            }
            if rules.no_swing() {
                let (from, to) = (reader.point()?, reader.point()?);
                if from.is_some() != to.is_some() {
                    return Err(FormatError::Corrupt("a swing lacks one of its points").into());
                }
                memory.set_swing(from.zip(to));
            }
        }
        if has_tail(rules) {
            let marks = PointSet::from_bits(u32::from_le_bytes(reader.take()?));
            setup.marks = marks.ok_or(FormatError::Corrupt("a mark is on no point"))?;
            let stored = ForcedTurns(u32::from_le_bytes(reader.take()?));
            setup.forced_turns = ForcedTurns::NONE.and(stored);
            if setup.forced_turns != stored {
                return Err(FormatError::Corrupt("its forced turns are no list").into());
            }
        }
        if !reader.0.is_empty() {
            return Err(FormatError::Corrupt("bytes follow the end of the position").into());
        }
        Ok(setup.to_position(rules)?)
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let (taken, rest) =
            self.0.split_first_chunk().ok_or(FormatError::Corrupt("the bytes are cut short"))?;
        self.0 = rest;
        Ok(*taken)
    }

    fn point(&mut self) -> Result<Option<Point>, FormatError> {
        let [byte] = self.take()?;
        let Some(index) = byte.checked_sub(1) else { return Ok(None) };
        Point::from_index(index.into()).map(Some).ok_or(FormatError::Corrupt("a byte is no point"))
    }
}
