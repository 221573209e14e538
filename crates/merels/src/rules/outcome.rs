//! How a game ends.

use core::fmt;

use crate::Side;
use crate::syntax::named_enum;

named_enum! {
    /// Why a game ended.
    #[non_exhaustive]
    pub enum Reason as "reason" {
        /// The side to move has fewer than three pieces.
        TwoPieces = "two_pieces",
        /// No point is empty.
        BoardFull = "board_full",
        /// The side to move has no legal move.
        Blocked = "blocked",
        /// Too many turns in a row neither placed nor captured.
        QuietLimit = "quiet_limit",
        /// A position occurred too often.
        Repetition = "repetition",
        /// The loser resigned.
        Resignation = "resignation",
        /// The loser ran out of time.
        Timeout = "timeout",
        /// The loser left.
        Abandonment = "abandonment",
        /// The players agreed on a draw.
        Agreement = "agreement",
    }
}

impl Reason {
    /// Whether the players or the host declare it, so that it cannot be read off the moves.
    pub const fn is_declared(self) -> bool {
        matches!(self, Self::Resignation | Self::Timeout | Self::Abandonment | Self::Agreement)
    }
}

/// The end of a game. It prints as an English sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    /// Who won, unless it is a draw.
    pub winner: Option<Side>,
    /// Why the game ended.
    pub reason: Reason,
}

impl Outcome {
    /// `winner` wins for `reason`.
    pub const fn win(winner: Side, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    /// A draw for `reason`.
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// The result alone.
    pub const fn result(self) -> GameResult {
        match self.winner {
            Some(Side::White) => GameResult::WhiteWins,
            Some(Side::Black) => GameResult::BlackWins,
            None => GameResult::Draw,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verdict, loser) = match self.winner {
            Some(Side::White) => ("White wins", "Black"),
            Some(Side::Black) => ("Black wins", "White"),
            None => ("Draw", "the side to move"),
        };
        write!(f, "{verdict}: ")?;
        match self.reason {
            Reason::TwoPieces => write!(f, "{loser} has fewer than three pieces"),
            Reason::BoardFull => write!(f, "the board is full"),
            Reason::Blocked => write!(f, "{loser} is blocked"),
            Reason::QuietLimit => write!(f, "too many moves without a capture"),
            Reason::Repetition => write!(f, "the position was repeated"),
            Reason::Resignation => write!(f, "{loser} resigned"),
            Reason::Timeout => write!(f, "{loser} ran out of time"),
            Reason::Abandonment => write!(f, "{loser} left the game"),
            Reason::Agreement => write!(f, "the players agreed"),
        }
    }
}

/// A result as records give it: `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `0-1`
    BlackWins,
    /// `1/2-1/2`
    Draw,
    /// `*`: the game goes on.
    #[default]
    Unfinished,
}

impl GameResult {
    /// Its text.
    pub const fn name(self) -> &'static str {
        match self {
            GameResult::WhiteWins => "1-0",
            GameResult::BlackWins => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Unfinished => "*",
        }
    }

    /// Who won, if anyone has.
    pub const fn winner(self) -> Option<Side> {
        match self {
            GameResult::WhiteWins => Some(Side::White),
            GameResult::BlackWins => Some(Side::Black),
            GameResult::Draw | GameResult::Unfinished => None,
        }
    }
}

impl From<Option<Outcome>> for GameResult {
    fn from(outcome: Option<Outcome>) -> GameResult {
        outcome.map_or(GameResult::Unfinished, Outcome::result)
    }
}
