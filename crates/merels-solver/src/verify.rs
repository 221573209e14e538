//! Checking what is stored against its successors, by the core's own moves.

use merels::Position;
use rayon::prelude::*;

use crate::bits::{Bits, Portable};
use crate::build::{Progress, Stage, pool, report};
use crate::error::{Error, Result};
use crate::index::Row;
use crate::sample::Chance;
use crate::sector::{arrange, successors};
use crate::store::BLOCK;
use crate::{Sector, Tables, Value, Verdict};

/// A sector with no more entries than this is checked whole.
const SMALL: usize = 4_000_000;

/// How much [`Tables::verify`] checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// How many positions.
    pub positions: u64,
    /// How many sectors were checked whole.
    pub whole: usize,
    /// How many were sampled.
    pub sampled: usize,
}

impl Tables {
    /// Checks that no sector is missing, then every checksum, then every position of each small sector and `samples` positions of
    /// each large one, on all cores. `goes_on` is called after each sector, and stops it by saying no.
    ///
    /// # Errors
    /// The first fault that it finds, or that it was stopped.
    pub fn verify(
        &self,
        samples: u64,
        mut goes_on: impl FnMut(Progress) -> bool,
    ) -> Result<Verified> {
        let (sectors, mut verified): (Vec<Sector>, _) =
            (self.sectors().collect(), Verified::default());
        let intended = Sector::all(self.folder.max_pieces);
        if let Some(missing) = intended.into_iter().find(|it| !sectors.contains(it)) {
            return Err(Error::Unfinished(missing));
        }
        self.openings()?;
        let pool = pool(None)?;
        pool.install(|| sectors.par_iter().try_for_each(|&sector| self.files(sector)?.check()))?;
        let size = |&sector: &Sector| {
            let layout = self.files(sector)?.layout;
            let all = (layout.movers.rows.len() * layout.columns) as u64;
            Ok((layout.entries() <= SMALL || all <= samples).then_some(all))
        };
        let sizes = sectors.iter().map(size).collect::<Result<Vec<_>>>()?;
        let total = sizes.iter().map(|whole| whole.unwrap_or(samples)).sum();
        for (sector, whole) in sectors.into_iter().zip(sizes) {
            report(&mut goes_on, Stage::Verifying(sector), verified.positions, total)?;
            pool.install(|| match whole {
                Some(_) => self.verify_whole(sector),
                None => self.verify_sample(sector, samples),
            })?;
            *(if whole.is_some() { &mut verified.whole } else { &mut verified.sampled }) += 1;
            verified.positions += whole.unwrap_or(samples);
        }
        Ok(verified)
    }

    fn verify_whole(&self, sector: Sector) -> Result<()> {
        let rows = self.files(sector)?.layout.movers.rows.par_iter();
        rows.enumerate().try_for_each(|(number, &row)| self.verify_row(sector, number, row))
    }

    fn verify_sample(&self, sector: Sector, samples: u64) -> Result<()> {
        (0..samples).into_par_iter().try_for_each(|seed| {
            let (mover, opponent) = Chance::new(seed).sets(self.rules().board(), sector);
            let position = arrange(self.rules(), mover, opponent);
            self.verify_position(&position, self.stored(&position)?)
        })
    }

    fn verify_row(&self, sector: Sector, number: usize, row: Row) -> Result<()> {
        let files = self.files(sector)?;
        let (layout, free) = (files.layout, files.layout.index.points ^ row.set);
        (number * layout.stride..).zip(layout.column_sets()).try_for_each(|(entry, packed)| {
            let position = arrange(self.rules(), row.set, Portable.spread(packed, free));
            self.verify_position(&position, self.stored_at(files, entry / BLOCK, entry % BLOCK)?)
        })
    }

    fn verify_position(&self, position: &Position, stored: Verdict) -> Result<()> {
        let mut best = Value::of_ended(position).map(|value| Verdict::new(value, 0));
        for (mv, next) in successors(position) {
            best = best.max(Some(self.worth_of_shift(mv, &next)?));
        }
        if best == Some(stored) {
            return Ok(());
        }
        let found = best.unwrap_or(Verdict::DRAW).to_string();
        Err(Error::Wrong { position: position.to_string(), stored: stored.to_string(), found })
    }
}
