//! What an opponent does, and carrying it out.

use merels::{Event, Move, Session, Side};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::named::worded_enum;

worded_enum! {
    /// What an action does.
    ActionKind as "action" {
        Play = "play": "It plays a move.",
        AcceptDraw = "accept_draw": "It accepts the offer of a draw.",
        DeclineDraw = "decline_draw": "It turns the offer down.",
        Resign = "resign": "It resigns.",
    }
}

/// What an opponent has decided, and where, so that a session can refuse it if it comes too late.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// What it does.
    pub kind: ActionKind,
    /// The opponent's side.
    pub side: Side,
    /// The number, from 1, of the move that was being made.
    pub number: usize,
    /// The position there, as text.
    pub position: String,
    /// The move, if it plays one.
    #[serde(rename = "move", default)]
    pub mv: Option<Move>,
}

impl Action {
    /// Carries it out in `session`.
    ///
    /// # Errors
    /// If the game has moved on, gone back or ended since it was decided.
    pub fn apply(&self, session: &mut Session) -> Result<Vec<Event>, Error> {
        let game = session.game();
        let is_here =
            session.move_number() == self.number && game.position().to_string() == self.position;
        let events = match (self.kind, self.mv) {
            _ if !is_here || game.is_over() => return Err(Error::StaleAction),
            (ActionKind::Play, None) => {
                Err(merels::SyntaxError::Missing("the action's move").into())
            }
            (ActionKind::Play, Some(mv)) => session.play_as(self.side, self.number, mv),
            (ActionKind::AcceptDraw, _) => session.accept_draw(self.side).map_err(Into::into),
            (ActionKind::DeclineDraw, _) => session.decline_draw(self.side).map_err(Into::into),
            (ActionKind::Resign, _) => session.resign(self.side).map_err(Into::into),
        };
        Ok(events?)
    }
}
