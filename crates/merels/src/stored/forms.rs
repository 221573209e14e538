//! The serde forms of positions, turns and games.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{OfferChange, SavedGame, VERSION};
use crate::{Error, FormatError, Game, Move, Outcome, Position, Rules, Turn};

/// The `version` field of a stored form. It is written first, so that a later format is
/// refused for its version rather than for a field that this release does not know.
pub(crate) struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        FormatError::check_version("stored", u32::deserialize(deserializer)?, NEWEST)
            .map(|()| Version)
            .map_err(D::Error::custom)
    }
}

/// The stored form of a position.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SavedPosition"))]
#[serde(rename = "Position", deny_unknown_fields)]
pub(crate) struct PositionForm {
    rules: Rules,
    position: String,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PositionForm { rules: self.rules(), position: self.to_string() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = PositionForm::deserialize(deserializer)?;
        Position::parse(form.rules, &form.position).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Turn", deny_unknown_fields)]
struct TurnForm {
    start: Position,
    partial_move: Option<Move>,
}

/// Makes the steps of a stored half turn again.
pub(crate) fn resume_turn(start: Position, partial: Option<Move>) -> Result<Turn, Error> {
    let mut turn = Turn::new(start);
    for step in partial.into_iter().flat_map(Move::written_steps) {
        if turn.play(step)?.is_some() {
            return Err(FormatError::Corrupt("its half turn is a whole move").into());
        }
    }
    Ok(turn)
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TurnForm { start: *self.position(), partial_move: self.partial_move() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = TurnForm::deserialize(deserializer)?;
        resume_turn(form.start, form.partial_move).map_err(D::Error::custom)
    }
}

/// Reads one of a game's lists, and stops as soon as it is too long.
fn limited<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                list.push(item);
                SavedGame::check_length(list.len()).map_err(A::Error::custom)?;
            }
            Ok(list)
        }
    }

    deserializer.deserialize_seq(List(PhantomData))
}

/// The stored form of a game.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SavedGame"))]
#[serde(rename = "Game", deny_unknown_fields)]
pub(crate) struct GameForm {
    #[cfg_attr(feature = "schema", schemars(with = "u32"))]
    version: Version<VERSION>,
    rules: Rules,
    start: String,
    #[serde(deserialize_with = "limited")]
    moves: Vec<Move>,
    #[serde(default)]
    undone: usize,
    #[serde(default, deserialize_with = "limited")]
    offers: Vec<OfferChange>,
    ending: Option<Outcome>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let SavedGame { start, moves, undone, offers, ending } = SavedGame::of(self);
        SavedGame::check_length(moves.len().max(offers.len())).map_err(S::Error::custom)?;
        let (rules, start) = (start.rules(), start.to_string());
        GameForm { version: Version, rules, start, moves, undone, offers, ending }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let GameForm { rules, start, moves, undone, offers, ending, .. } =
            GameForm::deserialize(deserializer)?;
        Position::parse(rules, &start)
            .and_then(|start| SavedGame { start, moves, undone, offers, ending }.replay())
            .map_err(D::Error::custom)
    }
}
