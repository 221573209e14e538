//! Open tables: their files, and what is kept of them in memory.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use merels::{Position, Rules};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::error::{Error, Result};
use crate::index::Layout;
use crate::memory::Zeroed;
use crate::openings::Openings;
use crate::proofs::{Proofs, is_placing};
use crate::store::{BLOCK, Folder, Part, Scratch, SectorFiles};
use crate::value::rank;
use crate::{Sector, Totals, Value, Verdict};

type Key = (Sector, usize, Part);

#[derive(Clone)]
struct Bytes;

impl Weighter<Key, Arc<[u8]>> for Bytes {
    fn weight(&self, _: &Key, chunk: &Arc<[u8]>) -> u64 {
        // With the cache's own share.
        chunk.len() as u64 + 100
    }
}

type Chunks = Cache<Key, Arc<[u8]>, Bytes, foldhash::fast::RandomState>;

fn new_cache(bytes: usize) -> Chunks {
    let blocks = bytes / (BLOCK / 4) + 1;
    Cache::with(blocks, bytes as u64, Bytes, Default::default(), Default::default())
}

/// A sector that is on disk. It is opened when it is first needed.
#[derive(Default)]
struct Covered {
    files: OnceLock<SectorFiles>,
    /// Its values, once the placing search has needed them.
    held: OnceLock<Zeroed>,
}

/// Tables of perfect play, which any number of threads may share.
pub struct Tables {
    pub(crate) folder: Folder,
    sectors: Vec<Option<Covered>>,
    cache: Chunks,
    pub(crate) proofs: OnceLock<Proofs>,
    pub(crate) openings: OnceLock<Openings>,
    /// Last, so that the files are closed before it is deleted.
    scratch: Option<Arc<Scratch>>,
}

/// What is in `cell`, made by `make` if need be. A failure leaves it empty.
#[inline]
pub fn get_or_try<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

impl Tables {
    /// The bytes of cache that tables have unless they are given another size.
    pub const USUAL_CACHE: usize = 256 << 20;

    /// Opens what a [`Solver`](crate::Solver) has built, or has built so far. It reads no table yet.
    ///
    /// # Errors
    /// If the folder cannot be read, or holds no tables that this release reads.
    pub fn open(folder: impl AsRef<Path>) -> Result<Tables> {
        let scratch = Scratch::at(folder.as_ref());
        let folder = Folder::open(folder.as_ref())?;
        let mut sectors: Vec<_> = (0..Sector::SIDE * Sector::SIDE).map(|_| None).collect();
        for sector in Sector::all(folder.rules.pieces()).into_iter().filter(|&it| folder.has(it)) {
            sectors[sector.slot()] = Some(Covered::default());
        }
        let (cache, proofs, openings) =
            (new_cache(Tables::USUAL_CACHE), OnceLock::new(), OnceLock::new());
        Ok(Tables { folder, sectors, cache, proofs, openings, scratch })
    }

    /// Keeps at most this many bytes of unpacked blocks. The search of the placing phase keeps
    /// the sectors' values that it needs apart from this, which for the standard game may reach 2.3 GB.
    #[must_use]
    pub fn with_cache(self, bytes: usize) -> Tables {
        Tables { cache: new_cache(bytes), ..self }
    }

    /// The rules that they were built for. They serve any `pieces` and `repetition`.
    pub fn rules(&self) -> Rules {
        self.folder.rules
    }

    /// The most pieces a side that they were built for.
    pub fn max_pieces(&self) -> u8 {
        self.folder.max_pieces
    }

    /// Where they are.
    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    /// Whether they were solved on the spot, in a temporary folder.
    pub fn is_temporary(&self) -> bool {
        self.scratch.is_some()
    }

    /// The sectors that they cover, the smallest first.
    pub fn sectors(&self) -> impl Iterator<Item = Sector> {
        Sector::all(self.rules().pieces())
            .into_iter()
            .filter(|it| self.sectors[it.slot()].is_some())
    }

    /// Whether a table has `position` itself, which then needs no search.
    #[inline]
    pub fn covers(&self, position: &Position) -> bool {
        !is_placing(position) && self.sectors[Sector::of(position).slot()].is_some()
    }

    /// How many of a sector's positions are won, drawn and lost.
    ///
    /// # Errors
    /// If the sector is not covered, or is damaged.
    pub fn totals(&self, sector: Sector) -> Result<Totals> {
        self.files(sector)?.totals()
    }

    #[inline]
    fn covered(&self, sector: Sector) -> Result<&Covered> {
        let found =
            self.sectors.get(sector.slot()).filter(|_| usize::from(sector.opponent) < Sector::SIDE);
        found.and_then(Option::as_ref).ok_or(Error::NotCovered(sector))
    }

    #[inline]
    pub(crate) fn files(&self, sector: Sector) -> Result<&SectorFiles> {
        get_or_try(&self.covered(sector)?.files, || SectorFiles::open(&self.folder, sector))
    }

    pub(crate) fn openings(&self) -> Result<&Openings> {
        get_or_try(&self.openings, || Openings::read(&self.folder))
    }

    /// The files that have `position`, its block, and its place in that.
    #[inline]
    fn locate(&self, position: &Position) -> Result<(&SectorFiles, usize, usize)> {
        let (files, side) = (self.files(Sector::of(position))?, position.side_to_move());
        let entry =
            files.layout.entry_of(position.pieces(side).bits(), position.pieces(!side).bits());
        Ok((files, entry / BLOCK, entry % BLOCK))
    }

    fn chunk(&self, files: &SectorFiles, block: usize, part: Part) -> Result<Arc<[u8]>> {
        let key = (files.layout.sector, block, part);
        if let Some(chunk) = self.cache.get(&key) {
            return Ok(chunk);
        }
        let chunk: Arc<[u8]> = files.read(block, part)?.into();
        self.cache.insert(key, chunk.clone());
        Ok(chunk)
    }

    /// What is stored for the pieces of `position`, as if its quiet counter were zero.
    pub(crate) fn stored_value(&self, position: &Position) -> Result<Value> {
        let (files, block, index) = self.locate(position)?;
        Ok(Value::unpack(&self.chunk(files, block, Part::Values)?, index))
    }

    /// The same, with its distance.
    pub(crate) fn stored(&self, position: &Position) -> Result<Verdict> {
        let (files, block, index) = self.locate(position)?;
        self.stored_at(files, block, index)
    }

    pub(crate) fn stored_at(
        &self,
        files: &SectorFiles,
        block: usize,
        index: usize,
    ) -> Result<Verdict> {
        let values = self.chunk(files, block, Part::Values)?;
        let value = Value::unpack(&values, index);
        if value == Value::Draw {
            return Ok(Verdict::DRAW);
        }
        let distances = self.chunk(files, block, Part::Distances(value))?;
        Ok(Verdict::new(value, files.distance(&distances, rank(&values, index, value))?))
    }

    /// All values of a sector, which stay in memory from then on.
    #[inline]
    pub(crate) fn held(&self, sector: Sector) -> Result<(&Layout, &[u8])> {
        let files = self.files(sector)?;
        let values = get_or_try(&self.covered(sector)?.held, || files.all_values())?;
        Ok((&files.layout, values.bytes()))
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Tables({} in {})", self.rules(), self.folder().display())
    }
}
