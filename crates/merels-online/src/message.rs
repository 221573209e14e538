//! What a client sends.

use std::str::FromStr;

use merels::text::is_space;
use merels::{FormatError, Move};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::require;

/// What a message asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MessageKind {
    /// Plays a whole turn, with its captures.
    Move,
    /// Gives up. Before each side has moved, that aborts the match.
    Resign,
    /// Offers a draw, or agrees to the other side's offer.
    OfferDraw,
    /// Accepts the other side's offer.
    AcceptDraw,
    /// Turns it down.
    DeclineDraw,
    /// Asks to take back the sender's last move, with all that followed.
    AskTakeback,
    /// Grants the other side's request.
    GrantTakeback,
    /// Turns it down.
    RefuseTakeback,
    /// Calls the match off, before each side has moved.
    Abort,
    /// Asks for a rematch once it is over, or agrees to one.
    Rematch,
    /// Asks for the state. A spectator may send this too.
    AskState,
}

impl MessageKind {
    /// Every kind, in the order of declaration.
    pub const ALL: &'static [MessageKind] = {
        use MessageKind::*;
        &[
            Move,
            Resign,
            OfferDraw,
            AcceptDraw,
            DeclineDraw,
            AskTakeback,
            GrantTakeback,
            RefuseTakeback,
            Abort,
            Rematch,
            AskState,
        ]
    };
}

/// What a client sends. The side is no part of it, since the host knows who the client is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Message {
    /// What it asks for.
    pub kind: MessageKind,
    /// The latest revision that its sender saw, from 0.
    pub revision: u64,
    /// The move, in a message of that kind and in no other.
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub mv: Option<Move>,
    /// The version of the protocol.
    #[serde(default = "first_version")]
    pub version: u32,
}

const fn first_version() -> u32 {
    1
}

impl Message {
    /// The version that this release sends. It reads the earlier ones too.
    pub const VERSION: u32 = 1;

    /// The longest text of a message.
    pub const MAX_BYTES: usize = 1024;

    /// A message of any kind but a move.
    pub const fn new(kind: MessageKind, revision: u64) -> Message {
        Message { kind, revision, mv: None, version: Message::VERSION }
    }

    /// The message that plays `mv`.
    pub const fn play(mv: Move, revision: u64) -> Message {
        Message { mv: Some(mv), ..Message::new(MessageKind::Move, revision) }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        FormatError::check_version("message", self.version, Message::VERSION)?;
        let why = "a move, and no other kind, has the field `move`";
        require(
            self.mv.is_some() == (self.kind == MessageKind::Move),
            Error::BadMessage(why.into()),
        )
    }
}

/// Reads a message's JSON, as it came from the network.
impl FromStr for Message {
    type Err = Error;

    fn from_str(text: &str) -> Result<Message, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        // Serde quotes the sender's own words, which may end up in a log.
        let bad = |why: &str| Error::BadMessage(why.replace(char::is_control, " "));
        require(text.len() <= Message::MAX_BYTES, bad("it is longer than 1,024 bytes"))?;
        let text = text.trim_start_matches(is_space);
        // Serde would take an array too, as fields in order.
        require(text.starts_with('{'), bad("it is no JSON object"))?;
        let message: Message = serde_json::from_str(text).or_else(|error| {
            // A later version may have kinds and fields that this one lacks.
            if let Ok(Versioned { version }) = serde_json::from_str(text) {
                FormatError::check_version("message", version, Message::VERSION)?;
            }
            Err(bad(&error.to_string()))
        })?;
        message.check().map(|()| message)
    }
}
