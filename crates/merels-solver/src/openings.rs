//! The values of the first few moves, which take too long to search for in play.

use std::collections::{BTreeMap, HashMap};

use crate::Value;
use crate::error::Result;
use crate::store::{ChunkReader, ChunkWriter, Folder, compress};

const NAME: &str = "openings";
/// Positions with at least this many placements left are kept.
pub const FEWEST_PLACEMENTS: u8 = 14;
const LONGEST_FILE: usize = 1 << 20;

/// By the placing search's key.
#[derive(Default)]
pub struct Openings(pub HashMap<u64, Value>);

impl Openings {
    pub fn read(folder: &Folder) -> Result<Openings> {
        if !folder.path.join(NAME).exists() {
            return Ok(Openings::default());
        }
        let bytes = ChunkReader::open(folder, NAME, 1)?.read(0, LONGEST_FILE)?;
        let entry = |bytes: &[u8; 8]| (u64::from_le_bytes(*bytes) >> 2, Value::unpack(bytes, 0));
        Ok(Openings(bytes.as_chunks().0.iter().map(entry).collect()))
    }

    pub fn write(folder: &Folder, known: &BTreeMap<u64, Value>) -> Result<()> {
        let entry =
            |(key, value): (&u64, &Value)| (key << 2 | u64::from(value.code())).to_le_bytes();
        let mut writer = ChunkWriter::new(folder, NAME, 1)?;
        writer.add([&compress(&known.iter().flat_map(entry).collect::<Vec<_>>())])?;
        writer.finish()
    }

    #[inline]
    pub fn find(&self, key: u64, placements: u8) -> Option<Value> {
        if placements >= FEWEST_PLACEMENTS { self.0.get(&key).copied() } else { None }
    }
}
