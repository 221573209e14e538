//! Choosing a bot by name, the same way in the command and in every binding.

use std::fmt;
use std::str::FromStr;

use merels::text::Excerpt;

use crate::{Bot, Greedy, Random};

/// A built-in bot. It parses from its name, and prints as it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BotName {
    /// `random`: see [`Random`].
    Random,
    /// `greedy`: see [`Greedy`].
    Greedy,
}

impl BotName {
    /// A new bot of this kind.
    pub fn build(&self) -> Box<dyn Bot + Send + Sync> {
        match self {
            BotName::Random => Box::new(Random),
            BotName::Greedy => Box::new(Greedy),
        }
    }
}

/// Text that names no bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown bot \"{0}\": expected random or greedy")]
pub struct NameError(Excerpt);

impl NameError {
    /// The stable name of this error, which every binding carries.
    pub const fn code(&self) -> &'static str {
        "unknown_bot"
    }
}

impl FromStr for BotName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<BotName, NameError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "random" => Ok(BotName::Random),
            "greedy" => Ok(BotName::Greedy),
            _ => Err(NameError(Excerpt::of(text))),
        }
    }
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            BotName::Random => "random",
            BotName::Greedy => "greedy",
        })
    }
}
