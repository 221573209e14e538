//! A rule set with its options, and the words that rules are stated in.

mod choices;
mod declare;
mod error;
mod forced;
mod moves;
mod option;
mod outcome;
mod preset;
mod side;

pub use self::choices::{Blocked, BoardFull, PlacingMill, Protection};
use self::declare::options;
pub use self::error::RulesError;
pub use self::forced::{ForcedTurn, ForcedTurns, RemovalCause};
pub use self::moves::{Move, MoveKind, Step};
pub use self::option::{OptionValue, OptionValues};
pub use self::outcome::{GameResult, Outcome, Reason};
pub use self::preset::Preset;
pub use self::side::{BySide, Side};
use crate::Board;
use crate::syntax::named_enum;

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
    "Pieces for each side":
    Pieces pieces: u8 = 9, Number { min: 3, max: 12, zero_is_off: false };
    "A side with three pieces may move to any empty point":
    Flying flying: bool = true, Flag;
    "When pieces in a mill are safe from capture":
    Protection protection: Protection = Protection::UnlessAll, Choice { names: Protection::NAMES };
    "The most pieces taken by closing several mills at once":
    MaxCaptures max_captures: u8 = 1, Number { min: 1, max: 3, zero_is_off: false };
    "A side with pieces in hand may move instead of placing":
    MoveWhilePlacing move_while_placing: bool = false, Flag;
    "What happens when a side cannot move":
    Blocked blocked: Blocked = Blocked::Loss, Choice { names: Blocked::NAMES };
    "Draw after this many moves each with no placement or capture":
    QuietLimit quiet_limit: u16 = 50, Number { min: 1, max: 1000, zero_is_off: true };
    "Draw after this many such moves while a side has three pieces":
    EndgameLimit endgame_limit: u16 = 0, Number { min: 1, max: 1000, zero_is_off: true };
    "Draw when the same position has come up this many times":
    Repetition repetition: u8 = 0, Number { min: 2, max: 9, zero_is_off: true };
    "Closing the same mill a second time takes no piece":
    DifferentMills different_mills: bool = false, Flag;
    "The piece that broke a mill may not close it again":
    NoComeback no_comeback: bool = false, Flag;
    "A piece that moves from one mill into another may not move straight back":
    NoSwing no_swing: bool = false, Flag;
    "Flying begins when a side is down to this many pieces":
    FlyAt fly_at: u8 = 3, Number { min: 3, max: 4, zero_is_off: false };
    "What a mill does while pieces are being placed":
    PlacingMill placing_mill: PlacingMill = PlacingMill::Capture, Choice { names: PlacingMill::NAMES };
    "The side that places the last piece also makes the first slide":
    LastPlacerStarts last_placer_starts: bool = false, Flag;
    "What happens when no point is empty":
    BoardFull board_full: BoardFull = BoardFull::Draw, Choice { names: BoardFull::NAMES };
    "Arriving between two enemy pieces on a line captures them":
    Intervention intervention: bool = false, Flag;
}

impl Rules {
    /// The bit, above those of the options, that answers [`is_regional`](Rules::is_regional).
    pub(crate) const REGIONAL: u64 = 1 << 63;

    /// Whether it has any regional option or value. Without one, every move is a placement or a
    /// shift, and only mills capture.
    #[inline(always)]
    pub const fn is_regional(self) -> bool {
        self.0 & Rules::REGIONAL != 0
    }

    /// Whether a removal can ever fall due for `cause`.
    #[doc(hidden)]
    pub const fn has_removals(self, cause: RemovalCause) -> bool {
        match cause {
            RemovalCause::ThirdLine => self.max_captures() == 3,
            RemovalCause::CountedMills | RemovalCause::NoMills => {
                matches!(self.placing_mill(), PlacingMill::Count)
            }
            RemovalCause::BoardFull => {
                matches!(self.board_full(), BoardFull::Remove | BoardFull::BothRemove)
            }
            RemovalCause::Blocked => {
                matches!(self.blocked(), Blocked::Remove | Blocked::RemoveAndMove)
            }
        }
    }

    /// Whether a move can leave forced turns behind it, which a position then has to keep.
    #[doc(hidden)]
    pub const fn keeps_forced_turns(self) -> bool {
        self.last_placer_starts()
            || self.has_removals(RemovalCause::ThirdLine)
            || self.has_removals(RemovalCause::CountedMills)
            || matches!(self.board_full(), BoardFull::BothRemove)
            || matches!(self.blocked(), Blocked::RemoveAndMove)
    }

    /// The most pieces that one move can take from the board.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn most_captures_in_a_move(self) -> u8 {
        if self.max_captures() > 1 || self.intervention() { 2 } else { 1 }
    }

    /// The highest quiet count at which play goes on. A limit of 0 wraps round to the maximum.
    #[inline]
    pub(crate) fn last_quiet_turn(self, is_endgame: bool) -> u16 {
        let last_under = |moves_each: u16| (2 * moves_each).wrapping_sub(1);
        let last = last_under(self.quiet_limit());
        if self.endgame_limit() != 0 && is_endgame {
            return last.min(last_under(self.endgame_limit()));
        }
        last
    }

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
    const fn is_regional(self) -> bool {
        self.max_captures > 2
            || !matches!(self.blocked, Blocked::Loss | Blocked::Draw)
            || self.fly_at > 3
            || !matches!(self.placing_mill, PlacingMill::Capture)
            || self.last_placer_starts
            || !matches!(self.board_full, BoardFull::Draw)
            || self.intervention
    }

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
