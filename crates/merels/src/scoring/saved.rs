//! A ladder's stored form.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ladder::{Player, Recorded};
use super::unique_ids::by_unique_id;
use crate::stored::forms::Version;
use crate::{Error, FormatError, Ladder, RatingSystem, Title};

/// Version 2 adds a badge's id, for which its name stands in version 1.
const VERSION: u32 = 2;

/// Its maps are sorted, so that equal ladders are stored alike.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Ladder", deny_unknown_fields)]
#[serde(bound(deserialize = "Id: Deserialize<'de> + fmt::Display, T: Deserialize<'de>, \
    P: Deserialize<'de>, M: Deserialize<'de>"))]
struct LadderForm<Id: Ord, T, P, M> {
    version: Version<VERSION>,
    rating_system: RatingSystem,
    titles: Vec<T>,
    #[serde(deserialize_with = "by_unique_id")]
    players: BTreeMap<Id, P>,
    #[serde(deserialize_with = "by_unique_id")]
    matches: BTreeMap<Id, M>,
}

impl LadderForm<String, Title, Player, Recorded> {
    fn open(self) -> Result<Ladder, Error> {
        let (mut ladder, mut ids) = (Ladder::new(self.rating_system)?, BTreeSet::new());
        for title in self.titles {
            if !ids.insert(title.id.clone()) {
                return Err(FormatError::Corrupt("a title's id is given twice").into());
            }
            ladder.add_title(title)?;
        }
        for player in self.players.values() {
            player.standing(Title::MILL).check()?;
            player.titles.keys().try_for_each(|title| ladder.title(title).map(|_| ()))?;
        }
        ladder.players.extend(self.players);
        ladder.matches.extend(self.matches);
        Ok(ladder)
    }
}

impl Serialize for Ladder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = LadderForm {
            version: Version,
            rating_system: self.system,
            titles: self.titles().collect(),
            players: self.players.iter().collect(),
            matches: self.matches.iter().collect(),
        };
        form.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ladder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        LadderForm::deserialize(deserializer)?.open().map_err(D::Error::custom)
    }
}

#[cfg(feature = "json")]
impl crate::Stored for Ladder {
    const FORMAT: &'static str = "ladder";
    const VERSION: u32 = VERSION;
}
