//! A board as bit masks, for work on whole sets at once.
//!
//! Each square is one byte of a [`PointSet`], so going round a square is a rotation within
//! bytes, and going along a spoke is a shift by a byte.

use crate::{Point, PointSet};

const SQUARES: u32 = 0xff_ffff;
const CORNERS: u32 = 0x55_5555;
const MIDPOINTS: u32 = 0xaa_aaaa;
const CENTRE: u32 = 1 << 24;
const EACH_SQUARE: u32 = 0x01_0101;

/// `set`, with each point moved one place anticlockwise round its square.
const fn rotate_back(set: u32) -> u32 {
    (set >> 1 & 0x7f_7f7f) | (set << 7 & 0x80_8080)
}

/// `set`, with each point moved one place clockwise round its square.
const fn rotate_forward(set: u32) -> u32 {
    (set << 1 & 0xfe_fefe) | (set >> 7 & EACH_SQUARE)
}

/// A set of edges. Bit `n` joins point `n` to the next one clockwise, and bit `32 + n` joins
/// it to the next one inwards.
///
/// A slide needs one end of its edge filled and the other empty, so an edge names a slide
/// without a direction, and all of a side's slides fit in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edges(pub u64);

const EDGE_ENDS: [PointSet; 64] = {
    let mut ends = [PointSet::EMPTY; 64];
    let mut index = 0;
    while index < 24 {
        let point = 1 << index;
        ends[index] = PointSet(point | rotate_forward(point));
        ends[32 + index] = PointSet(point | if index < 16 { point << 8 } else { CENTRE });
        index += 1;
    }
    ends
};

/// Gives the two ends of each edge.
impl Iterator for Edges {
    type Item = PointSet;

    #[inline]
    fn next(&mut self) -> Option<PointSet> {
        (!self.is_empty()).then(|| self.take_first())
    }
}

impl Edges {
    /// The edge that joins two points on some board, if there is one.
    pub fn between(a: Point, b: Point) -> Edges {
        let joins = |edge: &usize| EDGE_ENDS[*edge] == [a, b].into();
        let edges = [a.index(), b.index(), 32 + a.index(), 32 + b.index()].into_iter();
        Edges(edges.filter(joins).fold(0, |bits, edge| bits | 1 << edge))
    }

    #[inline]
    pub const fn new(round: u32, inwards: u32) -> Edges {
        Edges(round as u64 | (inwards as u64) << 32)
    }

    /// Those that go round a square, and those that go inwards.
    #[inline]
    pub const fn halves(self) -> (u32, u32) {
        (self.0 as u32, (self.0 >> 32) as u32)
    }

    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The points at either end of any of them.
    #[inline]
    pub const fn ends(self) -> PointSet {
        let (round, inwards) = self.halves();
        let centre = if inwards >> 16 != 0 { CENTRE } else { 0 };
        PointSet(round | rotate_forward(round) | inwards | (inwards << 8 & SQUARES) | centre)
    }

    /// Removes the first edge, which must exist, and returns its two ends.
    #[inline]
    pub const fn take_first(&mut self) -> PointSet {
        let ends = EDGE_ENDS[self.0.trailing_zeros() as usize % 64];
        self.0 &= self.0.wrapping_sub(1);
        ends
    }
}

/// The one description of a board, from which its graph is computed.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub points: PointSet,
    pub edges: Edges,
    /// The points on spokes that cross all three squares.
    long_spokes: u32,
}

impl Shape {
    pub const NINE: Shape = Shape::new(SQUARES, MIDPOINTS);
    pub const TWELVE: Shape = Shape::new(SQUARES, MIDPOINTS | CORNERS);
    pub const SIX: Shape = Shape::new(0xff_ff00, MIDPOINTS);
    pub const THREE: Shape = Shape::new(0xff_0000 | CENTRE, MIDPOINTS | CORNERS);

    /// A board of these points, joined round each square and inwards from each of `spokes`.
    const fn new(points: u32, spokes: u32) -> Shape {
        let inwards = points & spokes & spread_centre(points) >> 8;
        Shape {
            points: PointSet(points),
            edges: Edges::new(points & SQUARES, inwards),
            long_spokes: (inwards & 0xff) * EACH_SQUARE,
        }
    }

