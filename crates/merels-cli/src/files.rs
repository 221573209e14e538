//! Reading records from files, and saving them safely.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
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

/// Replaces a file in one step, so that it is never found half written.
pub fn save(path: &Path, text: &str) -> io::Result<()> {
    // Saving through a link keeps the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Copies a file that is about to be replaced to a name that is free, and returns that name.
pub fn back_up(path: &Path) -> io::Result<Option<PathBuf>> {
    if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(None);
    }
    let mut names = (1..).map(|number| PathBuf::from(format!("{}.{number}.bak", path.display())));
    let free = names.find(|name| fs::symlink_metadata(name).is_err());
    free.map(|name| fs::copy(path, &name).map(|_| name)).transpose()
}
