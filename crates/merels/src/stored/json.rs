//! Stored forms as JSON, with errors that have codes.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::game::{self, SavedGame};
use crate::syntax::is_space;
use crate::{FormatError, Game};

/// A type whose stored form has a version.
///
/// Plain serde reads and writes the same JSON, but its errors are only words. These have codes, by
/// which a host can tell a later release's save from a damaged one.
///
/// ```
/// use merels::{Game, Stored};
///
/// let saved = Game::default().to_json()?;
/// assert_eq!(Game::from_json(&saved)?, Game::default());
/// assert_eq!(Game::from_json(r#"{"version": 99}"#).unwrap_err().code(), "unknown_version");
/// # Ok::<(), merels::JsonError>(())
/// ```
pub trait Stored: Serialize + DeserializeOwned {
    /// What messages call the format.
    const FORMAT: &'static str;

    /// The version that this release writes. It reads the earlier ones too.
    const VERSION: u32;

    /// Opens what [`to_json`](Stored::to_json) wrote, and checks all of it.
    ///
    /// # Errors
    /// `unknown_version` if a later release wrote it, `over_limit` if its game is too long, and
    /// otherwise `corrupt`.
    fn from_json(text: &str) -> Result<Self, JsonError> {
        let text = text.trim_start_matches(is_space);
        serde_json::from_str(text)
            .map_err(|error| explain(text, Self::FORMAT, Self::VERSION, error))
    }

    /// Its stored form, which every binding shares.
    ///
    /// # Errors
    /// `over_limit` if its game has more than [`Game::MAX_SAVED_MOVES`] moves.
    fn to_json(&self) -> Result<String, JsonError> {
        serde_json::to_string(self).map_err(|_| FormatError::TooLong.into())
    }
}

impl Stored for Game {
    const FORMAT: &'static str = "game";
    const VERSION: u32 = game::VERSION;
}

/// Why JSON cannot be opened or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct JsonError {
    code: &'static str,
    message: String,
}

impl JsonError {
    /// The stable name of this error, which every binding carries.
    pub const fn code(&self) -> &'static str {
        self.code
    }
}

impl From<FormatError> for JsonError {
    fn from(error: FormatError) -> JsonError {
        JsonError { code: error.code(), message: error.to_string() }
    }
}

#[derive(Deserialize)]
struct Versions {
    version: u32,
    game: Option<Box<Versions>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Lengths {
    moves: Vec<IgnoredAny>,
    offers: Vec<IgnoredAny>,
    game: Option<Box<Lengths>>,
}

/// Looks again at what failed, since a database may have put the version behind a field that this
/// release does not know.
#[cold]
fn explain(text: &str, format: &'static str, newest: u32, error: serde_json::Error) -> JsonError {
    let versions = serde_json::from_str(text).map_or(Ok(()), |Versions { version, game }| {
        FormatError::check_version(format, version, newest)?;
        game.map_or(Ok(()), |it| FormatError::check_version("game", it.version, Game::VERSION))
    });
    let lengths = || {
        let whole: Lengths = serde_json::from_str(text).unwrap_or_default();
        let game = whole.game.as_deref().unwrap_or(&whole);
        SavedGame::check_length(game.moves.len().max(game.offers.len()))
    };
    match versions.and_then(|()| lengths()) {
        Err(cause) => cause.into(),
        Ok(()) => JsonError { code: FormatError::Corrupt("").code(), message: error.to_string() },
    }
}
