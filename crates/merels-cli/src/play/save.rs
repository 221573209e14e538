//! The file that a game in the terminal is saved to.

use std::path::PathBuf;

use anyhow::Context;
use merels::{Game, GameResult};
use merels_records::{Format, Record, RecordFile};

use crate::files::{cannot_save, mention_copy};

pub struct SaveFile {
    path: PathBuf,
    file: RecordFile,
    format: Format,
    /// The record that play was resumed from, for as long as the file has all of it.
    resumed: Option<Record>,
}

impl SaveFile {
    /// Keeps other writers out, from before the file is read to be resumed.
    pub fn claim(path: PathBuf) -> anyhow::Result<SaveFile> {
        let file = RecordFile::exclusive(&path).with_context(|| cannot_save(&path))?;
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let format = if is_json { Format::Json } else { Format::Pgn };
        Ok(SaveFile { path, file, format, resumed: None })
    }

    /// A file that holds this record, just as we would write it, needs no copy while it only grows.
    pub fn resume(&mut self, record: &Record) -> anyhow::Result<()> {
        self.file.set_expendable(Some(&record.write(self.format)?));
        self.resumed = Some(record.clone());
        Ok(())
    }

    pub fn write(&mut self, record: &Record) -> anyhow::Result<()> {
        if self.resumed.take_if(|resumed| !goes_on_from(record, resumed)).is_some() {
            self.file.set_expendable(None);
        }
        let copy = self.file.replace(&record.write(self.format)?);
        mention_copy(&self.path, copy.with_context(|| cannot_save(&self.path))?);
        Ok(())
    }
}

/// Whether `record` has all that `earlier` had.
fn goes_on_from(record: &Record, earlier: &Record) -> bool {
    let has_its_result = (record.result, record.ending) == (earlier.result, earlier.ending);
    record.main_line.moves.starts_with(&earlier.main_line.moves)
        && (has_its_result || earlier.result == GameResult::Unfinished)
        && earlier.tags.iter().all(|tag| record.tags.contains(tag))
}

/// The record of `game`, with the tags and notes of the one that play began with.
pub fn record_of(game: &Game, first: &Record, first_game: &Game) -> Record {
    let mut record = first.clone();
    // Until a move is made, a result that the record only declares stands.
    if (game.moves(), game.outcome()) != (first_game.moves(), first_game.outcome()) {
        record.follow(game);
    }
    record
}
