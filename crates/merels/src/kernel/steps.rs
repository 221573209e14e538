//! The legal steps as sets.

use crate::board::Edges;
use crate::{Board, Point, PointSet, Step};

/// The steps that may come next, from [`Turn::step_sets`](crate::Turn::step_sets), for code that
/// handles sets whole, such as a mask of actions.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepSets {
    /// Where a piece may be placed.
    pub placements: PointSet,
    /// The pieces that may be captured, or removed.
    pub captures: PointSet,
    /// Whether the one step is a pass.
    pub pass: bool,
    /// The pieces that may go along an edge of `board` to any of `empty`.
    pub(crate) sliders: PointSet,
    /// The pieces that may go to any of `empty`.
    pub(crate) flyers: PointSet,
    pub(crate) empty: PointSet,
    pub(crate) board: Board,
    pub(crate) barred: Barred,
}

/// The shifts that are taken out of the sets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Barred {
    pub slides: Edges,
    /// For each flyer in order, where it may not go.
    pub flights: [PointSet; 4],
}

impl StepSets {
    /// Each slide along an edge, as its origin and its destination.
    #[inline(always)]
    pub fn slides(&self) -> impl Iterator<Item = (Point, Point)> + use<> {
        let empty = self.empty;
        self.edges().map(move |ends| ((ends - empty).only(), (ends & empty).only()))
    }

    /// Each piece that flies, with where it may go.
    #[inline]
    pub fn flights(&self) -> impl Iterator<Item = (Point, PointSet)> + use<> {
        let (empty, mut barred) = (self.empty, self.barred);
        self.flyers.iter().map(move |from| (from, empty - barred.next_flyer()))
    }

    /// Where the piece on `from` may slide or fly.
    pub fn destinations(&self, from: Point) -> PointSet {
        self.empty.iter().filter(|&to| self.contains(Step::Shift(from, to))).collect()
    }

    /// Whether `step` is one of them.
    #[inline(always)]
    pub fn contains(&self, step: Step) -> bool {
        match step {
            Step::Place(to) => self.placements.contains(to),
            Step::Shift(from, to) => self.contains_shift(from, to),
            Step::Capture(point) => self.captures.contains(point),
            Step::Pass => self.pass,
        }
    }

    #[inline(always)]
    pub(crate) fn contains_shift(&self, from: Point, to: Point) -> bool {
        let Barred { slides, flights: [first, second, third, fourth] } = self.barred;
        if self.sliders.contains(from) {
            (self.board.neighbours(from) & self.empty).contains(to)
                && (slides.is_empty() || slides.0 & Edges::between(from, to).0 == 0)
        } else if (first | second | third | fourth).is_empty() {
            self.flyers.contains(from) && self.empty.contains(to)
        } else {
            self.flights().any(|(at, all)| at == from && all.contains(to))
        }
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.placements | self.captures).is_empty()
            && !self.pass
            && self.edges().is_empty()
            && self.flights().all(|(_, to)| to.is_empty())
    }

    /// The slides, each as its edge.
    #[inline(always)]
    pub(crate) fn edges(&self) -> Edges {
        if self.sliders.is_empty() {
            return Edges(0);
        }
        Edges(self.board.shape().slides(self.sliders, self.empty).0 & !self.barred.slides.0)
    }

    /// The slides, placements and flights, in that order.
    #[inline(always)]
    pub(crate) fn first_steps(&self) -> FirstSteps {
        let StepSets { placements: targets, flyers, empty, barred, .. } = *self;
        FirstSteps { slides: self.edges(), origin: PointSet::EMPTY, targets, flyers, empty, barred }
    }
}

impl Barred {
    /// Gives where the first flyer may not go, and moves the rest up. An index would keep them
    /// out of registers.
    #[inline]
    fn next_flyer(&mut self) -> PointSet {
        let [first, second, third, fourth] = self.flights;
        self.flights = [second, third, fourth, PointSet::EMPTY];
        first
    }
}

/// Gives each placement and shift as `(from, to)`.
#[derive(Clone, Debug, Default)]
pub(crate) struct FirstSteps {
    slides: Edges,
    /// The hand at first, and later each flyer in turn.
    origin: PointSet,
    /// Where `origin` has yet to go.
    targets: PointSet,
    flyers: PointSet,
    empty: PointSet,
    barred: Barred,
}

impl Iterator for FirstSteps {
    type Item = (PointSet, PointSet);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(ends) = self.slides.next() {
            return Some((ends - self.empty, ends & self.empty));
        }
        while self.targets.is_empty() {
            self.flyers.first()?;
            self.origin = self.flyers.take_first();
            self.targets = self.empty - self.barred.next_flyer();
        }
        Some((self.origin, self.targets.take_first()))
    }
}
