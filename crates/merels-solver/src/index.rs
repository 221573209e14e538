//! Numbering the positions of a sector.
//!
//! One side's set, reduced by symmetry, is the row. The rank of the other's among the remaining
//! points is the column. A row that is symmetric in itself keeps its duplicate columns.

use std::sync::OnceLock;

use merels::{Board, PointSet};

use crate::Sector;
use crate::bits::{Bits, Portable, ones, subsets};
use crate::sector::points;

/// A set under each symmetry. A board with eight has each twice.
pub type Images = [u32; 16];

/// Rows are padded to a multiple of this, so that each has words of its own at two bits a position.
pub const PER_WORD: usize = 32;

const HALF: usize = 12;

fn choose(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1)) }
}

/// The least set of its kind under symmetry.
#[derive(Clone, Copy)]
pub struct Row {
    pub set: u32,
    /// The symmetries, but for the first, that leave it as it is.
    pub stabiliser: u16,
}

/// All sets of one size.
pub struct Sets {
    /// What the low and the high bits of a packed set add to its rank.
    low: [u16; 1 << HALF],
    high: [u32; 1 << HALF],
    pub rows: Vec<Row>,
    /// By rank: its row, times 16, plus a symmetry that takes it there.
    places: Vec<u32>,
}

impl Sets {
    fn new(index: &Index, size: u8) -> Sets {
        let part = |bits: usize, skipped: usize, before: usize| -> usize {
            ones(bits as u64).zip(before + 1..).map(|(bit, nth)| choose(skipped + bit, nth)).sum()
        };
        let below = |high: usize| usize::from(size).saturating_sub(high.count_ones() as usize);
        let mut sets = Sets {
            low: std::array::from_fn(|bits| part(bits, 0, 0) as u16),
            high: std::array::from_fn(|bits| part(bits, HALF, below(bits)) as u32),
            rows: Vec::new(),
            places: vec![u32::MAX; choose(index.width() as usize, size.into())],
        };
        for (rank, packed) in subsets(index.width(), size).enumerate() {
            if sets.places[rank] != u32::MAX {
                continue;
            }
            let (set, mut stabiliser) = (Portable.spread(packed, index.points), 0);
            for (symmetry, image) in index.board.symmetries().zip(index.images(set)) {
                let rank = sets.rank(Portable.pack(image, index.points));
                sets.places[rank] = (sets.rows.len() * 16 + symmetry.inverse().index()) as u32;
                stabiliser |= u16::from(image == set) << symmetry.index();
            }
            sets.rows.push(Row { set, stabiliser: stabiliser & !1 });
        }
        sets
    }

    /// How many lesser sets of this size there are.
    #[inline(always)]
    pub fn rank(&self, packed: u32) -> usize {
        let (low, high) = (packed as usize % (1 << HALF), (packed as usize >> HALF) % (1 << HALF));
        usize::from(self.low[low]) + self.high[high] as usize
    }
}

/// The tables for one board, which are made when they are first needed.
pub struct Index {
    pub board: Board,
    pub points: u32,
    /// By the bytes of a set.
    images: Box<[[Images; 256]; 4]>,
    sets: [OnceLock<Box<Sets>>; Sector::SIDE],
}

impl Index {
    pub fn of(board: Board) -> &'static Index {
        static ALL: [OnceLock<Index>; Board::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[board as usize].get_or_init(|| {
            let images = |set: PointSet| {
                let mut symmetries = board.symmetries().cycle();
                [(); 16]
                    .map(|()| set.transformed(board, symmetries.next().unwrap_or_default()).bits())
            };
            let of_byte = |place: usize, byte: usize| images(points((byte as u32) << (8 * place)));
            let images = std::array::from_fn(|place| std::array::from_fn(|it| of_byte(place, it)));
            let (points, sets) = (board.points().bits(), Default::default());
            Index { board, points, images: Box::new(images), sets }
        })
    }

    pub fn width(&self) -> u32 {
        self.points.count_ones()
    }

    #[inline(always)]
    pub fn images(&self, set: u32) -> Images {
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| &self.images[at][set as usize >> (8 * at) & 255]);
        std::array::from_fn(|symmetry| a[symmetry] | b[symmetry] | c[symmetry] | d[symmetry])
    }

    fn sets(&self, size: u8) -> &Sets {
        self.sets[usize::from(size)].get_or_init(|| Box::new(Sets::new(self, size)))
    }
}

/// The numbering of a sector, with the mover's sets as its rows.
#[derive(Clone, Copy)]
pub struct Layout {
    pub sector: Sector,
    pub index: &'static Index,
    pub movers: &'static Sets,
    pub opponents: &'static Sets,
    pub columns: usize,
    pub stride: usize,
}

impl Layout {
    pub fn new(board: Board, sector: Sector) -> Layout {
        let index = Index::of(board);
        let columns =
            choose(index.width() as usize - usize::from(sector.mover), sector.opponent.into());
        let (movers, opponents) = (index.sets(sector.mover), index.sets(sector.opponent));
        Layout {
            sector,
            index,
            movers,
            opponents,
            columns,
            stride: columns.next_multiple_of(PER_WORD),
        }
    }

    /// With the padding.
    pub fn entries(&self) -> usize {
        self.movers.rows.len() * self.stride
    }

    /// The packed set of each column.
    pub fn column_sets(&self) -> impl Iterator<Item = u32> + use<> {
        subsets(self.index.width() - u32::from(self.sector.mover), self.sector.opponent)
    }

    /// How many sets a row stands for.
    pub fn weight(&self, row: Row) -> u64 {
        self.index.board.symmetries().len() as u64 / u64::from(row.stabiliser.count_ones() + 1)
    }

    /// Where the row of `mover` begins, that row, and the symmetry that takes `mover` to it.
    #[inline(always)]
    pub fn row_of(&self, bits: impl Bits, mover: u32) -> (usize, Row, usize) {
        let place =
            self.movers.places[self.movers.rank(bits.pack(mover, self.index.points))] as usize;
        (place / 16 * self.stride, self.movers.rows[place / 16], place % 16)
    }

    /// The column of `opponent`, which has been turned as the row was.
    #[inline(always)]
    pub fn column_of(&self, bits: impl Bits, row: Row, opponent: u32) -> usize {
        self.opponents.rank(bits.pack(opponent, self.index.points ^ row.set))
    }

    #[inline]
    pub fn entry_of(&self, mover: u32, opponent: u32) -> usize {
        entry_of(self, mover, opponent)
    }

    /// The two sets of an entry that is not padding.
    pub fn sets_at(&self, entry: usize) -> Option<(u32, u32)> {
        let mover = self.movers.rows.get(entry / self.stride)?.set;
        let packed = self.column_sets().nth(entry % self.stride)?;
        Some((mover, Portable.spread(packed, self.index.points ^ mover)))
    }
}

#[macro_rules_attribute::apply(merels::multiversioned)]
fn entry_of(layout: &Layout, mover: u32, opponent: u32) -> usize {
    let bits = best_bits!();
    let (start, row, symmetry) = layout.row_of(bits, mover);
    start + layout.column_of(bits, row, layout.index.images(opponent)[symmetry])
}
