//! Moves taken backwards: the one place where the solver states rules of its own. The test below
//! holds them to the core's generator.

use merels::{Board, Point, PointSet, Rules, Setup, Side};

use crate::bits::{Bits, ones};
use crate::sector::{FEWEST, points};

/// The edges of a board as the bits of a word.
pub struct Edges {
    /// By the bytes of a set, those with an end in it.
    touching: [[u64; 256]; 4],
    ends: Vec<u32>,
}

impl Edges {
    pub fn new(board: Board) -> Edges {
        let ends: Vec<u32> = board.edges().map(|(a, b)| PointSet::from([a, b]).bits()).collect();
        let touching =
            |set: u32| (0..).zip(&ends).map(|(at, it)| u64::from(it & set != 0) << at).sum();
        let of_place =
            |place: usize| std::array::from_fn(|byte| touching((byte as u32) << (8 * place)));
        Edges { touching: std::array::from_fn(of_place), ends }
    }

    #[inline(always)]
    fn touching(&self, set: u32) -> u64 {
        (0..4).fold(0, |edges, at| edges | self.touching[at][set as usize >> (8 * at) & 255])
    }
}

/// Those of `pieces` that may be captured.
fn capturable(rules: Rules, pieces: u32) -> PointSet {
    let mut setup = Setup::empty();
    (setup.pieces.white, setup.hands.black) = (points(pieces), FEWEST);
    setup.to_position(rules).expect("the set is that of a row").unprotected(Side::White)
}

/// What a move can take from `pieces`, if it has earned one capture and if it has earned two.
pub fn capture_choices(rules: Rules, pieces: u32) -> [Vec<u32>; 2] {
    let bit = |point: Point| PointSet::of(point).bits();
    let singles: Vec<u32> = capturable(rules, pieces).iter().map(bit).collect();
    let mut doubles = Vec::new();
    for &first in singles.iter().filter(|_| rules.max_captures() == 2) {
        let has_won = pieces.count_ones() == u32::from(FEWEST);
        let seconds = if has_won { PointSet::EMPTY } else { capturable(rules, pieces ^ first) };
        doubles.extend(seconds.iter().map(|second| first | bit(second)));
        doubles.extend(seconds.is_empty().then_some(first));
    }
    doubles.sort_unstable();
    doubles.dedup();
    [singles, doubles]
}

/// The moves of one side while the other, the waiter, stands still. The mover's sets are packed
/// into the points that the waiter leaves free.
pub struct Unmoves<'a> {
    rules: Rules,
    edges: &'a Edges,
    waiter: u32,
    pub free: u32,
    packed_ends: [u32; 64],
    flies: bool,
    has_prey: bool,
}

impl<'a> Unmoves<'a> {
    #[inline(always)]
    pub fn new(bits: impl Bits, rules: Rules, edges: &'a Edges, waiter: u32, movers: u8) -> Self {
        let (free, mut packed_ends) = (rules.board().points().bits() ^ waiter, [0; 64]);
        for (packed, &ends) in packed_ends.iter_mut().zip(&edges.ends) {
            *packed = bits.pack(ends, free);
        }
        let (flies, has_prey) =
            (rules.flying() && movers == FEWEST, !capturable(rules, waiter).is_empty());
        Unmoves { rules, edges, waiter, free, packed_ends, flies, has_prey }
    }

    /// How many shifts `pieces` have, whatever they then capture.
    #[inline(always)]
    pub fn shifts(&self, pieces: u32) -> u8 {
        match self.flies {
            true => FEWEST * (self.free ^ pieces).count_ones() as u8,
            false => self.rules.board().count_slides(points(pieces), points(self.waiter)) as u8,
        }
    }

    /// Those of `pieces` that would have captured, had they just arrived.
    #[inline(always)]
    pub fn capturers(&self, pieces: u32) -> u32 {
        if self.has_prey { self.rules.board().in_mill(points(pieces)).bits() } else { 0 }
    }

