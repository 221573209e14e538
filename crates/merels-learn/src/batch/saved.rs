//! A batch's stored form, which resumes in mid-game.

use merels::{FormatError, Rules, Stored};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::BatchEnv;
use super::games::Games;
use crate::{Error, memory};

#[derive(Serialize, Deserialize)]
#[serde(rename = "BatchEnv", deny_unknown_fields)]
struct Saved<G> {
    version: u32,
    rules: Rules,
    max_turns: Option<u32>,
    threads: usize,
    games: G,
}

/// Version 1 kept no count for a game that had ended, and had no observation that could show one.
pub(super) fn uncounted() -> u8 {
    1
}

impl Saved<Games> {
    fn open(self) -> Result<BatchEnv, Error> {
        let mut env = BatchEnv::new(self.rules, self.games.len(), 0)?;
        env.set_max_turns(self.max_turns)?;
        env.set_threads(self.threads)?;
        let mut games = self.games;
        for slot in games.slots()? {
            Error::check_rules(self.rules, slot.episode.turn().position().rules())?;
            slot.episode.goes_on().then_some(()).ok_or(Error::StateIsOver)?;
        }
        env.games = games;
        Ok(env)
    }
}

impl Stored for BatchEnv {
    const FORMAT: &'static str = "batch";
    const VERSION: u32 = 2;
}

impl Serialize for BatchEnv {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let BatchEnv { rules, max_turns, .. } = *self;
        let (threads, games) = (self.workers.threads, &self.games);
        Saved { version: BatchEnv::VERSION, rules, max_turns, threads, games }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BatchEnv {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<Games>::deserialize(deserializer)?;
        FormatError::check_version(BatchEnv::FORMAT, saved.version, BatchEnv::VERSION)
            .map_err(D::Error::custom)?;
        saved.open().map_err(D::Error::custom)
    }
}

/// A list of slots, however the games are kept.
impl Serialize for Games {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Games::Slots(slots) => slots.serialize(serializer),
            Games::Packed(packed) => serializer.collect_seq(packed.slots()),
        }
    }
}

impl<'de> Deserialize<'de> for Games {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        memory::deserialize_list(deserializer).map(Games::Slots)
    }
}
