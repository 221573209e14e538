//! A batch's stored form, which resumes in mid-game.

use std::borrow::Cow;

use merels::{FormatError, Rules, Stored};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BatchEnv, Slot};
use crate::Error;

#[derive(Serialize, Deserialize)]
#[serde(rename = "BatchEnv", deny_unknown_fields)]
struct Saved<'a> {
    version: u32,
    rules: Rules,
    max_turns: Option<u32>,
    threads: usize,
    #[serde(deserialize_with = "crate::memory::deserialize_list")]
    games: Cow<'a, [Slot]>,
}

impl Saved<'_> {
    fn open(self) -> Result<BatchEnv, Error> {
        let mut env = BatchEnv::new(self.rules, self.games.len(), 0)?;
        env.set_max_turns(self.max_turns)?;
        env.set_threads(self.threads)?;
        for slot in self.games.iter() {
            Error::check_rules(self.rules, slot.episode.turn().position().rules())?;
            slot.episode.goes_on().then_some(()).ok_or(Error::StateIsOver)?;
        }
        env.slots = self.games.into_owned();
        Ok(env)
    }
}

impl Stored for BatchEnv {
    const FORMAT: &'static str = "batch";
    const VERSION: u32 = 1;
}

impl Serialize for BatchEnv {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let BatchEnv { rules, max_turns, .. } = *self;
        let (threads, games) = (self.workers.threads, Cow::from(&self.slots));
        Saved { version: BatchEnv::VERSION, rules, max_turns, threads, games }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BatchEnv {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        FormatError::check_version(BatchEnv::FORMAT, saved.version, BatchEnv::VERSION)
            .map_err(D::Error::custom)?;
        saved.open().map_err(D::Error::custom)
    }
}