    /// The capturers that would have earned one capture, and those that would have earned two.
    #[inline(always)]
    pub fn by_captures_earned(&self, pieces: u32) -> [u32; 2] {
        let (all, board) = (self.capturers(pieces), self.rules.board());
        if self.rules.max_captures() == 1 {
            return [all, 0];
        }
        let doubles = points(all).iter().filter(|&at| board.mills_at(points(pieces), at).len() > 1);
        let doubles = doubles.collect::<PointSet>().bits();
        [all ^ doubles, doubles]
    }

    /// Gives each packed set from which one of `arrivals` could have come to make `pieces`.
    #[inline(always)]
    pub fn origins(&self, bits: impl Bits, pieces: u32, arrivals: u32, mut give: impl FnMut(u32)) {
        let (packed, empty) = (bits.pack(pieces, self.free), self.free ^ pieces);
        if self.flies {
            for to in ones(bits.pack(arrivals, self.free).into()) {
                for from in ones(bits.pack(empty, self.free).into()) {
                    give(packed ^ 1 << to ^ 1 << from);
                }
            }
        } else {
            for edge in ones(self.edges.touching(arrivals) & self.edges.touching(empty)) {
                give(packed ^ self.packed_ends[edge % 64]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::bits::Portable;
    use crate::sample::Chance;
    use crate::sector::{Sector, arrange};

    fn any_rules(chance: &mut Chance) -> Rules {
        let mut pick =
            |choices: &[&'static str]| choices[chance.below(choices.len() as u64) as usize];
        let board = pick(&["standard", "twelve", "six,pieces=8", "three,pieces=4"]);
        let (flying, captures) = (pick(&["true", "false"]), pick(&["1", "2"]));
        let protection = pick(&["none", "always", "unless_all"]);
        format!("{board},flying={flying},max_captures={captures},protection={protection}")
            .parse()
            .unwrap()
    }

    #[test]
    fn backward_moves_are_the_cores_moves_reversed() {
        let (mut chance, mut doubles, mut quiet_mills) = (Chance::new(1), 0, 0);
        for _ in 0..50_000 {
            let rules = any_rules(&mut chance);
            let sectors = Sector::all(rules.pieces());
            let sector = sectors[chance.below(sectors.len() as u64) as usize];
            let (pieces, waiter) = chance.sets(rules.board(), sector);
            let edges = Edges::new(rules.board());
            let unmoves = Unmoves::new(Portable, rules, &edges, waiter, sector.mover);

            let mut ours = BTreeSet::new();
            let quiet = (pieces ^ unmoves.capturers(pieces), vec![0]);
            let capturing =
                unmoves.by_captures_earned(pieces).into_iter().zip(capture_choices(rules, waiter));
            for (arrivals, choices) in capturing.chain([quiet]) {
                unmoves.origins(Portable, pieces, arrivals, |packed| {
                    let before = Portable.spread(packed, unmoves.free);
                    choices.iter().for_each(|&taken| assert!(ours.insert((before, taken))));
                });
            }

            let mut cores = BTreeSet::new();
            for to in points(pieces) {
                for from in points(unmoves.free ^ pieces) {
                    let before = pieces ^ PointSet::from([from, to]).bits();
                    let moves = arrange(rules, before, waiter).legal_moves();
                    let moves = moves.filter(|mv| (mv.from(), mv.to()) == (Some(from), Some(to)));
                    cores.extend(moves.map(|mv| (before, mv.captures().bits())));
                }
            }
            assert_eq!(ours, cores, "{rules}: {}", arrange(rules, pieces, waiter));

            let position = arrange(rules, pieces, waiter);
            let shifts: BTreeSet<_> =
                position.legal_moves().map(|mv| (mv.from(), mv.to())).collect();
            assert_eq!(usize::from(unmoves.shifts(pieces)), shifts.len(), "{rules}: {position}");
            doubles += usize::from(cores.iter().any(|(_, taken)| taken.count_ones() == 2));
            quiet_mills +=
                usize::from(!unmoves.has_prey && !position.in_mill(Side::White).is_empty());
        }
        assert!(doubles > 100 && quiet_mills > 10, "{doubles} {quiet_mills}");
    }
}
