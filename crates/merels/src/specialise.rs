//! Compiling the same rules code again with some options as constants.
//!
//! A long loop is generic over a [`Family`] and begins by pinning its position's rules. That
//! changes no value, but lets the optimiser drop every branch that the family cannot take.

use crate::{Board, BySide, Position, Rules, Turn};

/// The rule sets that agree on some options.
pub(crate) trait Family {
    /// `rules` with this family's options overwritten by constants.
    fn pin(rules: Rules) -> Rules;

    #[inline(always)]
    fn includes(rules: Rules) -> bool {
        Self::pin(rules) == rules
    }

    #[inline(always)]
    fn pinned(position: &Position) -> Position {
        // If no rule set of the family remembers lines, that memory is a constant too.
        let remembering = Rules { different_mills: true, no_comeback: true, ..Rules::STANDARD };
        let lines = if Self::pin(remembering).remembers_lines() {
            position.lines
        } else {
            BySide::default()
        };
        Position { rules: Self::pin(position.rules), lines, ..*position }
    }
}

impl Position {
    /// A copy to hand to a function that is not inlined. Handing over the position itself would
    /// give it an address, which keeps it out of registers and hides its pinned rules.
    #[inline(always)]
    pub(crate) fn detached(&self) -> Position {
        core::hint::black_box(*self)
    }
}

impl Turn {
    /// Calls `work` with this turn, compiling it a second time with the standard rules as
    /// constants. That helps a hot loop only if all of `work` is inlined.
    #[inline(always)]
    #[doc(hidden)]
    pub fn specialised<T>(&self, work: impl FnOnce(Turn) -> T) -> T {
        if Standard::includes(self.position.rules) {
            work(Turn { position: Standard::pinned(&self.position), ..*self })
        } else {
            work(*self)
        }
    }
}

/// The standard game, with any number of pieces and any quiet limit.
pub(crate) struct Standard;

impl Family for Standard {
    #[inline(always)]
    fn pin(Rules { pieces, blocked, quiet_limit, .. }: Rules) -> Rules {
        Rules { pieces, blocked, quiet_limit, ..Rules::STANDARD }
    }
}

/// Games on one board that remember no lines, which covers the other presets.
pub(crate) struct Forgetful<const BOARD: usize>;

impl<const BOARD: usize> Family for Forgetful<BOARD> {
    #[inline(always)]
    fn pin(rules: Rules) -> Rules {
        Rules { board: Board::ALL[BOARD], different_mills: false, no_comeback: false, ..rules }
    }
}

/// Every rule set.
pub(crate) struct Any;

impl Family for Any {
    #[inline(always)]
    fn pin(rules: Rules) -> Rules {
        rules
    }
}

/// Evaluates `$body` with `$family` naming the narrowest [`Family`] that includes `$rules`.
macro_rules! with_family {
    ($rules:expr, $family:ident => $body:expr) => {{
        use $crate::specialise::{Any, Family, Forgetful, Standard};
        with_family!($rules, $family => $body;
            Standard, Forgetful<0>, Forgetful<1>, Forgetful<2>, Forgetful<3>)
    }};
    ($rules:expr, $family:ident => $body:expr; $($candidate:ty),+) => {
        // In a browser, the copies would cost more to download than they save.
        $(if cfg!(not(target_family = "wasm")) && <$candidate>::includes($rules) {
            type $family = $candidate;
            $body
        } else)+ {
            type $family = Any;
            $body
        }
    };
}

pub(crate) use with_family;
