//! The optimiser's tricks, kept apart from the rules. None of them changes a value.
//!
//! A long loop is generic over a `Family`, and begins by pinning its position's rules to
//! constants. The optimiser then drops every branch that the family cannot take.

use crate::RuleOption::{self, *};
use crate::kernel::Captures;
use crate::{BySide, ForcedTurns, PointSet, Position, Rules, Turn};

/// Compiles a function a second time for newer x86-64 processors, and chooses at run time.
#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! multiversioned {
    ($($function:tt)+) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $($function)+
    };
}

/// Without `std`, the processor cannot be asked what it has.
#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! multiversioned {
    ($function:item) => {
        $function
    };
}

/// The rule sets whose bits under `FIXED` are the standard's, but for a board of index `BOARD`.
pub(crate) struct Like<const FIXED: u64, const BOARD: u64 = 0>;

/// The standard game, with any number of pieces and any quiet limit.
pub(crate) type Standard = Like<{ !mask(&[Pieces, Blocked, QuietLimit]) }>;
/// Games without regional rules.
pub(crate) type Classic = Like<REGIONAL>;
/// Those that remember nothing.
pub(crate) type NoMemory = Like<{ REGIONAL | LINE_MEMORY | NoSwing.mask() }>;
/// Those that remember no lines.
pub(crate) type NoLines = Like<{ REGIONAL | LINE_MEMORY }>;
/// The same on the board with this index, which covers the other presets that are not regional.
pub(crate) type OnBoard<const BOARD: u64> = Like<{ REGIONAL | LINE_MEMORY | Board.mask() }, BOARD>;
/// The regional presets on the board with this index.
#[cfg(feature = "alloc")]
pub(crate) type Regional<const BOARD: u64> =
    Like<{ LINE_MEMORY | mask(&[Board, MoveWhilePlacing, EndgameLimit, NoSwing, FlyAt]) }, BOARD>;
/// Every rule set.
pub(crate) type Any = Like<0>;

const REGIONAL: u64 =
    Rules::REGIONAL | mask(&[FlyAt, PlacingMill, LastPlacerStarts, BoardFull, Intervention]);
const LINE_MEMORY: u64 = mask(&[DifferentMills, NoComeback]);

/// The bits of these options in a rule set.
pub(crate) const fn mask(options: &[RuleOption]) -> u64 {
    if let [first, rest @ ..] = options { first.mask() | mask(rest) } else { 0 }
}

/// The rule sets that agree on some options.
pub(crate) trait Family {
    /// `rules` with this family's options overwritten by constants.
    fn pin(rules: Rules) -> Rules;

    /// Whether to use this family's copy for `rules`.
    #[inline(always)]
    fn includes(rules: Rules) -> bool {
        // In a browser, the copies would cost more to download than they save.
        cfg!(not(target_family = "wasm")) && Self::pin(rules) == rules
    }

    #[inline(always)]
    fn pinned(position: &Position) -> Position {
        // If no rule set of the family remembers lines, that memory is a constant too.
        let mut state = position.state;
        if !Self::pin(Rules(u64::MAX)).remembers_lines() {
            state.lines = BySide::default();
        }
        if !Self::pin(Rules(u64::MAX)).is_regional() {
            (state.marks, state.forced) = (PointSet::EMPTY, ForcedTurns::NONE);
        }
        // No capture is owed between turns.
        state.captures = Captures::default();
        Position { state, rules: Self::pin(position.rules) }
    }
}

impl<const FIXED: u64, const BOARD: u64> Family for Like<FIXED, BOARD> {
    #[inline(always)]
    fn pin(rules: Rules) -> Rules {
        Rules(rules.0 & !FIXED | (Rules::STANDARD.0 | BOARD) & FIXED)
    }
}

/// A copy to hand to a function that is not inlined. Handing over the value itself would give it
/// an address, which keeps it out of registers and hides its pinned rules.
#[inline(always)]
pub fn out_of_line<T: Clone>(value: &T) -> T {
    core::hint::black_box(value.clone())
}

