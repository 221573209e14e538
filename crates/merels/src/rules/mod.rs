//! A rule set with its options, and the words that rules are stated in.

mod declare;
mod moves;
mod option;
mod outcome;
mod preset;
mod side;

use self::declare::options;
pub use self::moves::{Move, Step};
pub use self::option::{OptionValue, OptionValues};
pub use self::outcome::{GameResult, Outcome, Reason};
pub use self::preset::Preset;
pub use self::side::{BySide, Side};
use crate::named::named_enum;
use crate::{Board, RulesError};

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

/// A valid rule set: one word of `Copy` data.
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
pub struct Rules(pub(crate) u64);

options! {
    "The board":
    Board board: Board = Board::Nine, Choice { names: Board::NAMES };
    "Pieces a side":
    Pieces pieces: u8 = 9, Number { min: 3, max: 12, zero_is_off: false };
    "A side with three pieces may move to any empty point":
    Flying flying: bool = true, Flag;
    "When a mill protects its pieces from capture":
    Protection protection: Protection = Protection::UnlessAll, Choice { names: Protection::NAMES };
    "Pieces captured by closing several lines at once":
    MaxCaptures max_captures: u8 = 1, Number { min: 1, max: 2, zero_is_off: false };
    "A side with pieces in hand may move instead of placing":
    MoveWhilePlacing move_while_placing: bool = false, Flag;
    "The result for a side that cannot move":
    Blocked blocked: Blocked = Blocked::Loss, Choice { names: Blocked::NAMES };
    "Moves each, with no placement or capture, that draw the game":
    QuietLimit quiet_limit: u16 = 50, Number { min: 1, max: 1000, zero_is_off: true };
    "A second quiet limit, while either side has three pieces":
    EndgameLimit endgame_limit: u16 = 0, Number { min: 1, max: 1000, zero_is_off: true };
    "The occurrence of a position that draws the game":
    Repetition repetition: u8 = 0, Number { min: 2, max: 9, zero_is_off: true };
    "Each line pays each side only once":
    DifferentMills different_mills: bool = false, Flag;
    "The piece that broke a mill may not close it again":
    NoComeback no_comeback: bool = false, Flag;
    "No swinging straight back between two mills":
    NoSwing no_swing: bool = false, Flag;
}

impl Rules {
    /// Whether a position that has occurred this often draws the game.
    #[inline]
    pub fn draws_by_repetition(self, occurrences: u32) -> bool {
        self.repetition() != 0 && occurrences >= self.repetition().into()
    }

    /// Whether positions keep any [`Memory`](crate::Memory).
    #[inline]
    pub(crate) const fn remembers(self) -> bool {
        self.remembers_lines() | self.no_swing()
    }

    /// Whether positions keep anything about lines, under `different_mills` or `no_comeback`.
    #[inline]
    pub(crate) const fn remembers_lines(self) -> bool {
        self.different_mills() | self.no_comeback()
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

impl RulesBuilder {
    /// The rules.
    ///
    /// # Errors
    /// If a number is out of its range, or both sides' pieces do not fit on the board.
    pub fn build(self) -> Result<Rules, RulesError> {
        RuleOption::ALL.iter().try_for_each(|&option| option.check(self.get(option)))?;
        let RulesBuilder { board, pieces, .. } = self;
        if 2 * usize::from(pieces) > board.points().len() {
            return Err(RulesError::PiecesDoNotFit { board, pieces });
        }
        Ok(self.pack())
    }
}
