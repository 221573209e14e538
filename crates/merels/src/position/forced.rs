//! The passes and removals that a position has ahead of it.

use crate::speed::out_of_line;
use crate::{ForcedTurns, PointSet, Position, RemovalCause, Step};

/// A longer run of passes never ends by itself. It outlasts any forced turns, the memory of a
/// swing, and nine repetitions.
const LONGEST_RUN: usize = 64;

impl Position {
    /// The forced turns from this one on: those that earlier moves have left, or else those that a
    /// full board or a blockade brings. They are not played if the game ends first.
    #[inline]
    pub fn forced_turns(&self) -> ForcedTurns {
        #[inline(never)]
        fn regional(position: &Position) -> ForcedTurns {
            position.state.forced_turns(position.rules)
        }
        if self.rules.is_regional() { regional(&out_of_line(self)) } else { ForcedTurns::NONE }
    }

    /// Why the legal moves are removals, if they are.
    #[inline]
    pub fn removal_due(&self) -> Option<RemovalCause> {
        self.forced_turns().cause().filter(|_| !self.removable().is_empty())
    }

    /// The pieces that the side to move may remove, which can be its own.
    #[inline]
    pub fn removable(&self) -> PointSet {
        self.forced_steps().0
    }

    /// Whether the one legal move is a pass.
    #[inline]
    pub fn must_pass(&self) -> bool {
        self.forced_steps().1
    }

    /// How many passes to make for the players, so that nobody passes by hand. After them a side
    /// has a choice, or the game is over. A repetition may end it sooner.
    ///
    /// If both sides would [pass for ever](Position::is_deadlocked), it is 0.
    ///
    /// ```
    /// use merels::{Game, Move};
    ///
    /// let mut game: Game = "nerenchi; WW./.../.../.....W/B../W../BB. b 0 1 0; f6".parse()?;
    /// assert_eq!(game.position().forced_passes(), 1);
    /// game.make_forced_passes();
    /// assert_eq!(game.moves().last(), Some(&Move::PASS));
    /// # Ok::<(), merels::Error>(())
    /// ```
    #[inline]
    pub fn forced_passes(&self) -> usize {
        if self.must_pass() { out_of_line(self).count_passes() } else { 0 }
    }

    /// Whether both sides can only pass, and no quiet limit or repetition will end the game.
    #[inline(always)]
    pub fn is_deadlocked(&self) -> bool {
        self.rules.is_regional()
            && self.rules.repetition() == 0
            && self.turns_until_draw().is_none()
            && self.must_pass()
            && self.forced_passes() == 0
    }

    #[inline(always)]
    fn forced_steps(&self) -> (PointSet, bool) {
        #[inline(never)]
        fn regional(position: &Position) -> (PointSet, bool) {
            let steps = position.state.legal_steps(position.rules);
            (steps.captures, steps.pass)
        }
        if self.rules.is_regional() { regional(&out_of_line(self)) } else { Default::default() }
    }

    #[cold]
    fn count_passes(mut self) -> usize {
        let mut passes = 0;
        while self.must_pass() {
            if passes == LONGEST_RUN && self.turns_until_draw().is_none() {
                return if self.rules.repetition() == 0 { 0 } else { passes };
            }
            self.state.apply(self.rules, Step::Pass);
            passes += 1;
        }
        passes
    }
}
