//! Tables on disk. `docs/solver.md` has the format.

mod chunks;
mod folder;
mod sector;

pub use chunks::{ChunkReader, ChunkWriter, compress};
pub use folder::Folder;
pub use sector::{BLOCK, Part, SectorFiles};
