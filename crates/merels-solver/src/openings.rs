//! The values of the first few moves, which take too long to search for in play.

use std::collections::{BTreeMap, HashMap};

use merels::{Position, Rules};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::build::{Progress, Stage, report};
use crate::error::Result;
use crate::index::Index;
use crate::placing::{Prover, key};
use crate::scope::successors;
use crate::store::{ChunkReader, ChunkWriter, compress};
use crate::tables::get_or_try;
use crate::{Tables, Value};

const NAME: &str = "openings";
/// Positions with at least this many placements left are kept.
const FEWEST_PLACEMENTS: u8 = 14;
const LONGEST_FILE: usize = 1 << 20;

pub fn are_worth_keeping(rules: Rules) -> bool {
    (7..=9).contains(&rules.pieces()) && rules.board().points().len() == 24
}

/// By the placing search's key.
#[derive(Default)]
pub struct Openings(HashMap<u64, Value>);

impl Openings {
    pub fn of(tables: &Tables) -> Result<&Openings> {
        get_or_try(&tables.openings, || Openings::read(tables))
    }

    fn read(tables: &Tables) -> Result<Openings> {
        if !tables.folder().join(NAME).exists() {
            return Ok(Openings::default());
        }
        let bytes = ChunkReader::open(&tables.folder, NAME, 1)?.read(0, LONGEST_FILE)?;
        let entry = |bytes: &[u8; 8]| (u64::from_le_bytes(*bytes) >> 2, Value::unpack(bytes, 0));
        Ok(Openings(bytes.as_chunks().0.iter().map(entry).collect()))
    }

    #[inline]
    pub fn find(&self, key: u64, placements: u8) -> Option<Value> {
        if placements >= FEWEST_PLACEMENTS { self.0.get(&key).copied() } else { None }
    }
}

/// The positions to keep, a turn at a time, with one of each kind under symmetry.
fn positions(rules: Rules) -> Vec<BTreeMap<u64, Position>> {
    let (index, start) = (Index::of(rules.board()), Position::new(rules));
    let keyed = |position: Position| (key(index, &position), position);
    let next = |turn: &BTreeMap<u64, Position>| {
        Some(turn.values().flat_map(successors).map(|(_, position)| keyed(position)).collect())
    };
    let turns = (2 * rules.pieces() + 1).saturating_sub(FEWEST_PLACEMENTS);
    std::iter::successors(Some(BTreeMap::from([keyed(start)])), next).take(turns.into()).collect()
}

/// Adds what the file lacks. It is written again after each batch, so a killed build goes on.
pub fn build(
    pool: &ThreadPool,
    tables: &Tables,
    goes_on: &mut impl FnMut(Progress) -> bool,
) -> Result<()> {
    let mut known: BTreeMap<_, _> =
        Openings::read(tables).unwrap_or_default().0.into_iter().collect();
    tables.openings.get_or_init(|| Openings(known.clone().into_iter().collect()));
    // The last turn comes first, since its proofs settle the earlier ones.
    let all: Vec<_> = positions(tables.rules()).into_iter().rev().flatten().collect();
    let mut done = 0;
    for batch in all.chunks(8 * pool.current_num_threads()) {
        report(goes_on, Stage::Openings, done, all.len() as u64)?;
        let missing = batch.par_iter().with_max_len(1).filter(|(key, _)| !known.contains_key(key));
        let solve = |&(key, position): &(u64, Position)| {
            Ok((key, Prover::new(tables, &mut || true)?.value(&position)?))
        };
        let solved: Vec<_> = pool.install(|| missing.map(solve).collect::<Result<_>>())?;
        done += batch.len() as u64;
        if !solved.is_empty() {
            known.extend(solved);
            let entry =
                |(key, value): (&u64, &Value)| (key << 2 | u64::from(value.code())).to_le_bytes();
            let mut writer = ChunkWriter::new(&tables.folder, NAME, 1)?;
            writer.add([&compress(&known.iter().flat_map(entry).collect::<Vec<_>>())])?;
            writer.finish()?;
        }
    }
    report(goes_on, Stage::Openings, done, done)
}
