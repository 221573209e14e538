//! Building tables: what it will take, and the order of the work.

mod openings;
mod retrograde;
mod row;
mod unmoves;

use std::path::Path;
use std::time::Duration;

use merels::{Board, Rules};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::index::Layout;
use crate::scope::check_supported;
use crate::sector::FEWEST;
use crate::store::{Folder, Scratch, SectorFiles};
use crate::{Sector, Tables};

/// For each position, as measured on the standard game.
const NANOSECONDS_EACH: f64 = 75.0;
const DISK_BYTES_EACH: f64 = 0.2;

/// What a build is expected to take, beyond what its folder already holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// How many positions it must solve.
    pub positions: u64,
    /// The time.
    pub time: Duration,
    /// The threads that it will use.
    pub threads: usize,
    /// The most bytes of memory.
    pub memory: u64,
    /// The bytes on disk.
    pub disk: u64,
}

/// What is being worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A sector, with its mirror image.
    Solving(Sector),
    /// The first moves of the placing phase.
    Openings,
    /// Checking a sector.
    Verifying(Sector),
}

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub stage: Stage,
    /// How many positions of this kind of stage are done.
    pub done: u64,
    /// How many there are.
    pub total: u64,
}

/// Tells `goes_on`, and fails if that wants the work to stop.
pub fn report(
    goes_on: &mut impl FnMut(Progress) -> bool,
    stage: Stage,
    done: u64,
    total: u64,
) -> Result<()> {
    goes_on(Progress { stage, done, total }).then_some(()).ok_or(Error::Stopped)
}

fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A pool for one piece of work. The global one would hang in a process that has been forked.
pub fn pool(threads: Option<usize>) -> Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or_else(all_cores));
    builder.build().map_err(|error| Error::Threads(error.to_string()))
}

/// Builds tables.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver {
    rules: Rules,
    max_pieces: u8,
    openings: bool,
    threads: usize,
}

impl Solver {
    /// One for the whole game.
    ///
    /// # Errors
    /// If the rules have an option that it does not handle.
    pub fn new(rules: Rules) -> Result<Solver> {
        check_supported(rules).map(|()| Solver {
            rules,
            max_pieces: rules.pieces(),
            openings: true,
            threads: all_cores(),
        })
    }

    /// Solves only the endgames with up to this many pieces a side, and at least three.
    pub fn max_pieces(self, pieces: u8) -> Solver {
        Solver { max_pieces: pieces.clamp(FEWEST, self.rules.pieces()), ..self }
    }

    /// Whether to keep the values of the first few moves too, which are slow to search for.
    pub fn openings(self, openings: bool) -> Solver {
        Solver { openings, ..self }
    }

    /// Uses this many threads, rather than one for each core.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads: threads.max(1), ..self }
    }

    /// Whether it will solve openings. Only a whole game of seven to nine pieces has them: with
    /// fewer they are quick to search for, and with more they would take days.
    pub fn has_openings(&self) -> bool {
        self.openings
            && self.max_pieces == self.rules.pieces()
            && openings::are_worth_keeping(self.rules)
    }

    fn entries(&self, sectors: &[Sector]) -> u64 {
        sectors.iter().map(|&it| Layout::new(self.rules.board(), it).entries() as u64).sum()
    }

    /// The sectors that are solved together, in order.
    fn groups(&self) -> Vec<Vec<Sector>> {
        let all = Sector::all(self.max_pieces);
        all.chunk_by(|a, b| a.swapped() == *b).map(<[Sector]>::to_vec).collect()
    }

    /// What building in `folder` will take, but for the openings.
    ///
    /// # Errors
    /// If `folder` cannot be read, or holds something other than these tables.
    pub fn estimate(&self, folder: impl AsRef<Path>) -> Result<Estimate> {
        let folder = Folder::to_build(folder.as_ref(), self.rules, self.max_pieces)?;
        let is_missing = |group: &Vec<Sector>| !group.iter().all(|&sector| folder.has(sector));
        let sizes: Vec<_> =
            self.groups().into_iter().filter(is_missing).map(|it| self.entries(&it)).collect();
        let (positions, largest) = (sizes.iter().sum(), sizes.iter().max().copied().unwrap_or(0));
        let nanoseconds = positions as f64 * NANOSECONDS_EACH / self.threads as f64;
        Ok(Estimate {
            positions,
            threads: self.threads,
            time: Duration::from_nanos(nanoseconds as u64),
            // The values that captures lead to are held too.
            memory: (largest as f64 * (retrograde::BYTES_EACH + 0.25)) as u64,
            disk: (positions as f64 * DISK_BYTES_EACH) as u64,
        })
    }

    /// Builds whatever `folder` lacks or has in a damaged state, so a killed build goes on where
    /// it was. `goes_on` is called every few seconds at least, and stops it by saying no.
    ///
    /// # Errors
    /// If `folder` cannot be written or holds something else, memory runs out, or it is stopped.
    pub fn solve(
        &self,
        folder: impl AsRef<Path>,
        mut goes_on: impl FnMut(Progress) -> bool,
    ) -> Result<Tables> {
        let folder = Folder::to_build(folder.as_ref(), self.rules, self.max_pieces)?;
        let (_lock, pool) = (folder.claim()?, pool(Some(self.threads))?);
        let (mut done, total) = (0, self.entries(&Sector::all(self.max_pieces)));
        let is_sound =
            |&sector: &Sector| SectorFiles::open(&folder, sector).and_then(|it| it.check()).is_ok();
        for group in self.groups() {
            let stage = Stage::Solving(group[0]);
            if !group.iter().all(is_sound) {
                let smaller = |sector| self.smaller(&folder, sector);
                let tick = || report(&mut goes_on, stage, done, total);
                let results = retrograde::solve(&pool, self.rules, &group, smaller, tick)?;
                for (&sector, mut results) in group.iter().zip(results) {
                    pool.install(|| SectorFiles::write(&folder, sector, results.view()))?;
                }
            }
            done += self.entries(&group);
            report(&mut goes_on, stage, done, total)?;
        }
        if self.has_openings() {
            openings::build(&pool, &Tables::open(&folder.path)?, &mut goes_on)?;
        }
        Tables::open(&folder.path)
    }

    fn smaller(&self, folder: &Folder, sector: Sector) -> Result<Vec<row::Smaller>> {
        let movers = (1..=self.rules.max_captures()).map(|taken| sector.mover - taken);
        let load = |mover| {
            let files = SectorFiles::open(folder, Sector { mover, ..sector })?;
            Ok((files.layout, files.all_values()?))
        };
        movers.filter(|&mover| mover >= FEWEST).map(load).collect()
    }
}

impl Tables {
    /// Solves a game on the board `six` or `three`, in a temporary folder. That goes with the last
    /// tables or bot that have it open.
    ///
    /// # Errors
    /// On another board, or where [`Solver::new`] or [`Solver::solve`] would fail.
    pub fn solve_on_the_spot(rules: Rules) -> Result<Tables> {
        let solver = Solver::new(rules)?;
        if !matches!(rules.board(), Board::Six | Board::Three) {
            return Err(Error::TooLarge(rules));
        }
        solver.solve(Scratch::new()?.path(), |_| true)
    }
}
