//! A ladder's stored form.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ladder::{Player, Recorded};
use crate::stored::forms::Version;
use crate::text::Excerpt;
use crate::{Error, FormatError, Ladder, RatingSystem, Title};

/// Version 2 adds a badge's id, for which its name stands in version 1.
pub(crate) const VERSION: u32 = 2;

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

/// Reads a map. Serde's own way keeps the last of two entries with one key, and loses the first.
pub(super) fn by_unique_id<'de, D, Id, T>(deserializer: D) -> Result<BTreeMap<Id, T>, D::Error>
where
    D: Deserializer<'de>,
    Id: Deserialize<'de> + Ord + fmt::Display,
    T: Deserialize<'de>,
{
    struct Map<Id, T>(PhantomData<(Id, T)>);

    impl<'de, Id, T> Visitor<'de> for Map<Id, T>
    where
        Id: Deserialize<'de> + Ord + fmt::Display,
        T: Deserialize<'de>,
    {
        type Value = BTreeMap<Id, T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map by id")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(id) = entries.next_key::<Id>()? {
                if map.contains_key(&id) {
                    let id = Excerpt::of(id);
                    return Err(A::Error::custom(format_args!("the id \"{id}\" is given twice")));
                }
                map.insert(id, entries.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(Map(PhantomData))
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
