//! Reading records from files, and what is said of saving them.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use merels::Position;
use merels_records::{Decoded, Encoding, Entry, Problem, Reader};

use crate::complain;

#[derive(clap::Args)]
pub struct Input {
    /// The files' encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl Input {
    fn open(
        &self,
        path: &Path,
        fallback: Position,
    ) -> io::Result<Reader<Decoded<Box<dyn BufRead>>>> {
        let input: Box<dyn BufRead> = match path.to_str() {
            Some("-") => Box::new(io::stdin().lock()),
            _ => Box::new(BufReader::new(File::open(path)?)),
        };
        Ok(Reader::decoding(input, self.encoding.unwrap_or_default()).with_fallback(fallback))
    }

    /// The only game in a file.
    pub fn read_one(&self, path: &Path, fallback: Position) -> anyhow::Result<Entry> {
        let reader = self.open(path, fallback).with_context(|| path.display().to_string())?;
        let entry = reader.only().map_err(|error| anyhow::Error::msg(describe(path, &error)))?;
        warn(path, &entry);
        Ok(entry)
    }

    /// Gives each good game to `visit` and reports each bad one. It fails at the end if any was bad.
    pub fn for_each_game(
        &self,
        paths: &[PathBuf],
        fallback: Position,
        mut visit: impl FnMut(&Path, Entry) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut good, mut bad) = (0_u64, 0_u64);
        for path in paths {
            let mut report = |error: merels_records::Error| {
                complain(format_args!("error: {}", describe(path, &error)));
                bad += 1;
            };
            let mut games = match self.open(path, fallback) {
                Ok(reader) => reader.peekable(),
                Err(error) => {
                    report(error.into());
                    continue;
                }
            };
            if games.peek().is_none() {
                report(Problem::NoGame.into());
            }
            for entry in games {
                let Ok(entry) = entry.map_err(&mut report) else { continue };
                warn(path, &entry);
                visit(path, entry)?;
                good += 1;
            }
        }
        if bad > 0 {
            bail!("not all of the input could be read (errors above: {bad}; games read: {good})");
        }
        Ok(())
    }
}

fn describe(path: &Path, error: &merels_records::Error) -> String {
    let hint = if matches!(error.problem, Problem::Undecodable) { ", with --encoding" } else { "" };
    format!("{}: {error}{hint}", path.display())
}

fn warn(path: &Path, entry: &Entry) {
    for warning in &entry.warnings {
        complain(format_args!("warning: {}: line {}: {warning}", path.display(), entry.line));
    }
}

/// What to say when `path` cannot be saved to.
pub fn cannot_save(path: &Path) -> String {
    format!("cannot save to {}", path.display())
}

/// Says where the old content of `path` has gone, if it was copied.
pub fn mention_copy(path: &Path, copy: Option<PathBuf>) {
    if let Some(copy) = copy {
        complain(format_args!("What {} held is kept as {}.", path.display(), copy.display()));
    }
}
