//! The calls of a [`Referee`]. Each change gives its events, for everyone in the match.

use merels::{Match, Side, Stored};
use merels_online::{MatchEvent, MatchStatus, Referee};
use merels_records::Format;

use crate::call::{Json, calls};
use crate::online::{Millis, Received};

calls! {
    for referee: Referee;

    /// Everything, in its stored form.
    "save" {} -> Json => Json(referee.to_json()?);
    /// The stored form of its game.
    "save_game" {} -> Json => Json(referee.game().to_json()?);
    /// What it is played under.
    "terms" {} -> merels_online::Terms => referee.terms().clone();
    /// How many times it has changed.
    "revision" {} -> u64 => referee.revision();
    /// When to call "tick", if time can end the match. It is 0 until it has been told the time.
    "deadline_ms" {} -> Option<u64> => referee.deadline_ms();
    /// The time that `side` has at `now_ms`, if there is a clock.
    "remaining_ms" { side: Side, now_ms: Millis } -> Option<u64>
        => referee.remaining_ms(side, now_ms.0);
    /// How it stands at `now_ms`.
    "status" { now_ms: Millis } -> MatchStatus => referee.status(now_ms.0);
    /// The match to settle, if it is rated and finished.
    "match" {} -> Option<Match> => referee.to_match();
    /// The game so far as a record, with the players and the times.
    "record" {} -> Json => Json(referee.record().write(Format::Json)?);
    /// The stored form of a new match on the same terms, with the colours swapped.
    "rematch" {} -> Json => Json(referee.rematch().to_json()?);

    /// Takes a `message` from `side`, or without one from a spectator. A retry has no events.
    "receive" { side: Option<Side>, message: Received, now_ms: Millis } -> Vec<MatchEvent>
        => referee.receive(side, message.0.parse()?, now_ms.0)?;
    /// Tells it the time. There are no events unless its deadline has come.
    "tick" { now_ms: Millis } -> Vec<MatchEvent> => referee.tick(now_ms.0)?;
    /// `side` has left, and its grace period begins.
    "leave" { side: Side, now_ms: Millis } -> Vec<MatchEvent> => referee.leave(side, now_ms.0)?;
    /// `side` has come back.
    "come_back" { side: Side, now_ms: Millis } -> Vec<MatchEvent>
        => referee.come_back(side, now_ms.0)?;
    /// Gives `side` back up to `ms` of its present turn, or else of its last.
    "credit_lag" { side: Side, ms: Millis, now_ms: Millis } -> Vec<MatchEvent>
        => referee.credit_lag(side, ms.0, now_ms.0)?;
    /// Stops all time, for the host's own downtime.
    "pause" { now_ms: Millis } -> Vec<MatchEvent> => referee.pause(now_ms.0)?;
    /// Lets time run again.
    "resume" { now_ms: Millis } -> Vec<MatchEvent> => referee.resume(now_ms.0)?;
}
