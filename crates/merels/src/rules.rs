//! A rule set, and the builder that validates one.

use core::fmt;

use crate::named::named_enum;
use crate::{Board, RuleOption, RulesError};

named_enum! {
    /// When a mill keeps its pieces from being captured.
    #[non_exhaustive]
    pub enum Protection as "protection" {
        /// While their side has any piece on the board outside a mill.
        UnlessAll = "unless_all",
        /// Never: any enemy piece may be taken.
        None = "none",
        /// Always, so a mill may find nothing to capture.
        Always = "always",
    }
}

named_enum! {
    /// What becomes of a side that has no legal move.
    #[non_exhaustive]
    pub enum Blocked as "result of a blockade" {
        /// It loses.
        Loss = "loss",
        /// The game is drawn.
        Draw = "draw",
    }
}

/// Declares each option once: its field, its getter and its builder method.
macro_rules! options {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $standard:expr,)+) => {
        /// A valid rule set: small, `Copy` data.
        ///
        /// Start from a constant, from text, or from a [builder](Rules::to_builder):
        ///
        /// ```
        /// use merels::Rules;
        ///
        /// let house = Rules::TABLETOP.to_builder().flying(false).build()?;
        /// assert_eq!(house, "tabletop,flying=false".parse()?);
        /// assert_eq!(house.max_captures(), 2);
        /// # Ok::<(), merels::Error>(())
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Rules {
            $(pub(crate) $name: $type,)+
        }

        impl Rules {
            /// Nine Men's Morris: the default everywhere.
            pub const STANDARD: Rules = Rules { $($name: $standard,)+ };

            $(
                $(#[$doc])*
                #[inline]
                pub const fn $name(self) -> $type {
                    self.$name
                }
            )+
        }

        impl RulesBuilder {
            $(
                $(#[$doc])*
                pub const fn $name(mut self, $name: $type) -> Self {
                    self.0.$name = $name;
                    self
                }
            )+
        }
    };
}

options! {
    /// The board.
    board: Board = Board::Nine,
    /// Each side's pieces at the start, from 3 to 12.
    pieces: u8 = 9,
    /// Whether a side with a total of three may move to any empty point.
    flying: bool = true,
    /// When a mill protects its pieces.
    protection: Protection = Protection::UnlessAll,
    /// How many pieces a move captures if it closes several lines at once: 1 or 2.
    max_captures: u8 = 1,
    /// Whether a side with pieces in hand may shift instead of placing.
    move_while_placing: bool = false,
    /// What becomes of a side that cannot move.
    blocked: Blocked = Blocked::Loss,
    /// How many quiet moves each draw the game, up to 1000; 0 is no limit.
    quiet_limit: u16 = 50,
    /// A second quiet limit, in force while either side's total is three.
    endgame_limit: u16 = 0,
    /// Which occurrence of a position draws the game, from 2 to 9; 0 is off.
    repetition: u8 = 0,
    /// Whether each line pays each side only once.
    different_mills: bool = false,
    /// Whether the piece that broke a mill is barred from closing it again.
    no_comeback: bool = false,
    /// Whether swinging straight back between two mills is barred.
    no_swing: bool = false,
}

impl Rules {
    /// The common kitchen-table game: no protection, two captures for two lines, and a
    /// blockade or a third repetition draws.
    pub const TABLETOP: Rules = Rules {
        protection: Protection::None,
        max_captures: 2,
        blocked: Blocked::Draw,
        repetition: 3,
        ..Rules::STANDARD
    };

    /// Lasker Morris: ten pieces, which may move before all are placed.
    pub const LASKER: Rules =
        Rules { pieces: 10, move_while_placing: true, repetition: 3, ..Rules::STANDARD };

    /// Twelve Men's Morris, on the board with diagonals.
    pub const TWELVE: Rules =
        Rules { board: Board::Twelve, pieces: 12, repetition: 3, ..Rules::STANDARD };

    /// Morabaraba: twelve pieces, no swinging straight back, and a short endgame.
    pub const MORABARABA: Rules = Rules { no_swing: true, endgame_limit: 10, ..Rules::TWELVE };

    /// Six Men's Morris.
    pub const SIX: Rules =
        Rules { board: Board::Six, pieces: 6, flying: false, repetition: 3, ..Rules::STANDARD };

    /// Three Men's Morris, where the first mill wins.
    pub const THREE: Rules = Rules { board: Board::Three, pieces: 3, ..Rules::SIX };

    /// A builder that starts from these rules.
    pub const fn to_builder(self) -> RulesBuilder {
        RulesBuilder(self)
    }

    /// Whether positions keep anything about lines, under `different_mills` or `no_comeback`.
    #[inline(always)]
    pub(crate) const fn remembers_lines(self) -> bool {
        self.different_mills | self.no_comeback
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

/// Options that have yet to be judged together. It comes from [`Rules::to_builder`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RulesBuilder(pub(crate) Rules);

impl RulesBuilder {
    /// The rules, if every number is in its range and both sides' pieces fit on the board.
    pub fn build(self) -> Result<Rules, RulesError> {
        let rules = self.0;
        for &option in RuleOption::ALL {
            option.check(rules.get(option))?;
        }
        if 2 * usize::from(rules.pieces) > rules.board.points().len() {
            return Err(RulesError::PiecesDoNotFit { board: rules.board, pieces: rules.pieces });
        }
        Ok(rules)
    }
}
