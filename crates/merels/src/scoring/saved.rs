//! A ladder's stored form.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ladder::{Player, Recorded};
use crate::serde_forms::Version;
use crate::{Ladder, RatingSystem, ScoreError, Title};

/// Its maps are sorted, so that equal ladders are stored alike.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Ladder", deny_unknown_fields)]
struct LadderForm<Id: Ord, T, P, M> {
    version: Version<1>,
    rating_system: RatingSystem,
    titles: Vec<T>,
    players: BTreeMap<Id, P>,
    matches: BTreeMap<Id, M>,
}

impl LadderForm<String, Title, Player, Recorded> {
    fn open(self) -> Result<Ladder, ScoreError> {
        let mut ladder = Ladder::new(self.rating_system)?;
        self.titles.into_iter().try_for_each(|title| ladder.add_title(title))?;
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
