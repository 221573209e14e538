//! Listing the legal moves: every way through the legal steps to the end of the turn.

use core::iter::FusedIterator;
use core::mem::take;

use super::family::{Family, NoLines, Standard, regional_apart};
use crate::kernel::{FirstSteps, State};
use crate::speed::out_of_line;
use crate::{Move, Point, PointSet, Position, Rules, StepSets};

impl Position {
    /// The legal moves: none once the game is over. The list knows its length without being
    /// walked, and allocates nothing. Its order is fixed, but has no meaning.
    #[inline]
    pub fn legal_moves(&self) -> LegalMoves {
        LegalMoves::new(self, true)
    }

    /// Where the side to move may place a piece.
    #[inline]
    pub fn placements(&self) -> PointSet {
        self.legal_steps().placements
    }

    /// Where the piece on `from` may go: nowhere, unless it is the mover's.
    pub fn destinations(&self, from: Point) -> PointSet {
        self.legal_steps().destinations(from)
    }

    /// The mover's pieces that have somewhere to go.
    pub fn movable(&self) -> PointSet {
        let steps = self.legal_steps();
        self.state.us.pieces.iter().filter(|&from| !steps.destinations(from).is_empty()).collect()
    }

    #[inline(always)]
    pub(super) fn legal_steps(&self) -> StepSets {
        regional_apart(
            self,
            #[inline(always)]
            |position| position.state.legal_steps(position.rules),
        )
    }

    /// Folds the legal moves in the order of [`LegalMoves`]. `add` is given each move, and the state
    /// that it leads to if `PLAYS`.
    #[inline(always)]
    pub(super) fn fold_moves<const PLAYS: bool, T>(
        &self,
        mut total: T,
        mut add: impl FnMut(T, Move, State) -> T,
    ) -> T {
        let mut steps = self.state.legal_steps(self.rules);
        // Most moves arrive where nothing can be captured, and need no closer look.
        let risky = self.state.may_capture_at(self.rules);
        // A loop for each kind, so that the compiler knows in each what the move changes.
        for ends in steps.edges() {
            let (from, to) = (ends - steps.empty, ends & steps.empty);
            total = self.fold_captures::<PLAYS, _>(from, to, risky, total, &mut add);
        }
        while !steps.placements.is_empty() {
            let to = steps.placements.take_first();
            total = self.fold_captures::<PLAYS, _>(PointSet::EMPTY, to, risky, total, &mut add);
        }
        for (from, targets) in steps.flights() {
            for to in targets {
                total =
                    self.fold_captures::<PLAYS, _>(from.into(), to.into(), risky, total, &mut add);
            }
        }
        let mut forced = ForcedMoves::of(&steps);
        while let Some(piece) = forced.next() {
            let mut end = self.state;
            if PLAYS {
                end.remove_or_pass(self.rules, piece);
            }
            total = add(total, Move::PASS.with_captures(piece), end);
        }
        total
    }

    #[inline(always)]
    fn fold_listed<T>(&self, total: T, mut add: impl FnMut(T, Move) -> T) -> T {
        self.fold_moves::<false, _>(
            total,
            #[inline(always)]
            |total, mv, _| add(total, mv),
        )
    }

    #[inline(always)]
    fn fold_captures<const PLAYS: bool, T>(
        &self,
        from: PointSet,
        to: PointSet,
        risky: PointSet,
        mut total: T,
        add: &mut impl FnMut(T, Move, State) -> T,
    ) -> T {
        let Position { state: mut moved, rules } = *self;
        if PLAYS || to.is_subset(risky) {
            moved.place_or_shift(rules, from, to);
        }
        if !moved.is_mid_turn() {
            return add(total, Move::from_sets(from, to, PointSet::EMPTY), moved);
        }
        let mut choices = Captures::after(&moved, rules);
        while let Some((first, second)) = choices.next(rules, || out_of_line(&moved)) {
            let mut end = moved;
            if PLAYS {
                end.capture(rules, first);
            }
            if PLAYS && !second.is_empty() {
                end.capture(rules, second);
            }
            total = add(total, Move::from_sets(from, to, first | second), end);
        }
        total
    }
}

/// Gives the piece of each removal, or no piece for a pass.
#[derive(Clone, Copy, Debug, Default)]
struct ForcedMoves {
    removals: PointSet,
    pass: bool,
}

impl ForcedMoves {
    #[inline(always)]
    fn of(steps: &StepSets) -> ForcedMoves {
        ForcedMoves { removals: steps.captures, pass: steps.pass }
    }

