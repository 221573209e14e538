//! Listing and counting the legal moves.

use core::iter::FusedIterator;

use crate::captures::CaptureChoices;
use crate::shape::Edges;
use crate::{Move, Point, PointSet, Position, Turn};

/// The placements and shifts open to the side to move, before bars are applied.
///
/// As an iterator it gives `(from, to)` as sets of one point, where an empty `from` is the hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arrivals {
    /// The hand at first, and later each flying piece in turn.
    origin: PointSet,
    /// Where `origin` has yet to go.
    pub targets: PointSet,
    pub slides: Edges,
    pub flyers: PointSet,
    pub empty: PointSet,
}

impl Iterator for Arrivals {
    type Item = (PointSet, PointSet);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if !self.slides.is_empty() {
            let ends = self.slides.take_first();
            return Some((ends - self.empty, ends & self.empty));
        }
        if self.targets.is_empty() {
            if self.flyers.is_empty() || self.empty.is_empty() {
                return None;
            }
            (self.origin, self.targets) = (self.flyers.take_first(), self.empty);
        }
        Some((self.origin, self.targets.take_first()))
    }
}

impl Position {
    /// The legal moves: none once the game is over. The list knows its length without being
    /// walked, and allocates nothing. Its order is fixed, but has no meaning.
    #[inline]
    pub fn legal_moves(&self) -> LegalMoves {
        LegalMoves::new(self, !self.is_decided())
    }

    /// Where the side to move may place a piece.
    #[inline]
    pub fn placements(&self) -> PointSet {
        if self.is_decided() { PointSet::EMPTY } else { self.arrivals().targets }
    }

    /// Where the piece on `from` may go: nowhere, unless it is the mover's.
    pub fn destinations(&self, from: Point) -> PointSet {
        if self.is_decided() || self.check_origin(from).is_err() {
            return PointSet::EMPTY;
        }
        let reach =
            if self.flies(self.us) { self.board().points() } else { self.board().neighbours(from) };
        let open = reach & self.empty_points();
        if !self.may_have_bars() {
            return open;
        }
        open.iter().filter(|&to| self.check_bars(from, to).is_ok()).collect()
    }

    /// The mover's pieces that have somewhere to go.
    pub fn movable(&self) -> PointSet {
        self.us.pieces.iter().filter(|&from| !self.destinations(from).is_empty()).collect()
    }

    #[inline(always)]
    pub(crate) fn arrivals(&self) -> Arrivals {
        let mut arrivals = Arrivals { empty: self.empty_points(), ..Arrivals::default() };
        if self.us.hand > 0 {
            arrivals.targets = arrivals.empty;
        }
        if self.may_shift() {
            if self.flies(self.us) {
                arrivals.flyers = self.us.pieces;
            } else {
                arrivals.slides = self.board().shape().slides(self.us.pieces, self.them.pieces);
            }
        }
        arrivals
    }

    /// The placements and shifts that no bar forbids, whether or not the game has ended.
    #[inline(always)]
    pub(crate) fn unbarred_arrivals(
        self,
    ) -> impl Iterator<Item = (PointSet, PointSet)> + Clone + use<> {
        self.arrivals().filter(move |&(from, to)| !self.is_barred(from, to))
    }

    /// Whether there is any such placement or shift, on a board that is not full.
    #[inline(always)]
    pub(crate) fn can_move(&self) -> bool {
        if self.may_have_bars() {
            return has_unbarred_arrival(&self.detached());
        }
        let Arrivals { targets, slides, flyers, .. } = self.arrivals();
        !(targets | flyers).is_empty() | !slides.is_empty()
    }

    /// Adds up `value` over the position after each legal move, with no `Move` in between.
    #[inline(always)]
    pub(crate) fn sum_over_successors(&self, value: impl Fn(&Position) -> u64) -> u64 {
        self.fold_moves(
            0,
            #[inline(always)]
            |sum, from, to, captured| sum + value(&self.advance(from, to, captured)),
        )
    }

