//! The file that a game in the terminal is saved to.

use std::path::PathBuf;

use anyhow::Context;
use merels::{BySide, Game, Side};
use merels_records::{Format, Record};

use super::Player;
use crate::files;
use crate::screen::title;

pub struct SaveFile {
    path: PathBuf,
    /// The record as play began, whose tags and comments are kept.
    first: Record,
    first_game: Game,
}

impl SaveFile {
    pub fn new(
        path: PathBuf,
        resumed: Option<Record>,
        game: &Game,
        players: &BySide<Player>,
    ) -> SaveFile {
        let mut first = resumed.unwrap_or_else(|| Record::from_game(game));
        for side in Side::BOTH {
            // A person's name in a resumed record stays.
            if first.tag(title(side)).is_none_or(|name| name.parse::<Player>().is_ok()) {
                first.set_tag(title(side), players[side].to_string());
            }
        }
        SaveFile { path, first, first_game: game.clone() }
    }

    pub fn write(&mut self, game: &Game) -> anyhow::Result<()> {
        let mut record = self.first.clone();
        if *game != self.first_game {
            record.follow(game);
        }
        let is_json =
            self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        let text = record.write(if is_json { Format::Json } else { Format::Pgn })?;
        files::save(&self.path, &text)
            .with_context(|| format!("cannot save to {}", self.path.display()))
    }
}
