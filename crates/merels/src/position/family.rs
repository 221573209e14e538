//! Compiling the kernel again for families of rules. It changes no value.
//!
//! A long loop is generic over a [`Family`], and begins by pinning its position's rules to
//! constants. The optimiser then drops every branch that the family cannot take.

use crate::RuleOption::*;
use crate::kernel::Captures;
use crate::speed::{mask, out_of_line};
use crate::{BySide, ForcedTurns, PointSet, Position, Rules};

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

/// Evaluates `$body` with `$family` naming the narrowest [`Family`] that includes `$rules`. The
/// families after `or` are tried too, for a loop that is worth more copies.
macro_rules! with_family {
    ($rules:expr, $family:ident $(or [$($extra:ty),+])? => $body:expr) => {{
        use $crate::position::family::{Any, Classic, OnBoard, Standard};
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
