//! Drawing labelled positions at random.

use merels::{Board, Position};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::error::{Error, Result};
use crate::sector::arrange;
use crate::store::{BLOCK, Part, SectorFiles};
use crate::{Sector, Tables, Totals, Value, Verdict};

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// The mover's set and the opponent's.
    pub fn sets(&mut self, board: Board, sector: Sector) -> (u32, u32) {
        let mut empty: Vec<_> = board.points().iter().collect();
        let mut take = |count| {
            let point = |_| 1 << empty.swap_remove(self.below(empty.len() as u64) as usize).index();
            (0..count).map(point).sum()
        };
        (take(sector.mover), take(sector.opponent))
    }

    /// The place of one of `weights`, in proportion to them.
    fn weighted(&mut self, weights: &[u64]) -> Option<usize> {
        let mut left = self.below(weights.iter().sum());
        weights
            .iter()
            .position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none())
    }
}

/// Which positions to draw. By default, each in the tables is as likely as any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// Only those of this sector.
    pub sector: Option<Sector>,
    /// Only wins at this distance. Rare ones take a search through the files, and are not all
    /// equally likely.
    pub win_distance: Option<u16>,
}

impl Tables {
    /// An endless run of positions of the moving phase with their verdicts. White is to move in
    /// each, and the quiet counter is zero. A seed repeats the run.
    ///
    /// # Errors
    /// If a sector is not covered or is damaged, or no position fits.
    pub fn sample(
        &self,
        which: Sampling,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<(Position, Verdict)>>> {
        let sectors = which.sector.map_or_else(|| self.sectors().collect(), |only| vec![only]);
        let weight = |Totals { wins, draws, losses, longest_win, .. }| match which.win_distance {
            Some(distance) => wins * u64::from(distance <= longest_win),
            None => wins + draws + losses,
        };
        let weights = sectors.iter().map(|&sector| self.totals(sector).map(weight));
        let (mut weights, mut chance) = (weights.collect::<Result<Vec<_>>>()?, Chance::new(seed));
        Ok(std::iter::repeat_with(move || {
            loop {
                let at = chance.weighted(&weights).ok_or(Error::NothingToSample)?;
                let sets = match which.win_distance {
                    Some(distance) => find_win(self.files(sectors[at])?, distance, &mut chance)?,
                    None => Some(chance.sets(self.rules().board(), sectors[at])),
                };
                let Some((mover, opponent)) = sets else {
                    weights[at] = 0;
                    continue;
                };
                let position = arrange(self.rules(), mover, opponent);
                return Ok((position, self.probe(&position)?));
            }
        }))
    }
}

/// A win at `distance`, from the first block after a random one that has any.
fn find_win(files: &SectorFiles, distance: u16, chance: &mut Chance) -> Result<Option<(u32, u32)>> {
    let first = chance.below(files.blocks() as u64) as usize;
    for block in (first..files.blocks()).chain(0..first) {
        let distances = files.read(block, Part::Distances(Value::Win))?;
        if !distances.iter().skip(1).any(|&low| low == distance as u8) {
            continue;
        }
        let (values, mut found) = (files.read(block, Part::Values)?, Vec::new());
        for (rank, index) in
            (0..BLOCK).filter(|&it| Value::unpack(&values, it) == Value::Win).enumerate()
        {
            if files.distance(&distances, rank)? == distance {
                found.push(block * BLOCK + index);
            }
        }
        if let Some(&entry) = found.get(chance.below(found.len() as u64) as usize) {
            return Ok(files.layout.sets_at(entry));
        }
    }
    Ok(None)
}
