//! The 25 points that all boards draw from.

macro_rules! points {
    ($($point:ident $index:literal $name:literal,)+) => {
        /// A point of the board, named by file and rank.
        ///
        /// The numbering is the same in every binding: the outer, middle and inner squares,
        /// each clockwise from its top-left corner, and then the centre.
        ///
        /// ```text
        /// a7----------d7----------g7      0-----------1-----------2
        /// |   b6------d6------f6   |      |   8-------9------10   |
        /// |   |   c5--d5--e5   |   |      |   |  16--17--18   |   |
        /// a4--b4--c4  d4  e4--f4--g4      7--15--23  24  19--11---3
        /// |   |   c3--d3--e3   |   |      |   |  22--21--20   |   |
        /// |   b2------d2------f2   |      |  14------13------12   |
        /// a1----------d1----------g1      6-----------5-----------4
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Point {
            $(#[doc = $name] $point = $index,)+
        }

        impl Point {
            /// Every point, in the order of [`index`](Point::index).
            pub const ALL: &'static [Point] = &[$(Point::$point),+];

            const NAMES: [&'static str; 25] = [$($name),+];
            const COORDINATES: [(u8, u8); 25] =
                [$(($name.as_bytes()[0] - b'a', b'7' - $name.as_bytes()[1])),+];

            /// The point with this [`index`](Point::index), if there is one.
            #[inline]
            pub const fn from_index(index: usize) -> Option<Point> {
                match index {
                    $($index => Some(Point::$point),)+
                    _ => None,
                }
            }
        }
    };
}

points! {
    A7 0 "a7", D7 1 "d7", G7 2 "g7", G4 3 "g4", G1 4 "g1", D1 5 "d1", A1 6 "a1", A4 7 "a4",
    B6 8 "b6", D6 9 "d6", F6 10 "f6", F4 11 "f4", F2 12 "f2", D2 13 "d2", B2 14 "b2", B4 15 "b4",
    C5 16 "c5", D5 17 "d5", E5 18 "e5", E4 19 "e4", E3 20 "e3", D3 21 "d3", C3 22 "c3", C4 23 "c4",
    D4 24 "d4",
}

/// The points by row and column.
const GRID: [[Option<Point>; 7]; 7] = {
    let mut grid = [[None; 7]; 7];
    let mut index = 0;
    while index < Point::ALL.len() {
        let point = Point::ALL[index];
        let (x, y) = point.coordinates();
        grid[y as usize][x as usize] = Some(point);
        index += 1;
    }
    grid
};

impl Point {
    /// The point's number, from 0 to 24, which is also its bit in a [`PointSet`](crate::PointSet).
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name, such as `"d6"`.
    #[inline]
    pub const fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Where to draw it: `(x, y)` on a grid from a7 at `(0, 0)` to g1 at `(6, 6)`.
    #[inline]
    pub const fn coordinates(self) -> (u8, u8) {
        Self::COORDINATES[self.index()]
    }

    /// The point at these [`coordinates`](Point::coordinates), if there is one.
    #[inline]
    pub const fn at(x: u8, y: u8) -> Option<Point> {
        if x < 7 && y < 7 { GRID[y as usize][x as usize] } else { None }
    }
}
