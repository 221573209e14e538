//! The two files of a sector: its values, and the distances of its wins and losses.

use rayon::prelude::*;

use super::{ChunkReader, ChunkWriter, Folder, compress};
use crate::Sector;
use crate::error::Result;
use crate::index::Layout;
use crate::memory::Zeroed;
use crate::value::{LOST, Totals, Value, WON};

/// How many entries are compressed together.
pub const BLOCK: usize = 1 << 14;
/// How many blocks are compressed before they are written.
const BLOCKS_AT_ONCE: usize = 1024;

/// The chunks that a block has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Values,
    Distances(Value),
}

pub struct SectorFiles {
    pub layout: Layout,
    values: ChunkReader,
    distances: ChunkReader,
}

fn blocks(layout: &Layout) -> usize {
    layout.entries().div_ceil(BLOCK)
}

/// A byte that says how wide they are, all the low bytes, and then any high ones.
fn distances_of(results: &[u16], code: u8) -> Vec<u8> {
    let (mut distances, mut length) = (vec![0; results.len() + 1], 0);
    for &result in results {
        distances[length] = result >> 2;
        length += usize::from(result & 3 == u16::from(code));
    }
    let distances = &distances[..length];
    let is_wide = distances.iter().fold(0, |all, distance| all | distance) > 255;
    let mut bytes = vec![1 + u8::from(is_wide)];
    bytes.extend(distances.iter().map(|&distance| distance as u8));
    if is_wide {
        bytes.extend(distances.iter().map(|distance| (distance >> 8) as u8));
    }
    bytes
}

fn encode(results: &[u16]) -> [Vec<u8>; 3] {
    let pack =
        |four: &[u16; 4]| four.iter().rev().fold(0, |byte, result| byte << 2 | (result & 3) as u8);
    let mut values: Vec<u8> = results.as_chunks().0.iter().map(pack).collect();
    values.resize(BLOCK / 4, 0);
    [values, distances_of(results, WON), distances_of(results, LOST)].map(|it| compress(&it))
}

/// The wins, draws, losses, longest win and longest loss.
fn count(layout: &Layout, results: &[u16]) -> [u64; 5] {
    let of_row = |(results, &row): (&[u16], _)| {
        let [(wins, longest_win), (losses, longest_loss)] = [WON, LOST].map(|code| {
            let kept = results
                .iter()
                .map(|&result| if result & 3 == u16::from(code) { result } else { 0 });
            kept.fold((0_u32, 0), |(count, longest), it| {
                (count + u32::from(it != 0), longest.max(it))
            })
        });
        let all = |count: u32| u64::from(count) * layout.weight(row);
        let draws = layout.columns as u32 - wins - losses;
        [
            all(wins),
            all(draws),
            all(losses),
            u64::from(longest_win >> 2),
            u64::from(longest_loss >> 2),
        ]
    };
    let join = |a: [u64; 5], b: [u64; 5]| {
        [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3].max(b[3]), a[4].max(b[4])]
    };
    results.par_chunks(layout.stride).zip(&layout.movers.rows).map(of_row).reduce(|| [0; 5], join)
}

impl SectorFiles {
    /// Each of `results` is a distance, times four, plus the bits of a value.
    pub fn write(folder: &Folder, sector: Sector, results: &[u16]) -> Result<()> {
        let (layout, names) = (Layout::new(folder.rules.board(), sector), Folder::names(sector));
        let mut values = ChunkWriter::new(folder, &names[0], blocks(&layout) + 1)?;
        let mut distances = ChunkWriter::new(folder, &names[1], 2 * blocks(&layout))?;
        for batch in results.chunks(BLOCK * BLOCKS_AT_ONCE) {
            let encoded: Vec<_> = batch.par_chunks(BLOCK).map(encode).collect();
            values.add(encoded.iter().map(|block| &block[0]))?;
            distances.add(encoded.iter().flat_map(|block| &block[1..]))?;
        }
        values.add([&compress(count(&layout, results).map(u64::to_le_bytes).as_flattened())])?;
        distances.finish()?;
        values.finish()
    }

