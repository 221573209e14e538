//! The patterns that players talk about, for either side.

use crate::kernel::{FEWEST_PIECES, State};
use crate::{ForcedTurns, Lines, Move, PointSet, Position, Side};

impl Position {
    /// The lines that have two pieces of `side`, and whose third point is empty.
    ///
    /// ```
    /// use merels::{Position, Rules, Side::White};
    ///
    /// let position = Position::parse(Rules::STANDARD, "WWW/W.W/.../....../B../.B./B.B b 0 0 0")?;
    /// assert_eq!(position.two_in_a_row(White).len(), 1);
    /// assert_eq!(position.threats(White).to_string(), "d6");
    /// assert!(position.double_mills(White).eq(["d7-d6".parse()?]));
    /// assert_eq!(position.mobility(White), 7);
    /// # Ok::<(), merels::Error>(())
    /// ```
    pub fn two_in_a_row(&self, side: Side) -> Lines {
        let lines = self.board().lines().filter(|line| {
            let gap = line.to_set() - self.pieces(side);
            gap.len() == 1 && gap.is_subset(self.empty_points())
        });
        lines.collect()
    }

    /// The empty points where a placement or shift of `side` would take a piece, were this its turn.
    pub fn threats(&self, side: Side) -> PointSet {
        let (state, rules) = (self.as_turn_of(side), self.rules);
        let takes = |&(from, to): &(PointSet, PointSet)| {
            let mut moved = state;
            moved.place_or_shift(rules, from, to);
            // A mill that takes from the hand has done so already.
            moved.is_mid_turn() || moved.player(!side).total < state.them.total
        };
        self.first_steps_of(side).filter(takes).fold(PointSet::EMPTY, |all, (_, to)| all | to)
    }

    /// The shifts of `side` that leave one mill and complete another, and would be legal were this
    /// its turn. They come without their captures.
    pub fn double_mills(&self, side: Side) -> impl Iterator<Item = Move> + use<> {
        let (board, pieces, in_mill) = (self.board(), self.pieces(side), self.in_mill(side));
        self.first_steps_of(side)
            .filter(move |&(from, to)| {
                !from.is_disjoint(in_mill) && board.has_mill_at(pieces ^ from ^ to, to.only())
            })
            .map(|(from, to)| Move::from_sets(from, to, PointSet::EMPTY))
    }

    /// How many placements and shifts `side` would have, were this its turn. Choices of capture do
    /// not count.
    pub fn mobility(&self, side: Side) -> usize {
        self.first_steps_of(side).count()
    }

    fn first_steps_of(&self, side: Side) -> impl Iterator<Item = (PointSet, PointSet)> + use<> {
        let state = self.as_turn_of(side);
        let has_opponent = state.them.total >= FEWEST_PIECES;
        state.legal_steps(self.rules).first_steps().filter(move |_| has_opponent)
    }

    /// Forced turns are left behind, since they are counted from the side that is really to move.
    fn as_turn_of(&self, side: Side) -> State {
        let state = self.state;
        match side == state.side {
            true => state,
            false => {
                State { us: state.them, them: state.us, side, forced: ForcedTurns::NONE, ..state }
            }
        }
    }
}