    #[inline(always)]
    fn next(&mut self) -> Option<PointSet> {
        (take(&mut self.pass) | !self.removals.is_empty()).then(|| self.removals.take_first())
    }
}

/// Walks through the ways to finish a turn that has earned a capture.
#[derive(Clone, Copy, Debug, Default)]
struct Captures {
    may_be_two: bool,
    firsts: PointSet,
    first: PointSet,
    seconds: PointSet,
}

impl Captures {
    #[inline(always)]
    fn after(moved: &State, rules: Rules) -> Captures {
        let may_be_two = moved.captures.owed.min(rules.most_captures_in_a_move()) > 1;
        Captures { may_be_two, firsts: moved.capturable(rules), ..Captures::default() }
    }

    /// The next first capture, and the second, which is empty if there is none.
    #[inline(always)]
    fn next(&mut self, rules: Rules, moved: impl Fn() -> State) -> Option<(PointSet, PointSet)> {
        (self.firsts | self.seconds).first()?;
        if !self.may_be_two {
            return Some((self.firsts.take_first(), PointSet::EMPTY));
        }
        while self.seconds.is_empty() {
            self.firsts.first()?;
            self.first = self.firsts.take_first();
            let Some(seconds) = new_seconds(&moved(), rules, self.first) else { break };
            self.seconds = seconds;
        }
        Some((self.first, self.seconds.take_first()))
    }
}

/// The captures that may follow `first`, without the pairs that have been given in the other
/// order, or `None` if `first` ends the turn.
fn new_seconds(moved: &State, rules: Rules, first: PointSet) -> Option<PointSet> {
    let after = |first| {
        let mut taken = *moved;
        taken.capture(rules, first);
        taken.capturable(rules)
    };
    let seconds = Some(after(first)).filter(|seconds| !seconds.is_empty())?;
    let earlier = (seconds & moved.capturable(rules) & PointSet(first.0 - 1)).iter();
    Some(seconds - earlier.filter(|&other| first.is_subset(after(other.into()))).collect())
}

#[inline(never)]
fn after_first_step(position: &Position, from: PointSet, to: PointSet) -> State {
    let mut moved = position.state;
    moved.place_or_shift(position.rules, from, to);
    moved
}

/// The legal moves of a position, from [`Position::legal_moves`].
#[derive(Clone, Debug)]
#[must_use]
pub struct LegalMoves {
    position: Position,
    steps: FirstSteps,
    forced: ForcedMoves,
    /// The placement or shift whose captures are being listed.
    closing: (PointSet, PointSet),
    captures: Captures,
    /// How many moves have been given, or more than any position has if none is due.
    given: u16,
}

impl LegalMoves {
    #[inline(always)]
    pub(crate) fn new(position: &Position, game_goes_on: bool) -> LegalMoves {
        let (steps, given) = match game_goes_on {
            true => (position.legal_steps(), 0),
            false => (StepSets::default(), u16::MAX),
        };
        let (steps, forced) = (steps.first_steps(), ForcedMoves::of(&steps));
        let (closing, captures) = Default::default();
        LegalMoves { position: *position, steps, forced, closing, captures, given }
    }

    /// Whether no moves are left.
    pub fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }
}

impl Iterator for LegalMoves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let Position { ref state, rules } = self.position;
        let moved = |(from, to)| after_first_step(&out_of_line(&self.position), from, to);
        let mv = loop {
            let (from, to) = self.closing;
            if let Some((first, second)) = self.captures.next(rules, || moved((from, to))) {
                break Move::from_sets(from, to, first | second);
            }
            let Some((from, to)) = self.steps.next() else {
                break Move::PASS.with_captures(self.forced.next()?);
            };
            if state.may_capture(rules, from, to) {
                (self.closing, self.captures) =
                    ((from, to), Captures::after(&moved((from, to)), rules));
                if !self.captures.firsts.is_empty() {
                    continue;
                }
            }
            break Move::from_sets(from, to, PointSet::EMPTY);
        };
        self.given += 1;
        Some(mv)
    }

    #[inline(always)]
    fn fold<T, F: FnMut(T, Move) -> T>(mut self, total: T, add: F) -> T {
        if self.given > 0 || !NoLines::includes(self.position.rules) {
            return self.by_ref().fold(total, add);
        }
        match Standard::includes(self.position.rules) {
            true => Standard::pinned(&self.position).fold_listed(total, add),
            false => NoLines::pinned(&self.position).fold_listed(total, add),
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.position.count_moves().saturating_sub(self.given.into()) as usize;
        (left, Some(left))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for LegalMoves {}

impl FusedIterator for LegalMoves {}