    #[inline]
    pub const fn has_centre(self) -> bool {
        self.points.0 & CENTRE != 0
    }

    /// The edges that lead from one of `ours` to one of `empty`.
    #[inline(always)]
    pub fn slides(self, ours: PointSet, empty: PointSet) -> Edges {
        let (round, inwards) = self.crossings(ours, empty);
        Edges(Edges::new(round, inwards).0 & self.edges.0)
    }

    /// The same as [halves](Edges::halves), but with edges that this board may lack.
    #[inline(always)]
    pub fn crossings(self, PointSet(ours): PointSet, PointSet(empty): PointSet) -> (u32, u32) {
        let inner = |set| if self.has_centre() { spread_centre(set) >> 8 } else { set >> 8 };
        let round = ours & rotate_back(empty) | empty & rotate_back(ours);
        (round, ours & inner(empty) | empty & inner(ours))
    }

    /// The points that are one edge away from any of `set`.
    #[inline]
    pub fn adjacent(self, PointSet(set): PointSet) -> PointSet {
        let (spokes, mut inner, mut centre) = ((self.edges.0 >> 32) as u32, set, 0);
        if self.has_centre() {
            (inner, centre) = (spread_centre(set), if set & spokes != 0 { CENTRE } else { 0 });
        }
        let across = (set & spokes) << 8 | (inner >> 8 & spokes);
        PointSet((rotate_back(set) | rotate_forward(set) | across) & SQUARES | centre)
    }

    /// The points whose two partners on some line are both in `set`.
    #[inline(always)]
    pub fn closers(self, set: PointSet) -> PointSet {
        let pairs = self.pairs(set);
        let mut closers = pairs.clockwise | pairs.anticlockwise | pairs.astride | pairs.on_spoke;
        if self.has_centre() {
            let inner = (set.0 >> 16) as u8;
            let opposite = inner.rotate_left(4);
            closers |= if inner & opposite != 0 { CENTRE } else { 0 };
            closers |= if set.0 & CENTRE != 0 { u32::from(opposite) << 16 } else { 0 };
        }
        PointSet(closers)
    }

    /// The points that are closers of two lines or more, on a board without a centre.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn double_closers(self, set: PointSet) -> PointSet {
        let Pairs { clockwise, anticlockwise, astride, on_spoke } = self.pairs(set);
        PointSet(clockwise & anticlockwise | (clockwise | anticlockwise | astride) & on_spoke)
    }

    /// Those of `slides` that complete a line of `ours`, on a board without a centre. The line
    /// that a piece slides along cannot be one, since the piece leaves a gap in it.
    #[inline(always)]
    pub fn closing_slides(self, slides: Edges, ours: PointSet) -> Edges {
        debug_assert!(!self.has_centre());
        let pairs = self.pairs(ours);
        let clockwise = (pairs.clockwise | pairs.on_spoke) & !ours.0;
        let anticlockwise = (pairs.anticlockwise | pairs.on_spoke) & !ours.0;
        let across = (pairs.clockwise | pairs.anticlockwise | pairs.astride) & !ours.0;
        Edges(slides.0 & Edges::new(rotate_back(clockwise) | anticlockwise, across | across >> 8).0)
    }

    #[inline(always)]
    fn pairs(self, PointSet(set): PointSet) -> Pairs {
        let (next, previous) = (rotate_back(set), set << 1);
        Pairs {
            clockwise: (set & next) >> 1 & CORNERS,
            anticlockwise: rotate_forward(set & previous & MIDPOINTS),
            astride: next & previous & MIDPOINTS,
            on_spoke: (set << 8 | set >> 16) & (set << 16 | set >> 8) & self.long_spokes,
        }
    }
}

/// The points that have two pieces in line with them, by where those two stand.
struct Pairs {
    clockwise: u32,
    anticlockwise: u32,
    astride: u32,
    on_spoke: u32,
}

/// Treats the centre as a fourth square, shrunk to a point.
#[inline]
const fn spread_centre(set: u32) -> u32 {
    set | ((set & CENTRE) * 0xff)
}
