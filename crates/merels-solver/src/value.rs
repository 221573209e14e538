//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use merels::Position;

/// The result of perfect play, for the side to move. Negating it gives the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// `loss`
    Loss = -1,
    /// `draw`
    Draw = 0,
    /// `win`
    Win = 1,
}

/// The two bits that stand for a win, in memory and in files. A draw is 0.
pub const WON: u8 = 1;
/// Those for a loss.
pub const LOST: u8 = 2;
/// The low bit of each pair in a word.
pub const LOW_BITS: u64 = 0x5555_5555_5555_5555;

impl Value {
    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        }
    }

    pub(crate) const fn code(self) -> u8 {
        match self {
            Value::Loss => LOST,
            Value::Draw => 0,
            Value::Win => WON,
        }
    }

    /// The value at `index` of some that are packed four to a byte.
    #[inline(always)]
    pub(crate) fn unpack(packed: &[u8], index: usize) -> Value {
        let code = packed[index / 4] >> (index % 4 * 2) & 3;
        [Value::Draw, Value::Win, Value::Loss, Value::Draw][usize::from(code)]
    }

    /// Of a game that has ended on the board.
    #[inline]
    pub(crate) fn of_ended(position: &Position) -> Option<Value> {
        // Only the side that has just moved can have won.
        position.outcome().map(|end| end.winner.map_or(Value::Draw, |_| Value::Loss))
    }
}

/// How many of the `packed` values before `index` are this win or loss.
#[macro_rules_attribute::apply(merels::multiversioned)]
pub fn rank(packed: &[u8], index: usize, value: Value) -> usize {
    let words = packed.as_chunks().0;
    let alike =
        |word: &[u8; 8]| u64::from_le_bytes(*word) >> u8::from(value == Value::Loss) & LOW_BITS;
    let mut count = (alike(&words[index / 32]) & ((1 << (index % 32 * 2)) - 1)).count_ones();
    for word in &words[..index / 32] {
        count += alike(word).count_ones();
    }
    count as usize
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value with its distance. The greater of two is the one that the mover prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// The result of perfect play.
    pub value: Value,
    /// The turns until the next capture or the end, with the winner hurrying and the loser
    /// delaying. A draw has none, nor has a game with pieces in hand.
    pub distance: Option<u16>,
}

impl Verdict {
    pub(crate) const DRAW: Verdict = Verdict { value: Value::Draw, distance: None };

    pub(crate) fn new(value: Value, distance: u16) -> Verdict {
        Verdict { value, distance: (value != Value::Draw).then_some(distance) }
    }

    /// What is left of it when the game is drawn after `turns` more quiet turns.
    pub(crate) fn within(self, turns: Option<u16>) -> Verdict {
        let is_late = turns.is_some_and(|turns| self.distance > Some(turns));
        if is_late { Verdict::DRAW } else { self }
    }

    /// For the side that made the quiet move which led to it.
    pub(crate) fn a_turn_earlier(self) -> Verdict {
        Verdict { value: -self.value, distance: self.distance.map(|turns| turns.saturating_add(1)) }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Verdict) -> Ordering {
        let longer = self.distance.cmp(&other.distance);
        let preferred = if self.value == Value::Win { longer.reverse() } else { longer };
        self.value.cmp(&other.value).then(preferred)
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Verdict) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.distance {
            Some(turns) => f.pad(&format!("{}, distance {turns}", self.value)),
            None => self.value.fmt(f),
        }
    }
}

/// The positions of a sector with a fresh quiet counter, counting symmetric ones apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// How many the mover wins.
    pub wins: u64,
    /// How many are drawn.
    pub draws: u64,
    /// How many the mover loses.
    pub losses: u64,
    /// The greatest distance of a win, or 0.
    pub longest_win: u16,
    /// The greatest distance of a loss, or 0.
    pub longest_loss: u16,
}
