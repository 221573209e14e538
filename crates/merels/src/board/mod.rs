//! The geometry: points, lines and symmetries, and the four boards as graphs.

mod line;
mod point;
mod point_set;
mod shape;
mod symmetry;

pub(crate) use self::line::LINE_COUNT;
pub use self::line::{Line, Lines};
pub use self::point::Point;
pub use self::point_set::{PointSet, Points};
pub(crate) use self::shape::{Edges, Shape};
pub use self::symmetry::Symmetry;
use crate::named::enum_with_names;

enum_with_names! {
    /// A board: its points, the edges that pieces slide along, and the lines that make mills.
    ///
    /// ```
    /// use merels::{Board, Point};
    ///
    /// assert_eq!(Board::Nine.neighbours(Point::D6).to_string(), "b6 d5 d7 f6");
    /// assert_eq!(Board::Twelve.lines().len(), 20);
    /// for (from, to) in Board::Six.edges() {
    ///     println!("draw a stroke from {:?} to {:?}", from.coordinates(), to.coordinates());
    /// }
    /// ```
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Board {
        /// Three squares, joined at their midpoints.
        #[default]
        Nine = "nine",
        /// Three squares, joined at their midpoints and corners.
        Twelve = "twelve",
        /// The two inner squares. The links between them are edges, but not lines.
        Six = "six",
        /// The inner square and the centre, with rows, columns and both diagonals.
        Three = "three",
    }
}

/// The most lines that meet at one point.
const MOST_LINES: usize = 4;

/// Pads the lines at a point: no side's pieces ever fill it.
const NO_LINE: PointSet = PointSet(u32::MAX);

/// What is looked up for each point, computed from a [`Shape`] at compile time.
struct Graph {
    neighbours: [PointSet; 25],
    lines: Lines,
    lines_at: [Lines; 25],
    line_sets_at: [[PointSet; MOST_LINES]; 25],
    reading_order: [Point; 25],
}

static GRAPHS: [Graph; Board::ALL.len()] = [
    Graph::new(Board::Nine),
    Graph::new(Board::Twelve),
    Graph::new(Board::Six),
    Graph::new(Board::Three),
];

impl Graph {
    const fn new(board: Board) -> Graph {
        let mut graph = Graph {
            neighbours: [PointSet::EMPTY; 25],
            lines: Lines(0),
            lines_at: [Lines(0); 25],
            line_sets_at: [[NO_LINE; MOST_LINES]; 25],
            reading_order: [Point::D4; 25],
        };
        let mut edges = board.shape().edges;
        while !edges.is_empty() {
            let mut ends = edges.take_first();
            let (a, b) = (ends.take_first().only(), ends.only());
            graph.neighbours[a.index()].insert(b);
            graph.neighbours[b.index()].insert(a);
        }
        let mut index = 0;
        while index < LINE_COUNT {
            graph.add_if_joined(Line(index as u8));
            index += 1;
        }
        let (mut cell, mut found) = (0, 0);
        while cell < 49 {
            if let Some(point) = Point::at(cell % 7, cell / 7)
                && board.points().contains(point)
            {
                graph.reading_order[found] = point;
                found += 1;
            }
            cell += 1;
        }
        graph
    }

    const fn add_if_joined(&mut self, line: Line) {
        let [a, middle, b] = line.points();
        let joined = self.neighbours[middle.index()];
        if !joined.contains(a) || !joined.contains(b) {
            return;
        }
        self.lines.0 |= 1 << line.0;
        let mut points = line.to_set();
        while let Some(point) = points.take_first().first() {
            let lines = &mut self.lines_at[point.index()];
            self.line_sets_at[point.index()][lines.0.count_ones() as usize] = line.to_set();
            lines.0 |= 1 << line.0;
        }
    }
}

impl Board {
    #[inline]
    pub(crate) const fn shape(self) -> Shape {
        const SHAPES: &[Shape; Board::ALL.len()] =
            &[Shape::NINE, Shape::TWELVE, Shape::SIX, Shape::THREE];
        SHAPES[self as usize]
    }

