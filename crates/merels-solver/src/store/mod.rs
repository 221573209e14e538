//! Tables on disk. `docs/solver.md` has the format.

mod chunks;
mod folder;
mod scratch;
mod sector;

pub use chunks::{ChunkReader, ChunkWriter, compress};
pub use folder::Folder;
pub use scratch::Scratch;
pub use sector::{BLOCK, Part, SectorFiles};
