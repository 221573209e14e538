//! Saving to a user's file without losing anything that is in it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use same_file::Handle;

/// Adding waits this many times as long as the last write took, so that a large file, which has to
/// be copied, is written seldom.
const REST: u32 = 10;

/// A file of records that this program saves to.
///
/// Each change is written beside the file and then renamed, so a kill or a full disk leaves it as
/// it was. Until this is dropped, `FILE.lock` keeps out other writers that would clash with it.
#[derive(Debug)]
pub struct RecordFile {
    path: PathBuf,
    _claim: Option<Lock>,
    /// A pipe or a device, which has nothing to lose and is simply written to.
    stream: Option<File>,
    /// What may be overwritten without a copy, if anything.
    expendable: Option<Vec<u8>>,
    /// What has yet to be added.
    waiting: String,
    next_write: Instant,
}

impl RecordFile {
    /// Claims a file to [`replace`](RecordFile::replace), for this writer alone.
    ///
    /// # Errors
    /// [`io::ErrorKind::ResourceBusy`] if another writer has it, or why it cannot be written.
    pub fn exclusive(path: impl AsRef<Path>) -> io::Result<RecordFile> {
        RecordFile::claim(path.as_ref(), File::try_lock)
    }

    /// Claims a file to [`add`](RecordFile::add) to, as others may at the same time.
    ///
    /// # Errors
    /// As for [`exclusive`](RecordFile::exclusive).
    pub fn shared(path: impl AsRef<Path>) -> io::Result<RecordFile> {
        RecordFile::claim(path.as_ref(), File::try_lock_shared)
    }

    fn claim(path: &Path, lock: Locker) -> io::Result<RecordFile> {
        let (path, _claim, stream) = if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            (path.to_owned(), None, Some(File::options().append(true).open(path)?))
        } else {
            let path = through_links(path)?;
            let claim = Lock::take(beside(&path, "lock"), lock)?;
            (path, Some(claim), None)
        };
        let (expendable, waiting, next_write) = (None, String::new(), Instant::now());
        Ok(RecordFile { path, _claim, stream, expendable, waiting, next_write })
    }

    /// Says whether the file may be overwritten without a copy while it holds just `text`. By
    /// default that is so of what [`replace`](RecordFile::replace) last wrote.
    #[doc(hidden)]
    pub fn set_expendable(&mut self, text: Option<&str>) {
        self.expendable = text.map(Into::into);
    }

    /// Makes `text` all that the file holds. Anything else that it held is first copied to a free
    /// name such as `FILE.1.bak`, which is returned.
    ///
    /// # Errors
    /// Why it cannot be written, in which case it is as it was.
    pub fn replace(&mut self, text: &str) -> io::Result<Option<PathBuf>> {
        if let Some(stream) = &mut self.stream {
            return stream.write_all(text.as_bytes()).map(|()| None);
        }
        let (mut copy, expendable) = (None, self.expendable.as_deref().unwrap_or_default());
        self.rewrite(|old, new| {
            new.write_all(text.as_bytes())?;
            let Some(old) = old else { return Ok(()) };
            let mut start = Vec::new();
            old.take(expendable.len() as u64 + 1).read_to_end(&mut start)?;
            if !start.is_empty() && start != expendable {
                copy = Some(self.back_up(old)?);
            }
            Ok(())
        })?;
        self.set_expendable(Some(text));
        Ok(copy)
    }

    /// Adds `text` after all that the file holds. What is added in quick succession is written
    /// together, so call [`flush`](RecordFile::flush) at the end.
    ///
    /// # Errors
    /// Why it cannot be written, in which case it is as it was.
    pub fn add(&mut self, text: &str) -> io::Result<()> {
        self.waiting.push_str(text);
        if Instant::now() < self.next_write { Ok(()) } else { self.flush() }
    }

    /// Writes what has been added and still waits.
    ///
    /// # Errors
    /// Why it cannot be written, in which case it is as it was.
    pub fn flush(&mut self) -> io::Result<()> {
        let (text, begun) = (std::mem::take(&mut self.waiting), Instant::now());
        match &mut self.stream {
            _ if text.is_empty() => return Ok(()),
            Some(stream) => stream.write_all(text.as_bytes())?,
            None => self.rewrite(|old, new| {
                if let Some(old) = old
                    && io::copy(old, new)? > 0
                    && !ends_in_a_blank_line(old)?
                {
                    new.write_all(b"\n\n")?;
                }
                new.write_all(text.as_bytes())
            })?,
        }
        self.next_write = Instant::now() + REST * begun.elapsed();
        Ok(())
    }

    /// Has `write` make the new file, given the old one if there is any, and puts it in its place.
    fn rewrite(
        &self,
        write: impl FnOnce(Option<&mut File>, &mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let _my_turn = Lock::take(beside(&self.path, "write.lock"), |file| {
            file.lock().map_err(TryLockError::Error)
        })?;
        // Opening it to write is what refuses a file that is read-only.
        let mut old = match File::options().read(true).write(true).open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            old => Some(old?),
        };
        let mut new = self.draft(old.as_ref())?;
        write(old.as_mut(), new.as_file_mut())?;
        new.as_file().sync_all()?;
        drop(old);
        Ok(new.persist(&self.path).map(drop)?)
    }

    /// An empty file in the same folder, which no more people may read than may read `old`.
    fn draft(&self, old: Option<&File>) -> io::Result<tempfile::NamedTempFile> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.metadata()?.permissions()))?;
        Ok(draft)
    }

    fn back_up(&self, old: &mut File) -> io::Result<PathBuf> {
        let mut copy = self.draft(Some(old))?;
        old.rewind()?;
        io::copy(old, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        let mut names = (1..).map(|number| beside(&self.path, &format!("{number}.bak")));
        let name = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
        copy.persist_noclobber(&name)?;
        Ok(name)
    }
}

/// Where `path` leads, so that saving keeps a link and all names for a file share its lock.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => through_links(&path.with_file_name(target)),
            Err(_) => std::path::absolute(path),
        },
        found => found,
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}

fn ends_in_a_blank_line(file: &mut File) -> io::Result<bool> {
    let (mut end, length) = (Vec::new(), file.metadata()?.len());
    file.seek(io::SeekFrom::Start(length.saturating_sub(2)))?;
    file.read_to_end(&mut end).map(|_| end == b"\n\n")
}

type Locker = fn(&File) -> Result<(), TryLockError>;

/// A lock of the system's on an empty file, which the last holder deletes. One that a kill has
/// left behind holds nobody up.
#[derive(Debug)]
struct Lock(Handle, PathBuf);

impl Lock {
    fn take(path: PathBuf, lock: Locker) -> io::Result<Lock> {
        loop {
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            lock(&file).map_err(|error| match error {
                TryLockError::WouldBlock => {
                    io::Error::new(io::ErrorKind::ResourceBusy, "another program is saving to it")
                }
                TryLockError::Error(error) => error,
            })?;
            let held = Lock(Handle::from_file(file)?, path.clone());
            // Its last holder may have deleted it between our opening and our locking.
            if held.is_in_place() {
                return Ok(held);
            }
        }
    }

    fn is_in_place(&self) -> bool {
        Handle::from_path(&self.1).is_ok_and(|there| there == self.0)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let file = self.0.as_file();
        let is_last = file.unlock().is_ok() && file.try_lock().is_ok() && self.is_in_place();
        // A file of that name with anything in it is the user's.
        if is_last && file.metadata().is_ok_and(|file| file.len() == 0) {
            let _harmless_if_it_stays = fs::remove_file(&self.1);
        }
    }
}