    #[inline]
    fn graph(self) -> &'static Graph {
        &GRAPHS[self as usize]
    }

    /// Its points.
    #[inline]
    pub const fn points(self) -> PointSet {
        self.shape().points
    }

    /// Its points from left to right, top row first.
    #[inline]
    pub fn reading_order(self) -> &'static [Point] {
        &self.graph().reading_order[..self.points().len()]
    }

    /// The top-left and bottom-right [`coordinates`](Point::coordinates) of its points.
    pub fn bounds(self) -> ((u8, u8), (u8, u8)) {
        let points = self.reading_order();
        (points[0].coordinates(), points[points.len() - 1].coordinates())
    }

    /// The points one edge away from `point`: none, if it is not on this board.
    #[inline]
    pub fn neighbours(self, point: Point) -> PointSet {
        self.graph().neighbours[point.index()]
    }

    /// The points that are one edge away from any of `points`.
    #[inline]
    pub fn adjacent(self, points: PointSet) -> PointSet {
        self.shape().adjacent(points & self.points())
    }

    /// How many edges lead from one of `ours` to a point that neither side holds.
    #[inline]
    pub fn count_slides(self, ours: PointSet, theirs: PointSet) -> usize {
        self.shape().slides(ours, self.points() - (ours | theirs)).len() as usize
    }

    /// The two ends of each slide that would complete a line of `ours`: the pieces that threaten
    /// a mill, and the empty points where they would close it.
    #[inline(always)]
    pub fn closing_slides(self, ours: PointSet, theirs: PointSet) -> PointSet {
        let (shape, ours) = (self.shape(), ours & self.points());
        let slides = shape.slides(ours, self.points() - (ours | theirs));
        if !shape.has_centre() {
            return shape.closing_slides(slides, ours).ends();
        }
        let closing = slides.filter(|&ends| self.has_mill_at(ours ^ ends, (ends - ours).only()));
        closing.fold(PointSet::EMPTY, |all, ends| all | ends)
    }

    /// Each edge once, as its two ends.
    pub fn edges(self) -> impl Iterator<Item = (Point, Point)> {
        self.points().iter().flat_map(move |a| {
            self.neighbours(a).iter().filter(move |&b| a < b).map(move |b| (a, b))
        })
    }

    /// Its lines of three.
    #[inline]
    pub fn lines(self) -> Lines {
        self.graph().lines
    }

    /// The lines that pass through `point`.
    #[inline]
    pub fn lines_at(self, point: Point) -> Lines {
        self.graph().lines_at[point.index()]
    }

    /// The lines that `pieces` fill.
    pub fn mills(self, pieces: PointSet) -> Lines {
        self.lines().filter(|line| line.to_set().is_subset(pieces)).collect()
    }

    /// The lines through `point` that `pieces` fill.
    #[inline]
    pub fn mills_at(self, pieces: PointSet, point: Point) -> Lines {
        self.lines_at(point).filter(|line| line.to_set().is_subset(pieces)).collect()
    }

    /// Those of `pieces` that stand in a mill.
    #[inline]
    pub fn in_mill(self, pieces: PointSet) -> PointSet {
        self.closers(pieces) & pieces
    }

    /// The points, empty or not, that make a line with two of `pieces`.
    #[inline(always)]
    pub fn closers(self, pieces: PointSet) -> PointSet {
        self.shape().closers(pieces & self.points())
    }

    /// The two ends of each line that has `point` in its middle.
    #[inline]
    pub fn flanks(self, point: Point) -> impl Iterator<Item = PointSet> {
        let lines = self.lines_at(point).filter(move |line| line.points()[1] == point);
        lines.map(move |line| line.to_set() - point.into())
    }

    /// Whether `pieces` fill any line through `point`.
    #[inline(always)]
    pub(crate) fn has_mill_at(self, pieces: PointSet, point: Point) -> bool {
        let [a, b, c, d] = &self.graph().line_sets_at[point.index()];
        let filled = |line: &PointSet| line.is_subset(pieces);
        // `Twelve` and `Three` have the odd discriminants. A `match` would be compiled to a jump.
        let has_diagonals = self as u8 % 2 == 1;
        filled(a) | filled(b) || has_diagonals && filled(c) | filled(d)
    }

    /// How many lines through `point` are filled by `pieces`.
    #[inline]
    pub(crate) fn count_mills_at(self, pieces: PointSet, point: Point) -> u8 {
        let lines = &self.graph().line_sets_at[point.index()];
        lines.iter().map(|line| u8::from(line.is_subset(pieces))).sum()
    }
}
