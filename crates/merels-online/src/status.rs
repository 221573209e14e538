//! What a screen shows of a match, beside the board.

use merels::{BySide, Outcome, Side};
use serde::{Deserialize, Serialize};

use crate::MessageKind;

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// A side has yet to make its first move, and the clocks wait.
    Starting,
    /// Each side has moved.
    Playing,
    /// The game has an outcome.
    Finished,
    /// It was called off while it was starting, or both sides left it at once.
    Aborted,
}

impl Stage {
    /// Whether it is finished or aborted.
    pub const fn is_over(self) -> bool {
        matches!(self, Stage::Finished | Stage::Aborted)
    }
}

/// How a match stands at some moment. A time that has run out shows as 0 until the referee rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MatchStatus {
    /// How far it has come.
    pub stage: Stage,
    /// How many times it has changed.
    pub revision: u64,
    /// How the game has ended, if it has.
    pub outcome: Option<Outcome>,
    /// Each side's time, if there is a clock.
    pub remaining_ms: BySide<Option<u64>>,
    /// The side whose clock is running, or is waiting out its delay.
    pub running: Option<Side>,
    /// The time that is left for a first move, while one is awaited.
    pub first_move_ms: Option<u64>,
    /// Which sides have left.
    pub is_away: BySide<bool>,
    /// The time that a side that has left has to come back, if there is a limit.
    pub grace_ms: BySide<Option<u64>>,
    /// Whether time stands still.
    pub is_paused: bool,
    /// The side whose offer of a draw stands.
    pub draw_offer: Option<Side>,
    /// The side that asks for a takeback.
    pub takeback_request: Option<Side>,
    /// Which sides would like a rematch.
    pub wants_rematch: BySide<bool>,
    /// The kinds of message that each side may send now, for its buttons.
    pub allowed: BySide<Vec<MessageKind>>,
}
