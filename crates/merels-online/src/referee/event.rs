//! What a server sends.

use merels::{JsonError, Move, Outcome, Side, Stored};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Referee;

/// Something that happened in a match. The events of each change end with the new `state`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum MatchEvent {
    /// `side` played `mv`, the game's move `number` from 1. A forced pass is made for its side.
    Moved {
        side: Side,
        #[serde(rename = "move")]
        mv: Move,
        number: usize,
    },
    /// `side` offers a draw.
    DrawOffered { side: Side },
    /// `side` turned the offer down.
    DrawDeclined { side: Side },
    /// `side` asks for a takeback.
    TakebackAsked { side: Side },
    /// `side` turned the request down.
    TakebackRefused { side: Side },
    /// The last move of `side` was taken back, with all that followed.
    TakenBack { side: Side },
    /// `side` has left.
    Left { side: Side },
    /// `side` has come back.
    CameBack { side: Side },
    /// `side` was given back `ms` for lag.
    LagCredited { side: Side, ms: u64 },
    /// Time stands still.
    Paused,
    /// Time runs again.
    Resumed,
    /// The game has its `outcome`.
    Ended { outcome: Outcome },
    /// The match was called off, and has no result.
    Aborted,
    /// `side` would like a rematch.
    RematchAsked { side: Side },
    /// Both would, so the host is to begin one.
    RematchAgreed,
    /// The whole match, as a client needs its `state`, and the server's time `now_ms`.
    State { state: Box<Referee>, now_ms: u64 },
    /// The host tells a client that its message was refused, with the error's `code` and the text that
    /// it `sent`.
    Refused { code: String, sent: String },
}

impl MatchEvent {
    /// Reads those events of a JSON list that a [`Client`](crate::Client) acts on, `state` and
    /// `refused`. It passes over other kinds, so a host can add its own.
    ///
    /// # Errors
    /// If the text is no list of events, or a state is damaged or of a later version.
    pub fn read_for_client(text: &str) -> Result<Vec<MatchEvent>, JsonError> {
        #[derive(Deserialize)]
        struct Fields<'a> {
            kind: String,
            #[serde(borrow)]
            state: Option<&'a RawValue>,
            now_ms: Option<&'a RawValue>,
            code: Option<&'a RawValue>,
            sent: Option<&'a RawValue>,
        }

        fn json(field: Option<&RawValue>) -> &str {
            field.map_or("null", RawValue::get)
        }

        let corrupt = |why| move |_| JsonError::from(merels::FormatError::Corrupt(why));
        let all: Vec<Fields<'_>> =
            serde_json::from_str(text).map_err(corrupt("it is no list of events"))?;
        let mut events = Vec::new();
        for Fields { kind, state, now_ms, code, sent } in all {
            if kind == "state" {
                let now_ms =
                    serde_json::from_str(json(now_ms)).map_err(corrupt("a state has no now_ms"))?;
                events.push(MatchEvent::State {
                    state: Box::new(Referee::from_json(json(state))?),
                    now_ms,
                });
            } else if kind == "refused" {
                // A host that had the message as an object may send it back as one.
                let [code, sent] = [code, sent]
                    .map(json)
                    .map(|it| serde_json::from_str(it).unwrap_or_else(|_| it.to_owned()));
                events.push(MatchEvent::Refused { code, sent });
            }
        }
        Ok(events)
    }
}
