//! A file of compressed chunks, each with a checksum that ties it to its place.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;

use positioned_io::ReadAt;
use zstd::bulk::{Compressor, Decompressor};

use super::folder::{Draft, Folder};
use crate::error::{Error, Result};

/// No chunk is longer than this, before or after compression.
const LONGEST: usize = 1 << 20;
const LEVEL: i32 = 1;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(Compressor::new(LEVEL).expect("the level is valid"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|it| it.compress(bytes)).expect("it has room for the worst case")
}

fn checksum(heading: &str, number: usize, frame: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    for part in [heading.as_bytes(), &(number as u64).to_le_bytes(), frame] {
        hasher.update(part);
    }
    hasher.finalize().to_le_bytes()
}

pub struct ChunkWriter {
    draft: Draft,
    heading: String,
    offsets: Vec<u64>,
}

impl ChunkWriter {
    pub fn new(folder: &Folder, name: &str, count: usize) -> Result<ChunkWriter> {
        let (mut draft, heading) = (folder.draft(name)?, folder.heading(name));
        let first = (heading.len() + 8 * (count + 1)) as u64;
        draft.file.seek(SeekFrom::Start(first)).map_err(Error::at(&draft.path))?;
        Ok(ChunkWriter { draft, heading, offsets: vec![first] })
    }

    /// Adds chunks that [`compress`] has made.
    pub fn add<'a>(&mut self, frames: impl IntoIterator<Item = &'a Vec<u8>>) -> Result<()> {
        let (mut bytes, start) = (Vec::new(), self.offsets[self.offsets.len() - 1]);
        for frame in frames {
            bytes.extend(checksum(&self.heading, self.offsets.len() - 1, frame));
            bytes.extend(frame);
            self.offsets.push(start + bytes.len() as u64);
        }
        self.draft.file.write_all(&bytes).map_err(Error::at(&self.draft.path))
    }

    pub fn finish(self) -> Result<()> {
        let ChunkWriter { mut draft, heading, offsets } = self;
        let front: Vec<u8> =
            heading.bytes().chain(offsets.iter().flat_map(|it| it.to_le_bytes())).collect();
        let written = draft.file.rewind().and_then(|()| draft.file.write_all(&front));
        written.map_err(Error::at(&draft.path))?;
        draft.keep()
    }
}

pub struct ChunkReader {
    /// It is read without its cursor, which threads and forked processes share.
    file: File,
    path: PathBuf,
    heading: String,
    count: usize,
}

impl ChunkReader {
    pub fn open(folder: &Folder, name: &str, count: usize) -> Result<ChunkReader> {
        let (path, heading) = (folder.path.join(name), folder.heading(name));
        let opened = File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (length, file) = opened.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::Damaged { path: path.clone(), why: "it is missing" },
            _ => Error::at(&path)(cause),
        })?;
        let reader = ChunkReader { file, path, heading, count };
        if reader.bytes(0, reader.heading.len())? != reader.heading.as_bytes() {
            return Err(
                reader.damaged("its first line is not that of this table under these rules")
            );
        }
        if reader.span(count - 1)?.end != length {
            return Err(reader.damaged("it has been cut or added to"));
        }
        Ok(reader)
    }

    pub fn damaged(&self, why: &'static str) -> Error {
        Error::Damaged { path: self.path.clone(), why }
    }

    fn bytes(&self, start: u64, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let read = self.file.read_exact_at(start, &mut bytes);
        read.map(|()| bytes).map_err(|cause: io::Error| match cause.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::InvalidInput => {
                self.damaged("it has been cut or altered")
            }
            _ => Error::at(&self.path)(cause),
        })
    }

    fn span(&self, number: usize) -> Result<std::ops::Range<u64>> {
        let bytes = self.bytes((self.heading.len() + 8 * number) as u64, 16)?;
        let offsets = bytes.as_chunks().0;
        Ok(u64::from_le_bytes(offsets[0])..u64::from_le_bytes(offsets[1]))
    }

    /// A chunk's checksum and frame, which agree.
    fn checked(&self, number: usize) -> Result<Vec<u8>> {
        let span = self.span(number)?;
        let length =
            span.end.checked_sub(span.start).filter(|it| (4..=LONGEST as u64).contains(it));
        let bytes = self.bytes(
            span.start,
            length.ok_or_else(|| self.damaged("its index is wrong"))? as usize,
        )?;
        if bytes[..4] != checksum(&self.heading, number, &bytes[4..]) {
            return Err(self.damaged("a checksum is wrong"));
        }
        Ok(bytes)
    }

    /// Reads the whole file, for its checksums.
    pub fn check(&self) -> Result<()> {
        (0..self.count).try_for_each(|number| self.checked(number).map(drop))
    }

    /// A chunk that has at most `longest` bytes.
    pub fn read(&self, number: usize, longest: usize) -> Result<Vec<u8>> {
        let bytes = self.checked(number)?;
        let chunk = DECOMPRESSOR.with_borrow_mut(|it| it.decompress(&bytes[4..], longest));
        chunk.map_err(|_| self.damaged("a chunk cannot be unpacked"))
    }
}
