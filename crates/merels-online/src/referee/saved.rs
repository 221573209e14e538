//! The referee's stored form, which is also the state that clients are sent.

use merels::{BySide, FormatError, Game, Position, Side, Stored};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::messages::FIRST_MOVES;
use super::time::LATEST_MS;
use super::{Referee, Seat};
use crate::error::require;
use crate::{Error, MessageKind, Stage, Terms};

pub(super) const VERSION: u32 = 1;

/// No real count or time comes near this. JavaScript holds it exactly, and sums of such do not overflow.
const LARGEST: u64 = 1 << 53;

/// A match at some moment. Its times are those at `now_ms`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SavedReferee"))]
#[serde(remote = "Referee", deny_unknown_fields)]
struct SavedReferee {
    version: u32,
    terms: Terms,
    revision: u64,
    stage: Stage,
    game: Game,
    clocks_ms: Vec<u64>,
    now_ms: Option<u64>,
    turn_ms: u64,
    is_paused: bool,
    takeback_request: Option<Side>,
    seats: BySide<Seat>,
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Referee {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        SavedReferee::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        SavedReferee::json_schema(generator)
    }
}

impl Stored for Referee {
    const FORMAT: &'static str = "referee";
    const VERSION: u32 = VERSION;
}

impl Referee {
    fn check_stored(&self) -> Result<(), Error> {
        let (game, seats) = (&self.game, Side::BOTH.map(|side| &self.seats[side]));
        FormatError::check_version(Self::FORMAT, self.version, VERSION)?;
        self.terms.check()?;
        let fits_stage = match self.stage {
            Stage::Starting => !game.is_over() && game.moves().len() < FIRST_MOVES,
            Stage::Playing | Stage::Aborted => !game.is_over(),
            Stage::Finished => game.is_over(),
        };
        let is_its_game = *game.start() == Position::new(self.terms.rules)
            && self.clocks_ms.len() == self.terms.clock.map_or(0, |_| game.moves().len());
        require(
            fits_stage && is_its_game,
            FormatError::Corrupt("its game does not fit the match"),
        )?;
        require(
            seats.iter().all(|it| it.accepted.len() <= MessageKind::ALL.len()),
            FormatError::Corrupt("a kind of message is listed twice"),
        )?;
        let times =
            seats.iter().flat_map(|it| [it.remaining_ms, it.charged_ms, it.away_ms.unwrap_or(0)]);
        let is_in_range = times.chain([self.turn_ms, self.revision]).all(|number| number < LARGEST)
            && self.now_ms <= Some(LATEST_MS)
            && seats.iter().flat_map(|it| &it.accepted).all(|it| it.1 <= self.revision);
        require(is_in_range, FormatError::Corrupt("a time or a revision is out of range"))
    }
}

impl Serialize for Referee {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedReferee::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Referee {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let referee = SavedReferee::deserialize(deserializer)?;
        referee.check_stored().map(|()| referee).map_err(D::Error::custom)
    }
}
