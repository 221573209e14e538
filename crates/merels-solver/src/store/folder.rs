//! A folder of tables, and the file that says what they are.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use merels::Rules;
use merels::text::is_space;

use crate::Sector;
use crate::error::{Error, Result};
use crate::scope::{check_serves, check_supported, mark};

const VERSION: u32 = 1;
const TITLE: &str = "merels tables ";
const MANIFEST: &str = "tables.txt";
const LONGEST_MANIFEST: u64 = 1000;

pub struct Folder {
    pub path: PathBuf,
    pub rules: Rules,
    /// The most pieces a side that any build here has set out to solve.
    pub max_pieces: u8,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder> {
        if path.as_os_str().is_empty() {
            // Most likely a variable was not set, and the present folder is not what was meant.
            return Err(Error::NoName);
        }
        let (manifest, mut bytes) = (path.join(MANIFEST), Vec::new());
        let read =
            File::open(&manifest).and_then(|it| it.take(LONGEST_MANIFEST).read_to_end(&mut bytes));
        read.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Error::NoTables(path.to_owned()),
            _ => Error::at(&manifest)(cause),
        })?;
        let text = String::from_utf8_lossy(&bytes);
        let why = "it does not say what the tables are. Delete it";
        let damaged = || Error::Damaged { path: manifest.clone(), why };
        let mut lines = text.trim_matches(is_space).lines().map(str::trim);
        let mut after =
            |prefix| lines.next().and_then(|it| it.strip_prefix(prefix)).ok_or_else(damaged);
        match after(TITLE)?.parse().map_err(|_| damaged())? {
            VERSION => {}
            version => return Err(Error::UnknownVersion { path: manifest, version }),
        }
        let rules: Rules = after("rules ")?.parse().map_err(|_| damaged())?;
        let max_pieces = after("max_pieces ")?.parse().map_err(|_| damaged())?;
        if lines.next().is_some() || check_supported(rules).is_err() || max_pieces > rules.pieces()
        {
            return Err(damaged());
        }
        Ok(Folder { path: path.to_owned(), rules, max_pieces })
    }

    /// A folder that may not exist yet, but holds no tables for other rules. What it has already
    /// set out to hold, it keeps.
    pub fn to_build(path: &Path, rules: Rules, max_pieces: u8) -> Result<Folder> {
        match Folder::open(path) {
            Ok(old) => check_serves(old.rules, rules).map(|()| Folder {
                rules: if old.max_pieces > rules.pieces() { old.rules } else { rules },
                max_pieces: max_pieces.max(old.max_pieces),
                ..old
            }),
            Err(Error::NoTables(_)) => Ok(Folder { path: path.to_owned(), rules, max_pieces }),
            Err(error) => Err(error),
        }
    }

    /// Makes the folder and its manifest, and keeps other builds out while the result lives.
    pub fn claim(&self) -> Result<File> {
        let failed = Error::at(&self.path);
        fs::create_dir_all(&self.path).map_err(&failed)?;
        let lock = File::create(self.path.join("build.lock")).map_err(&failed)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Busy(self.path.clone()),
            TryLockError::Error(cause) => failed(cause),
        })?;
        let Folder { rules, max_pieces, .. } =
            Folder::to_build(&self.path, self.rules, self.max_pieces)?;
        let mut manifest = self.draft(MANIFEST)?;
        write!(manifest.file, "{TITLE}{VERSION}\nrules {rules}\nmax_pieces {max_pieces}\n")
            .map_err(Error::at(&manifest.path))?;
        manifest.keep().map(|()| lock)
    }

    pub fn names(sector: Sector) -> [String; 2] {
        ["values", "distances"].map(|kind| format!("{}-{}.{kind}", sector.mover, sector.opponent))
    }

    /// The values are the last to be put in place, so they vouch for the distances.
    pub fn has(&self, sector: Sector) -> bool {
        self.path.join(&Folder::names(sector)[0]).exists()
    }

    /// The first line of the file with this name.
    pub fn heading(&self, name: &str) -> String {
        format!("{TITLE}{VERSION}; {name}; {}\n", mark(self.rules))
    }

    pub fn draft(&self, name: &str) -> Result<Draft> {
        let (path, partial) = (self.path.join(name), self.path.join(format!("{name}.partial")));
        Ok(Draft { file: File::create(&partial).map_err(Error::at(&path))?, path, partial })
    }
}

/// A file that takes its name only once it is whole.
pub struct Draft {
    pub file: File,
    pub path: PathBuf,
    partial: PathBuf,
}

impl Draft {
    pub fn keep(self) -> Result<()> {
        let kept = self.file.sync_all().and_then(|()| fs::rename(&self.partial, &self.path));
        kept.map_err(Error::at(&self.path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _gone_if_kept = fs::remove_file(&self.partial);
    }
}
