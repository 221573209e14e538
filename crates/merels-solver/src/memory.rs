//! Large arrays of zeros, on huge pages where the system has them.

use memmap2::MmapMut;
use zerocopy::{FromBytes, IntoBytes};

use crate::error::{Error, Result};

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
