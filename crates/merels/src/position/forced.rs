//! The passes and removals that a position has ahead of it.

use super::family::if_regional;
use crate::{ForcedTurns, PointSet, Position, RemovalCause, Step};

/// A longer run of passes never ends by itself. It outlasts any forced turns, the memory of a
/// swing, and nine repetitions.
const LONGEST_RUN: usize = 64;

impl Position {
    /// The forced turns from this one on: those that earlier moves have left, or else those that a
    /// full board or a blockade brings. They are not played if the game ends first.
    #[inline(always)]
    pub fn forced_turns(&self) -> ForcedTurns {
        if_regional(self, |position| position.state.forced_turns(position.rules))
    }

    /// Why the legal moves are removals, if they are.
    #[inline(always)]
    pub fn removal_due(&self) -> Option<RemovalCause> {
        if_regional(self, |it| it.forced_turns().cause().filter(|_| !it.removable().is_empty()))
    }

    /// The pieces that the side to move may remove, which can be its own.
    #[inline(always)]
    pub fn removable(&self) -> PointSet {
        if_regional(self, |position| position.legal_steps().captures)
    }

    /// Whether the one legal move is a pass.
    #[inline(always)]
    pub fn must_pass(&self) -> bool {
        if_regional(self, |position| position.legal_steps().pass)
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
    #[inline(always)]
    pub fn forced_passes(&self) -> usize {
        if_regional(self, Position::count_passes)
    }

    /// The position after those [passes](Position::forced_passes).
    #[inline(always)]
    pub fn after_forced_passes(&self) -> Position {
        let passed = if_regional(self, |mut position| {
            for _ in 0..position.count_passes() {
                position.state.apply(position.rules, Step::Pass);
            }
            Some(position)
        });
        passed.unwrap_or(*self)
    }

    /// Whether both sides can only pass, and no quiet limit or repetition will end the game.
    #[inline(always)]
    pub fn is_deadlocked(&self) -> bool {
        self.rules.is_regional()
            && self.rules.quiet_limit() == 0
            && if_regional(self, |position| position.must_pass() && position.count_passes() == 0)
    }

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
