//! A session's stored form, which resumes at any moment of a turn.

use alloc::borrow::Cow;
use alloc::vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::stored::forms::{Version, resume_turn};
use crate::{BySide, Error, FormatError, Game, Move, Point, Session, SteppedGame};

const VERSION: u32 = 1;

/// The stored form of a session.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SavedSession"))]
#[serde(rename = "Session", deny_unknown_fields)]
pub(crate) struct SessionForm<'a> {
    #[cfg_attr(feature = "schema", schemars(with = "u32"))]
    version: Version<VERSION>,
    #[cfg_attr(feature = "schema", schemars(with = "crate::stored::forms::GameForm"))]
    game: Cow<'a, Game>,
    held: Option<Point>,
    partial_move: Option<Move>,
    #[serde(default)]
    locked: BySide<bool>,
}

impl SessionForm<'_> {
    /// Makes the half turn again, so that nothing stored is taken on trust.
    fn resume(self) -> Result<Session, Error> {
        let (mut session, events) = (Session::from_game(self.game.into_owned()), &mut vec![]);
        resume_turn(*session.game().position(), self.partial_move)?;
        for step in self.partial_move.into_iter().flat_map(Move::written_steps) {
            session.step(step, SteppedGame::play, events)?;
        }
        if let Some(held) = self.held {
            if self.partial_move.is_some() || session.game().is_over() {
                return Err(FormatError::Corrupt("a piece is held when none can be").into());
            }
            session.pick_up(held, events)?;
        }
        session.locked = self.locked;
        Ok(session)
    }
}

impl Serialize for Session {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, partial_move) = (Cow::Borrowed(self.game()), self.stepped.turn().partial_move());
        SessionForm { version: Version, game, held: self.held, partial_move, locked: self.locked }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Session {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SessionForm::deserialize(deserializer)?.resume().map_err(D::Error::custom)
    }
}

#[cfg(feature = "json")]
impl crate::Stored for Session {
    const FORMAT: &'static str = "session";
    const VERSION: u32 = VERSION;
}
