//! Sets of points.

use core::fmt;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use crate::Point;

/// A set of points, held in one machine word.
///
/// ```
/// use merels::{Point::*, PointSet};
///
/// let top = PointSet::from([A7, D7, G7]);
/// let left = PointSet::from([A7, A4, A1]);
/// assert_eq!((top & left).first(), Some(A7));
/// assert_eq!((top - left).to_string(), "d7 g7");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PointSet(pub(crate) u32);

impl PointSet {
    /// No points.
    pub const EMPTY: PointSet = PointSet(0);

    /// How many of its bits can be set.
    pub(crate) const WIDTH: u32 = Point::ALL.len() as u32;

    /// The set of one point.
    #[inline]
    pub const fn of(point: Point) -> PointSet {
        PointSet(1 << point.index())
    }

    /// The set whose bit `n` is the point with [`index`](Point::index) `n`, or `None` if a bit
    /// above the last point's is set.
    #[inline]
    pub const fn from_bits(bits: u32) -> Option<PointSet> {
        if bits >> Point::ALL.len() == 0 { Some(PointSet(bits)) } else { None }
    }

    /// One bit for each point, by [`index`](Point::index).
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// How many points it holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no point.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds `point`.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.index() & 1 != 0
    }

    /// Whether all its points are in `other`.
    #[inline]
    pub const fn is_subset(self, other: PointSet) -> bool {
        self.0 & !other.0 == 0
    }

    /// Whether it shares no point with `other`.
    #[inline]
    pub const fn is_disjoint(self, other: PointSet) -> bool {
        self.0 & other.0 == 0
    }

    /// Adds `point`.
    #[inline]
    pub const fn insert(&mut self, point: Point) {
        self.0 |= PointSet::of(point).0;
    }

    /// Takes `point` out.
    #[inline]
    pub const fn remove(&mut self, point: Point) {
        self.0 &= !PointSet::of(point).0;
    }

    /// The point with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Point> {
        Point::from_index(self.0.trailing_zeros() as usize)
    }

    /// The points, by index.
    #[inline]
    pub const fn iter(self) -> Points {
        Points(self)
    }

    /// The points in the order of their names, as text forms list them.
    pub fn alphabetical(self) -> impl Iterator<Item = Point> {
        // Names run by column from the left, and then by row from the bottom.
        let column = |x| (0..7).rev().filter_map(move |y| Point::at(x, y));
        (0..7).flat_map(column).filter(move |&point| self.contains(point))
    }

    /// The first point as a set, which is empty if this one is.
    pub(crate) const fn lowest(self) -> PointSet {
        PointSet(self.0 & self.0.wrapping_neg())
    }

    /// Removes the [`lowest`](Self::lowest) point and returns it.
    #[inline]
    pub(crate) const fn take_first(&mut self) -> PointSet {
        let first = self.lowest();
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    /// The point of a set that is known to hold exactly one.
    #[inline]
    pub(crate) const fn only(self) -> Point {
        debug_assert!(self.len() == 1);
        // With the last point added, the compiler can see that there is a first.
        match PointSet(self.0 | PointSet::of(Point::D4).0).first() {
            Some(point) => point,
            None => Point::D4,
        }
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident $assign:ident $assign_method:ident |$a:ident, $b:ident| $bits:expr) => {
        impl $operator for PointSet {
            type Output = PointSet;

            #[inline]
            fn $method(self, other: PointSet) -> PointSet {
                let ($a, $b) = (self.0, other.0);
                PointSet($bits)
            }
        }

        impl $assign for PointSet {
            #[inline]
            fn $assign_method(&mut self, other: PointSet) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
set_operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b);
set_operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> PointSet {
        PointSet::of(point)
    }
}

impl From<Option<Point>> for PointSet {
    #[inline]
    fn from(point: Option<Point>) -> PointSet {
        // `None` becomes the bit past the last point, which is masked off without a branch.
        PointSet(1 << point.map_or(Point::ALL.len(), Point::index) & !(1 << Point::ALL.len()))
    }
}

impl<const N: usize> From<[Point; N]> for PointSet {
    #[inline]
    fn from(points: [Point; N]) -> PointSet {
        points.into_iter().collect()
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        points.into_iter().fold(PointSet::EMPTY, |set, point| set | PointSet::of(point))
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.alphabetical()).finish()
    }
}

/// The points of a [`PointSet`], by index.
#[derive(Clone, Debug)]
pub struct Points(PointSet);

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.0.take_first().first()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Points {}
