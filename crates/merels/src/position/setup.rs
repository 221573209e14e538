//! An editable arrangement, and its validation into a position.

use crate::kernel::{Captures, FEWEST_PIECES, Player, State};
use crate::{
    BySide, ForcedTurn, ForcedTurns, Memory, PlacingMill, PointSet, Position, RuleOption, Rules,
    SetupError, Side,
};

/// An arrangement that nothing has checked yet, for a board editor.
///
/// ```
/// use merels::{Phase, Point::*, Rules, Setup, Side};
///
/// let mut setup = Setup::empty();
/// setup.pieces.white = [A7, D7, C3].into();
/// setup.pieces.black = [E5, E3, A1, D1].into();
/// let position = setup.to_position(Rules::STANDARD)?;
/// assert_eq!(position.phase(Side::White), Phase::Flying);
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces on the board.
    pub pieces: BySide<PointSet>,
    /// The pieces in hand.
    pub hands: BySide<u8>,
    /// Whose turn it is.
    pub side_to_move: Side,
    /// How many turns in a row have been quiet.
    pub quiet_turns: u16,
    /// What the options remember. Standing mills are not remembered unless they are added.
    pub memory: BySide<Memory>,
    /// The marked points, under `placing_mill=mark`.
    pub marks: PointSet,
    /// The forced turns that earlier moves have left. Those that a full board or a blockade brings
    /// follow from the pieces.
    pub forced_turns: ForcedTurns,
}

impl Setup {
    /// No pieces anywhere, and White to move.
    pub fn empty() -> Setup {
        Setup {
            pieces: BySide::default(),
            hands: BySide::default(),
            side_to_move: Side::White,
            quiet_turns: 0,
            memory: BySide::default(),
            marks: PointSet::EMPTY,
            forced_turns: ForcedTurns::NONE,
        }
    }

    /// The position under `rules`. It need not be reachable in play, and may be over already.
    ///
    /// # Errors
    /// If any part does not fit the rules, or the side that has moved had lost.
    pub fn to_position(&self, rules: Rules) -> Result<Position, SetupError> {
        if let Some(point) = (self.pieces.white & self.pieces.black).first() {
            return Err(SetupError::SharedPoint(point));
        }
        for side in Side::BOTH {
            check_on_board(rules, self.pieces[side])?;
            let total = self.pieces[side].len() + usize::from(self.hands[side]);
            if total > usize::from(rules.pieces()) {
                return Err(SetupError::TooManyPieces { side, total, allowed: rules.pieces() });
            }
            if side != self.side_to_move && total < usize::from(FEWEST_PIECES) {
                return Err(SetupError::TooFewPieces { side, total });
            }
            self.check_memory(rules, side)?;
        }
        self.check_marks(rules)?;
        let can_be_left = |turn: &ForcedTurn| match *turn {
            ForcedTurn::Pass => rules.keeps_forced_turns(),
            ForcedTurn::Removal(cause) => rules.keeps_forced_turns() && rules.has_removals(cause),
        };
        if let Some(turn) = { self.forced_turns }.find(|turn| !can_be_left(turn)) {
            return Err(SetupError::ImpossibleForcedTurn(turn));
        }
        Ok(Position::from_valid_setup(rules, self))
    }

    fn check_marks(&self, rules: Rules) -> Result<(), SetupError> {
        check_on_board(rules, self.marks)?;
        let is_marking =
            rules.placing_mill() == PlacingMill::Mark && self.hands != BySide::default();
        let taken = if is_marking { self.pieces.white | self.pieces.black } else { self.marks };
        (self.marks & taken).first().map_or(Ok(()), |point| Err(SetupError::ImpossibleMark(point)))
    }

    fn check_memory(&self, rules: Rules, side: Side) -> Result<(), SetupError> {
        let memory = &self.memory[side];
        let needs = |is_on: bool, option| is_on.then_some(()).ok_or(SetupError::OptionOff(option));
        let check_line = |line| {
            rules.board().lines().contains(line).then_some(()).ok_or(SetupError::LineOffBoard(line))
        };
        for line in memory.closed_lines() {
            needs(rules.different_mills(), RuleOption::DifferentMills)?;
            check_line(line)?;
        }
        for (line, piece) in memory.bars() {
            needs(rules.no_comeback(), RuleOption::NoComeback)?;
            check_line(line)?;
            if !self.pieces[side].contains(piece) || line.to_set().is_subset(self.pieces[side]) {
                return Err(SetupError::ImpossibleBar { side, line, piece });
            }
        }
        if let Some((from, to)) = memory.swing() {
            needs(rules.no_swing(), RuleOption::NoSwing)?;
            check_on_board(rules, [from, to].into())?;
            if from == to {
                return Err(SetupError::ImpossibleSwing(from));
            }
        }
        Ok(())
    }
}

fn check_on_board(rules: Rules, points: PointSet) -> Result<(), SetupError> {
    match (points - rules.board().points()).first() {
        Some(point) => Err(SetupError::OffBoard(point)),
        None => Ok(()),
    }
}

impl Position {
    /// An editable copy.
    pub fn to_setup(&self) -> Setup {
        Setup {
            pieces: BySide::from_fn(|side| self.pieces(side)),
            hands: BySide::from_fn(|side| self.hand(side)),
            side_to_move: self.side_to_move(),
            quiet_turns: self.quiet_turns(),
            memory: BySide::from_fn(|side| self.memory(side)),
            marks: self.marks(),
            forced_turns: self.state.forced,
        }
    }

    pub(crate) fn from_valid_setup(rules: Rules, setup: &Setup) -> Position {
        let player = |side: Side| Player {
            pieces: setup.pieces[side],
            hand: setup.hands[side],
            total: setup.pieces[side].len() as u8 + setup.hands[side],
            swing: setup.memory[side].swing,
        };
        let Setup { side_to_move: side, quiet_turns, marks, forced_turns: forced, .. } = *setup;
        let lines = BySide::from_fn(|side| setup.memory[side].lines);
        let (us, them, captures) = (player(side), player(!side), Captures::default());
        let state = State { us, them, side, captures, quiet_turns, marks, forced, lines };
        Position { state, rules }
    }
}
