//! Who plays a side.

use std::fmt;
use std::str::FromStr;

use merels_bots::{BotName, Failure, NameError, Thinker};

#[derive(Clone, PartialEq)]
pub enum Player {
    /// With the name that a record has for them.
    Human(String),
    Bot(BotName),
}

impl Player {
    pub fn human() -> Player {
        Player::Human("human".to_owned())
    }

    pub fn bot(&self) -> Result<Option<Thinker>, Failure> {
        match self {
            Player::Human(_) => Ok(None),
            Player::Bot(name) => name.try_build().map(Some),
        }
    }

    /// Whom a record's tag names. Anything but a bot's name is a person's.
    pub fn named(name: &str) -> anyhow::Result<Player> {
        let kind = name.split_once(':').map(|(kind, _)| kind.trim().to_ascii_lowercase());
        match name.parse() {
            // Bots are saved in lower case, so "Greedy" is someone's nickname.
            Ok(_) if kind.is_none() && name.contains(char::is_uppercase) => {
                Ok(Player::Human(name.to_owned()))
            }
            Ok(bot) => Ok(Player::Bot(bot)),
            Err(_) if kind.as_deref() == Some("uci") => {
                anyhow::bail!("only the arena seats an engine")
            }
            // Without a colon, "Perfect" is as much a person as "Ada".
            Err(error) if kind.is_some() && !matches!(error, NameError::Unknown(_)) => {
                Err(error.into())
            }
            Err(_) => Ok(Player::Human(name.to_owned())),
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Player, String> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Player::human());
        }
        text.parse().map(Player::Bot).map_err(|error| match error {
            NameError::Unknown(_) => format!("{error}, or human"),
            _ => error.to_string(),
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human(name) => f.write_str(name),
            Player::Bot(name) => name.fmt(f),
        }
    }
}
