//! Large arrays, which the system may refuse.

use memmap2::MmapMut;
use zerocopy::{FromBytes, IntoBytes};

use crate::error::{Error, Result};

/// Makes room for `more` items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let bytes = size_of::<T>().saturating_mul(items.len().saturating_add(more));
    items.try_reserve(more).map_err(Error::memory(bytes))
}

/// Zeros, on huge pages where the system has them.
pub struct Zeroed(MmapMut);

impl Zeroed {
    pub fn new(bytes: usize) -> Result<Zeroed> {
        let map = MmapMut::map_anon(bytes).map_err(|cause| Error::Memory { bytes, cause })?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Ok(Zeroed(map))
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn view<T: FromBytes + IntoBytes>(&mut self) -> &mut [T] {
        <[T]>::mut_from_bytes(&mut self.0).expect("it is a whole number of aligned words")
    }
}