/// Keeps the optimiser from vectorising the loop that calls this, so that it vectorises the work
/// inside instead.
#[inline(always)]
pub fn vectorise_inside() {
    core::hint::black_box(());
}

/// Calls `work` with `position`. Its copy for regional rules is kept out of the caller, whose
/// registers it would take.
#[inline(always)]
pub(crate) fn regional_apart<T>(position: &Position, work: impl FnOnce(Position) -> T) -> T {
    match Classic::includes(position.rules) {
        true => work(Classic::pinned(position)),
        false => apart(&out_of_line(position), work),
    }
}

/// Calls `work`, out of line, only under regional rules. Under others its answer is known to be
/// the default.
#[inline(always)]
pub(crate) fn if_regional<T: Default>(position: &Position, work: impl FnOnce(Position) -> T) -> T {
    if position.rules.is_regional() { apart(&out_of_line(position), work) } else { T::default() }
}

#[inline(never)]
fn apart<T>(position: &Position, work: impl FnOnce(Position) -> T) -> T {
    work(*position)
}

/// Calls `work` with `turn`, compiling it again with the standard rules as constants.
/// That helps a hot loop only if all of `work` is inlined.
#[inline(always)]
pub fn specialised<T>(turn: &Turn, work: impl FnOnce(Turn) -> T) -> T {
    match Standard::includes(turn.position.rules) {
        true => work(Turn { position: Standard::pinned(&turn.position), ..*turn }),
        false => regional_apart(
            &turn.position,
            #[inline(always)]
            |position| work(Turn { position, ..*turn }),
        ),
    }
}

/// Evaluates `$body` with `$family` naming the narrowest [`Family`] that includes `$rules`. The
/// families after `or` are tried too, for a loop that is worth more copies.
macro_rules! with_family {
    ($rules:expr, $family:ident $(or [$($extra:ty),+])? => $body:expr) => {{
        use $crate::speed::{Any, Classic, OnBoard, Standard};
        with_family!($rules, $family => $body; Standard, OnBoard<0>, OnBoard<1>, OnBoard<2>, OnBoard<3>, Classic $($(, $extra)+)?)
    }};
    ($rules:expr, $family:ident => $body:expr; $($candidate:ty),+) => {
        $(if <$candidate>::includes($rules) {
            type $family = $candidate;
            $body
        } else)+ {
            type $family = Any;
            $body
        }
    };
}

pub(crate) use with_family;

/// For each `n` and byte, where the byte's `n`th lowest bit is.
static NTH_IN_BYTE: [[u8; 256]; 8] = {
    let (mut table, mut byte) = ([[0; 256]; 8], 0);
    while byte < 256 {
        let (mut rest, mut n) = (byte as u8, 0);
        while rest != 0 {
            table[n][byte] = rest.trailing_zeros() as u8;
            (rest, n) = (rest & (rest - 1), n + 1);
        }
        byte += 1;
    }
    table
};

/// The portable way to keep only the `n`th lowest bit of `word`, or none if it has just `n`.
/// It has no loop, since one of random length is mispredicted every time.
#[inline(always)]
pub(crate) fn nth_bit(word: u64, n: u32) -> u64 {
    const BYTES: u64 = u64::MAX / 0xff;
    let pairs = word - (word >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    // Each byte of this counts the bits up to its own end.
    let counts = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
    let passed = ((u64::from(n | 0x80) * BYTES) - counts) >> 7 & BYTES;
    let shift = (passed.wrapping_mul(BYTES) >> 56) as u32 * 8;
    let within = n.wrapping_sub((counts << 8).wrapping_shr(shift) as u32) % 8;
    let bit = NTH_IN_BYTE[within as usize][usize::from(word.wrapping_shr(shift) as u8)];
    1_u64.unbounded_shl(shift + u32::from(bit))
}
