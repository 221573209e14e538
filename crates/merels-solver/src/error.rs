//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

use merels::{OptionValue, RuleOption, Rules};

use crate::Sector;

pub type Result<T> = std::result::Result<T, Error>;

/// Why tables cannot be built, or cannot answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    #[error("the solver does not handle the option {0}")]
    Unsupported(RuleOption),
    #[error("the solver does not handle {option}={value}")]
    UnsupportedValue { option: RuleOption, value: OptionValue },
    #[error("{0} is too large to solve on the spot: build its tables in a folder")]
    TooLarge(Rules),
    #[error("no folder is named for the tables")]
    NoName,
    #[error("{} holds no tables: `merels solve` builds them", .0.display())]
    NoTables(PathBuf),
    #[error("{} is of version {version}, which needs a later merels", path.display())]
    UnknownVersion { path: PathBuf, version: u32 },
    #[error("these tables are for the rules {tables}, not {asked}")]
    OtherRules { tables: Rules, asked: Rules },
    #[error("the tables do not cover {0}")]
    NotCovered(Sector),
    #[error("the tables lack {0}. Run the build again, with the same options, to finish them")]
    Unfinished(Sector),
    #[error("the tables have no such position")]
    NothingToSample,
    #[error("{} is damaged: {why}. Run the build again, with the same options, to mend it", path.display())]
    Damaged { path: PathBuf, why: &'static str },
    #[error("{position} is stored as {stored}, but its moves make it {found}")]
    Wrong { position: String, stored: String, found: String },
    #[error("another build is using {}", .0.display())]
    Busy(PathBuf),
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("cannot get {bytes} bytes of memory: {cause}")]
    Memory { bytes: usize, cause: io::Error },
    #[error("the threads could not be started: {0}")]
    Threads(String),
    #[error("it was stopped")]
    Stopped,
}

impl Error {
    /// The stable name of this error, which every binding carries.
    pub const fn code(&self) -> &'static str {
        match self {
            Error::Unsupported(_) | Error::UnsupportedValue { .. } => "unsupported_option",
            Error::TooLarge(_) => "too_large",
            Error::NoName | Error::NoTables(_) => "no_tables",
            Error::UnknownVersion { .. } => "unknown_version",
            Error::OtherRules { .. } => "other_rules",
            Error::NotCovered(_) | Error::Unfinished(_) | Error::NothingToSample => "not_covered",
            Error::Damaged { .. } => "corrupt",
            Error::Wrong { .. } => "wrong_value",
            Error::Busy(_) => "busy",
            Error::Io { .. } => "io",
            Error::Memory { .. } => "out_of_memory",
            Error::Threads(_) => "threads",
            Error::Stopped => "stopped",
        }
    }

    pub(crate) fn memory<E>(bytes: usize) -> impl Fn(E) -> Error {
        move |_| Error::Memory { bytes, cause: io::ErrorKind::OutOfMemory.into() }
    }

    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}
