//! A valid position, and what a move does to it.

use core::fmt;

use crate::memory::{LineMemory, Swing};
use crate::named::named_enum;
use crate::{Board, BySide, IllegalMove, Lines, Move, Point, PointSet, Rules, Setup, Side};

/// A side flies with this total, and has lost below it.
pub(crate) const FEWEST_PIECES: u8 = 3;

named_enum! {
    /// How a side moves at present. Each side has its own phase.
    #[non_exhaustive]
    pub enum Phase as "phase" {
        /// It has a piece in hand.
        Placing = "placing",
        /// It slides along edges.
        Moving = "moving",
        /// It has three pieces, which go to any empty point.
        Flying = "flying",
    }
}

/// One side's pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Force {
    pub pieces: PointSet,
    pub hand: u8,
    /// Kept rather than counted, since many processors count bits slowly.
    pub total: u8,
    pub swing: Swing,
}

/// The state of a game between two turns, with its rules.
///
/// It is always valid, is `Copy`, and never allocates. It has no history, so it cannot see a
/// repetition: that takes a [`Game`](crate::Game).
///
/// ```
/// use merels::{IllegalMove, Point, Position, Rules};
///
/// let position = Position::parse(Rules::STANDARD, "WW./BBB/.../....../W.B/.../... w 5 5 0")?;
/// assert_eq!(position.legal_moves().len(), 17);
/// assert_eq!(position.after("g7xd6".parse()?), Err(IllegalMove::Protected(Point::D6)));
///
/// let next = position.after("g7xe3".parse()?)?;
/// assert_eq!(next.to_string(), "WWW/BBB/.../....../W../.../... b 4 5 0");
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The side to move.
    pub(crate) us: Force,
    pub(crate) them: Force,
    pub(crate) quiet_turns: u16,
    pub(crate) side: Side,
    pub(crate) rules: Rules,
    pub(crate) lines: BySide<LineMemory>,
}

impl Position {
    /// The empty board, with White to move.
    pub fn new(rules: Rules) -> Position {
        Position::with_first(rules, Side::White)
    }

    /// The empty board, with `first` to move.
    pub fn with_first(rules: Rules, first: Side) -> Position {
        let hands = BySide::from_fn(|_| rules.pieces);
        Position::from_valid_setup(rules, &Setup { hands, side_to_move: first, ..Setup::empty() })
    }

    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board that it is played on.
    #[inline]
    pub fn board(&self) -> Board {
        self.rules.board
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Side {
        self.side
    }

    /// The points where `side` has pieces.
    #[inline]
    pub fn pieces(&self, side: Side) -> PointSet {
        self.force(side).pieces
    }

    /// Whose piece stands on `point`.
    #[inline]
    pub fn piece_at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces(side).contains(point))
    }

    /// The empty points of the board.
    #[inline(always)]
    pub fn empty_points(&self) -> PointSet {
        self.rules.board.points() - (self.us.pieces | self.them.pieces)
    }

    /// How many pieces `side` has yet to place.
    #[inline]
    pub fn hand(&self, side: Side) -> u8 {
        self.force(side).hand
    }

    /// How many pieces `side` has on the board and in hand together.
    #[inline]
    pub fn total(&self, side: Side) -> u8 {
        self.force(side).total
    }

    /// How `side` moves at present.
    #[inline]
    pub fn phase(&self, side: Side) -> Phase {
        match self.force(side) {
            Force { hand: 1.., .. } => Phase::Placing,
            force if self.flies(force) => Phase::Flying,
            _ => Phase::Moving,
        }
    }

    /// The lines that `side` has filled.
    pub fn mills(&self, side: Side) -> Lines {
        self.board().mills(self.pieces(side))
    }

    /// The pieces of `side` that stand in a mill.
    #[inline]
    pub fn in_mill(&self, side: Side) -> PointSet {
        self.board().in_mill(self.pieces(side))
    }

    /// How many turns in a row have neither placed nor captured.
    #[inline]
    pub fn quiet_turns(&self) -> u16 {
        self.quiet_turns
    }

    /// Whether the quiet counter has stopped, at 65,535. Only a game without a quiet limit gets
    /// there. It may go on, but a loop that plays unattended should give it up.
    #[inline]
    pub fn is_stalled(&self) -> bool {
        self.quiet_turns == u16::MAX
    }

    /// The position after `mv`, or why the move is illegal.
    #[inline]
    pub fn after(&self, mv: Move) -> Result<Position, IllegalMove> {
        self.check(mv)?;
        Ok(self.after_legal(mv))
    }

    /// Plays `mv` in place. An illegal move changes nothing.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check(mv).map(|()| self.play_legal(mv))
    }

    #[inline(always)]
    pub(crate) fn force(&self, side: Side) -> Force {
        if side == self.side { self.us } else { self.them }
    }

    #[inline(always)]
    pub(crate) fn flies(&self, force: Force) -> bool {
        self.rules.flying & (force.total == FEWEST_PIECES)
    }

    /// Whether the side to move may shift a piece, as opposed to having to place one.
    #[inline(always)]
    pub(crate) fn may_shift(&self) -> bool {
        (self.us.hand == 0) | self.rules.move_while_placing
    }

    #[inline(always)]
    pub(crate) fn after_legal(&self, mv: Move) -> Position {
        let (from, to) = (mv.from().into(), mv.to().into());
        // Two calls, so that the common move does none of the work of a capture.
        match mv.is_capture() {
            true => self.advance(from, to, mv.captures()),
            false => self.advance(from, to, PointSet::EMPTY),
        }
    }

    /// Plays a legal move in place, without copying what it cannot change.
    #[inline(always)]
    pub(crate) fn play_legal(&mut self, mv: Move) {
        let next = self.after_legal(mv);
        (self.us, self.them, self.quiet_turns, self.side) =
            (next.us, next.them, next.quiet_turns, next.side);
        if self.rules.remembers_lines() {
            self.lines = next.lines;
        }
    }

    /// The position after a legal move, given as sets: `from` is empty for a placement.
    #[inline(always)]
    pub(crate) fn advance(&self, from: PointSet, to: PointSet, captured: PointSet) -> Position {
        let is_quiet = !from.is_empty() & captured.is_empty();
        let lost = u8::from(!captured.is_empty())
            + u8::from(
                (self.rules.max_captures > 1) & (captured.0 & captured.0.wrapping_sub(1) != 0),
            );
        let mut next = Position {
            us: Force {
                pieces: self.them.pieces ^ captured,
                total: self.them.total - lost,
                ..self.them
            },
            them: Force {
                pieces: self.us.pieces ^ (from | to),
                hand: self.us.hand - u8::from(from.is_empty()),
                total: self.us.total,
                swing: self.swing_after(from, to),
            },
            quiet_turns: if is_quiet { self.quiet_turns.saturating_add(1) } else { 0 },
            side: !self.side,
            ..*self
        };
        if self.rules.remembers_lines() {
            next.lines = self.detached().lines_after(from, to, captured);
        }
        next
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::new(Rules::STANDARD)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}; {self})", self.rules)
    }
}