    /// Folds the legal moves, as sets, in the order of [`LegalMoves`].
    #[inline(always)]
    fn fold_moves<T>(
        &self,
        mut total: T,
        mut add: impl FnMut(T, PointSet, PointSet, PointSet) -> T,
    ) -> T {
        if self.is_decided() {
            return total;
        }
        let Arrivals { mut targets, mut slides, flyers, empty, .. } = self.arrivals();
        // A loop for each kind, so that the compiler knows in each what the move changes.
        while !slides.is_empty() {
            let ends = slides.take_first();
            total = self.fold_captures(ends - empty, ends & empty, total, &mut add);
        }
        while !targets.is_empty() {
            total = self.fold_captures(PointSet::EMPTY, targets.take_first(), total, &mut add);
        }
        for from in flyers {
            for to in empty {
                total = self.fold_captures(from.into(), to.into(), total, &mut add);
            }
        }
        total
    }

    #[inline(always)]
    fn fold_captures<T>(
        &self,
        from: PointSet,
        to: PointSet,
        mut total: T,
        add: &mut impl FnMut(T, PointSet, PointSet, PointSet) -> T,
    ) -> T {
        if self.is_barred(from, to) {
            return total;
        }
        let mut choices = self.capture_choices(self.captures_earned(from, to));
        if choices.is_empty() {
            return add(total, from, to, PointSet::EMPTY);
        }
        while let Some(captured) = choices.next(self) {
            total = add(total, from, to, captured);
        }
        total
    }

    /// How many legal moves there are. Where every mill earns one capture, whole sets are
    /// counted at once.
    #[inline(always)]
    pub(crate) fn count_moves(&self) -> u32 {
        if self.is_decided() {
            return 0;
        }
        let (rules, shape) = (self.rules, self.board().shape());
        if self.may_have_bars()
            | rules.different_mills
            | (rules.max_captures > 1)
            | shape.has_centre()
        {
            return count_one_by_one(&self.detached());
        }
        let Arrivals { targets, slides, flyers, empty, .. } = self.arrivals();
        let (mut arrivals, mut closing) = (slides.len(), 0);
        if self.may_shift() {
            closing = shape.closing_slides(slides, self.us.pieces).len();
        }
        if !(targets | flyers).is_empty() {
            arrivals += (targets.len() + flyers.len() * empty.len()) as u32;
            // Of three pieces, only the one outside the pair can complete it.
            closing += (shape.closers(self.us.pieces) & empty).len() as u32;
        }
        let prey = self.first_prey(1).len() as u32;
        arrivals + closing * prey.saturating_sub(1)
    }
}

#[inline(never)]
fn has_unbarred_arrival(position: &Position) -> bool {
    position.unbarred_arrivals().next().is_some()
}

#[inline(never)]
fn count_one_by_one(position: &Position) -> u32 {
    position.sum_over_successors(|_| 1) as u32
}

/// The legal moves of a position, from [`Position::legal_moves`].
#[derive(Clone, Debug)]
#[must_use]
pub struct LegalMoves {
    position: Position,
    arrivals: Arrivals,
    /// The placement or shift whose captures are being listed.
    closing: Move,
    choices: CaptureChoices,
    /// How many moves have been given, or more than any position has if none is due.
    given: u16,
}

impl LegalMoves {
    #[inline(always)]
    pub(crate) fn new(position: &Position, game_goes_on: bool) -> LegalMoves {
        LegalMoves {
            position: *position,
            arrivals: if game_goes_on { position.arrivals() } else { Arrivals::default() },
            closing: Move::place(Point::D4),
            choices: CaptureChoices::default(),
            given: if game_goes_on { 0 } else { u16::MAX },
        }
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
        let position = &self.position;
        let mv = loop {
            if let Some(captured) = self.choices.next(position) {
                break self.closing.with_captures(captured);
            }
            let (from, to) = self.arrivals.next()?;
            if position.is_barred(from, to) {
                continue;
            }
            let mv = Move::from_sets(from, to, PointSet::EMPTY);
            let choices = position.capture_choices(position.captures_earned(from, to));
            if choices.is_empty() {
                break mv;
            }
            (self.closing, self.choices) = (mv, choices);
        };
        self.given += 1;
        Some(mv)
    }

    #[inline]
    fn fold<T, F: FnMut(T, Move) -> T>(mut self, mut total: T, mut add: F) -> T {
        if self.given > 0 {
            for mv in self.by_ref() {
                total = add(total, mv);
            }
            return total;
        }
        Turn::new(self.position).specialised(
            #[inline(always)]
            |turn| {
                turn.position().fold_moves(
                    total,
                    #[inline(always)]
                    |total, from, to, captured| add(total, Move::from_sets(from, to, captured)),
                )
            },
        )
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
