//! Counting moves, and sequences of them.

use super::family::{Family, Like, NoMemory, with_family};
use crate::RuleOption::{self, *};
use crate::speed::{mask, out_of_line};
use crate::{Position, StepSets};

impl Position {
    /// How many sequences of `depth` moves can be played from here. The quiet limits apply, and
    /// repetition does not.
    ///
    /// ```
    /// assert_eq!(merels::Position::default().perft(3), 24 * 23 * 22);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => with_family!(self.rules, F => count_sequences::<F>(self, depth)),
        }
    }

    /// How many legal moves there are. Where each mill earns one capture, whole sets are counted
    /// at once: a second statement of the rules, which a property test holds to the first.
    #[inline(always)]
    pub(super) fn count_moves(&self) -> u32 {
        let (state, rules, shape) = (&self.state, self.rules, self.board().shape());
        if (CountedAtOnce::pin(rules) != rules) | state.may_have_bars(rules) | shape.has_centre() {
            return count_one_by_one(&out_of_line(self));
        }
        if state.is_decided(rules) {
            return 0;
        }
        let sets @ StepSets { placements, flyers, empty, .. } = state.legal_steps(rules);
        let slides = sets.edges();
        let (mut steps, mut closing) = (slides.len(), 0);
        if !sets.sliders.is_empty() {
            closing = shape.closing_slides(slides, state.us.pieces).len();
        }
        if !(placements | flyers).is_empty() {
            steps += (placements.len() + flyers.len() * empty.len()) as u32;
            // Of three pieces, only the one outside the pair can complete it.
            closing += (shape.closers(state.us.pieces) & empty).len() as u32;
        }
        steps + closing * (state.them.unprotected(rules).len() as u32).saturating_sub(1)
    }
}

/// The rule sets that differ from the standard only in options that the count knows of. No
/// regional value is among them.
type CountedAtOnce = Like<{ !(mask(&STEP_OPTIONS) | mask(&ENDING_OPTIONS)) }>;
const STEP_OPTIONS: [RuleOption; 6] =
    [Board, Pieces, Flying, Protection, MoveWhilePlacing, NoSwing];
const ENDING_OPTIONS: [RuleOption; 4] = [Blocked, QuietLimit, EndgameLimit, Repetition];

#[inline(never)]
fn count_one_by_one(position: &Position) -> u32 {
    match NoMemory::includes(position.rules) {
        true => NoMemory::pinned(position).fold_moves::<false, _>(0, |count, _, _| count + 1),
        false => position.legal_moves().by_ref().fold(0, |count, _| count + 1),
    }
}

crate::multiversioned! {
    /// Perft for a depth of two or more. The last move is counted without being played.
    fn count_sequences<F: Family>(position: &Position, depth: u8) -> u64 {
        let position @ Position { rules, .. } = F::pinned(position);
        if depth == 2 {
            position.fold_moves::<true, _>(0, #[inline(always)] |sum, _, state| {
                sum + u64::from(Position { state, rules }.count_moves())
            })
        } else {
            position.fold_moves::<true, _>(0, #[inline(always)] |sum, _, state| {
                sum + count_sequences::<F>(&Position { state, rules }, depth - 1)
            })
        }
    }
}
