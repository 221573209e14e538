//! Working out the values of the first few moves.

use std::collections::BTreeMap;

use merels::{Position, Rules};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::{Progress, Stage, report};
use crate::Tables;
use crate::error::Result;
use crate::index::Index;
use crate::openings::{FEWEST_PLACEMENTS, Openings};
use crate::placing::Prover;
use crate::proofs::key;
use crate::sector::successors;

pub fn are_worth_keeping(rules: Rules) -> bool {
    (7..=9).contains(&rules.pieces()) && rules.board().points().len() == 24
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
        Openings::read(&tables.folder).unwrap_or_default().0.into_iter().collect();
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
            Openings::write(&tables.folder, &known)?;
        }
    }
    report(goes_on, Stage::Openings, done, done)
}