    pub fn open(folder: &Folder, sector: Sector) -> Result<SectorFiles> {
        let (layout, names) = (Layout::new(folder.rules.board(), sector), Folder::names(sector));
        let values = ChunkReader::open(folder, &names[0], blocks(&layout) + 1)?;
        let distances = ChunkReader::open(folder, &names[1], 2 * blocks(&layout))?;
        Ok(SectorFiles { layout, values, distances })
    }

    pub fn blocks(&self) -> usize {
        blocks(&self.layout)
    }

    pub fn check(&self) -> Result<()> {
        self.values.check().and_then(|()| self.distances.check())
    }

    fn exactly(&self, number: usize, length: usize) -> Result<Vec<u8>> {
        let chunk = self.values.read(number, length)?;
        if chunk.len() == length { Ok(chunk) } else { Err(self.values.damaged("a chunk is short")) }
    }

    pub fn read(&self, block: usize, part: Part) -> Result<Vec<u8>> {
        match part {
            Part::Values => self.exactly(block, BLOCK / 4),
            Part::Distances(of) => {
                self.distances.read(2 * block + usize::from(of == Value::Loss), 2 * BLOCK + 1)
            }
        }
    }

    pub fn all_values(&self) -> Result<Zeroed> {
        let mut all = Zeroed::new(self.blocks() * BLOCK / 4)?;
        for (block, room) in all.view().chunks_mut(BLOCK / 4).enumerate() {
            room.copy_from_slice(&self.read(block, Part::Values)?);
        }
        Ok(all)
    }

    pub fn totals(&self) -> Result<Totals> {
        let bytes = self.exactly(self.blocks(), 40)?;
        let [wins, draws, losses, win, loss] =
            std::array::from_fn(|at| u64::from_le_bytes(bytes.as_chunks().0[at]));
        Ok(Totals { wins, draws, losses, longest_win: win as u16, longest_loss: loss as u16 })
    }

    /// The distance at `rank` in a chunk of them.
    pub fn distance(&self, chunk: &[u8], rank: usize) -> Result<u16> {
        let bytes = match chunk {
            [1, low @ ..] => low.get(rank).zip(Some(&0)),
            [2, both @ ..] => both.get(rank).zip(both.get(both.len() / 2 + rank)),
            _ => None,
        };
        let distance = bytes.map(|(&low, &high)| u16::from_le_bytes([low, high]));
        distance.ok_or_else(|| self.distances.damaged("it lacks a distance"))
    }
}

#[cfg(test)]
mod tests {
    use merels::Rules;

    use super::*;
    use crate::value::rank;

    #[test]
    fn distances_past_a_byte_come_back() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder::to_build(scratch.path(), Rules::SIX, 3).unwrap();
        let sector = Sector { mover: 3, opponent: 3 };
        let entries = Layout::new(folder.rules.board(), sector).entries();
        let results: Vec<u16> = (0..entries).map(|at| (at % 700 * 4 + at % 3) as u16).collect();
        let padded = |(at, result): (usize, &u16)| if at % 288 < 286 { *result } else { 0 };
        let results: Vec<u16> = results.iter().enumerate().map(padded).collect();
        SectorFiles::write(&folder, sector, &results).unwrap();

        let files = SectorFiles::open(&folder, sector).unwrap();
        let values = files.read(0, Part::Values).unwrap();
        for at in (0..entries.min(BLOCK)).filter(|&at| results[at] & 3 != 0).step_by(7) {
            let value = Value::unpack(&values, at);
            let chunk = files.read(0, Part::Distances(value)).unwrap();
            assert_eq!(files.distance(&chunk, rank(&values, at, value)).unwrap(), results[at] >> 2);
        }
    }
}
