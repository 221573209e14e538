//! Sectors, and the positions that they have.

use std::fmt;

use merels::{Move, PointSet, Position, Rules, Setup, Side};

/// A side with fewer has lost, so no table has fewer.
pub const FEWEST: u8 = 3;

/// The positions of the moving phase that have the same numbers of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sector {
    /// The pieces of the side to move.
    pub mover: u8,
    /// Those of the other side.
    pub opponent: u8,
}

impl Sector {
    /// One more than the greatest number of pieces.
    pub(crate) const SIDE: usize = 13;

    /// All with up to `most` pieces a side, each after those that a capture leads to.
    pub(crate) fn all(most: u8) -> Vec<Sector> {
        let counts = || FEWEST..=most;
        let mut all: Vec<_> = counts()
            .flat_map(|mover| counts().map(move |opponent| Sector { mover, opponent }))
            .collect();
        all.sort_by_key(|it| (it.mover + it.opponent, it.mover.min(it.opponent)));
        all
    }

    #[inline]
    pub(crate) fn of(position: &Position) -> Sector {
        let side = position.side_to_move();
        Sector { mover: position.total(side), opponent: position.total(!side) }
    }

    /// Where a quiet move leads.
    pub(crate) fn swapped(self) -> Sector {
        Sector { mover: self.opponent, opponent: self.mover }
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        usize::from(self.mover) * Sector::SIDE + usize::from(self.opponent)
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pieces against {}", self.mover, self.opponent)
    }
}

#[inline(always)]
pub fn points(bits: u32) -> PointSet {
    PointSet::from_bits(bits).unwrap_or_default()
}

/// The position with empty hands in which White has `mover`, and is to move.
pub fn arrange(rules: Rules, mover: u32, opponent: u32) -> Position {
    let mut setup = Setup::empty();
    (setup.pieces[Side::White], setup.pieces[Side::Black]) = (points(mover), points(opponent));
    setup.to_position(rules).expect("the sets are those of a sector of these rules")
}

pub fn successors(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().filter_map(|mv| Some((mv, position.after(mv).ok()?)))
}
