//! Positions and turns: the public face of the kernel, and the loops that drive it.

mod bytes;
mod check;
pub(crate) mod family;
mod forced;
mod legal_moves;
mod move_list;
mod patterns;
mod perft;
mod random;
mod refusal;
#[cfg(feature = "alloc")]
mod repetition;
mod setup;
mod text;
mod turn;

use core::fmt;

pub use self::bytes::PositionBytes;
use self::family::regional_apart;
pub use self::legal_moves::LegalMoves;
#[cfg(feature = "alloc")]
pub(crate) use self::move_list::words;
#[cfg(feature = "alloc")]
pub(crate) use self::random::Picker;
#[cfg(feature = "alloc")]
pub use self::random::Playout;
#[cfg(feature = "alloc")]
pub(crate) use self::repetition::Repetitions;
pub use self::setup::Setup;
pub use self::turn::Turn;
use crate::kernel::{State, mix};
use crate::syntax::named_enum;
use crate::{Board, BySide, Lines, Memory, Outcome, Point, PointSet, Rules, Side, Symmetry};

named_enum! {
    /// How a side moves at present. Each side has its own phase.
    #[non_exhaustive]
    pub enum Phase as "phase" {
        /// It has a piece in hand.
        Placing = "placing",
        /// It slides along edges.
        Moving = "moving",
        /// It has so few pieces that they go to any empty point.
        Flying = "flying",
    }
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
    pub(crate) state: State,
    pub(crate) rules: Rules,
}

impl Position {
    /// The empty board, with White to move.
    pub fn new(rules: Rules) -> Position {
        Position::with_first(rules, Side::White)
    }

    /// The empty board, with `first` to move.
    pub fn with_first(rules: Rules, first: Side) -> Position {
        let hands = BySide::from_fn(|_| rules.pieces());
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
        self.rules.board()
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Side {
        self.state.side
    }

    /// The points where `side` has pieces.
    #[inline]
    pub fn pieces(&self, side: Side) -> PointSet {
        self.state.player(side).pieces
    }

    /// Whose piece stands on `point`.
    #[inline]
    pub fn piece_at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces(side).contains(point))
    }

    /// The points that are marked, and so out of play until placing ends.
    #[inline]
    pub fn marks(&self) -> PointSet {
        self.state.marks
    }

    /// The points of the board that have neither a piece nor a mark.
    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.state.empty_points(self.rules)
    }

    /// How many pieces `side` has yet to place.
    #[inline]
    pub fn hand(&self, side: Side) -> u8 {
        self.state.player(side).hand
    }

    /// How many pieces `side` has on the board and in hand together.
    #[inline]
    pub fn total(&self, side: Side) -> u8 {
        self.state.player(side).total
    }

    /// How `side` moves at present.
    #[inline]
    pub fn phase(&self, side: Side) -> Phase {
        match self.state.player(side) {
            player if player.hand > 0 => Phase::Placing,
            player if player.flies(self.rules) => Phase::Flying,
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
        self.state.quiet_turns
    }

    /// Whether the quiet counter has stopped, at 65,535, or both sides can only pass for ever. Only
    /// a game without a quiet limit gets there. A loop that plays unattended should give it up.
    #[inline(always)]
    pub fn is_stalled(&self) -> bool {
        self.state.quiet_turns == u16::MAX || self.is_deadlocked()
    }

    /// The pieces of `side` that a mill could take now, as `protection` has it.
    #[inline]
    pub fn unprotected(&self, side: Side) -> PointSet {
        self.state.player(side).unprotected(self.rules)
    }

    /// What `side` remembers.
    #[inline]
    pub fn memory(&self, side: Side) -> Memory {
        self.state.memory(side)
    }

    /// How the game has ended in this position, if it has. Repetition takes a
    /// [`Game`](crate::Game).
    #[inline(always)]
    pub fn outcome(&self) -> Option<Outcome> {
        regional_apart(
            self,
            #[inline(always)]
            |position| position.state.ending(position.rules),
        )
    }

    /// Whether the game has ended in this position.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// How many more quiet turns would draw the game, or `None` if no limit is in force.
    #[inline]
    pub fn turns_until_draw(&self) -> Option<u16> {
        let last = self.state.last_quiet_turn(self.rules);
        (last < u16::MAX).then(|| (last + 1).saturating_sub(self.quiet_turns()))
    }

    /// A 64-bit hash of what the repetition rule compares: the pieces, the hands, the side to
    /// move, marks, forced turns and what the options remember. The quiet counter and the rules are
    /// left out.
    ///
    /// It is the same on every platform. Positions with only the first three never collide.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let identity = self.state.identity();
        let mut key = mix(identity.arrangement);
        if self.rules.remembers() {
            key ^= identity.memory_hash();
        }
        if identity.regional != 0 {
            key ^= mix(mix(identity.regional));
        }
        key
    }

    /// This position turned by `symmetry`, with all that it remembers.
    pub fn transformed(&self, symmetry: Symmetry) -> Position {
        let (board, mut setup) = (self.board(), self.to_setup());
        setup.pieces = BySide::from_fn(|side| setup.pieces[side].transformed(board, symmetry));
        setup.marks = setup.marks.transformed(board, symmetry);
        if self.rules.remembers() {
            setup.memory = BySide::from_fn(|side| setup.memory[side].transformed(board, symmetry));
        }
        Position::from_valid_setup(self.rules, &setup)
    }

    /// The one position that stands for all those symmetric to this one, and the symmetry that
    /// leads there. Its [`inverse`](Symmetry::inverse) brings moves back.
    pub fn canonical(&self) -> (Position, Symmetry) {
        let turned = self.board().symmetries().map(|by| (self.transformed(by), by));
        let least = turned.min_by(|(a, _), (b, _)| a.state.identity().compare(&b.state.identity()));
        least.unwrap_or((*self, Symmetry::IDENTITY))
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
