//! Puzzles: positions where one move wins by force.

mod maker;
mod prover;
mod rating;
mod theme;

use merels::{FormatError, Move, Position, Rules, Stored};
use serde::{Deserialize, Serialize};

pub use self::maker::{PuzzleMaker, PuzzleOptions};
pub(crate) use self::prover::{Answer, Prover};
pub use self::theme::Theme;
use crate::Error;
use crate::lesson::first_version;

/// The most positions that are visited to check a puzzle before it is played.
const MOST_NODES: u64 = 10_000_000;

/// A position that the side to move wins by force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The position, as text.
    pub position: String,
    /// The turns of both sides to the end of the game, against the longest defence.
    pub turns: u8,
    /// Those turns. No other first move wins in time, though later moves may have equals.
    #[serde(default)]
    pub solution: Vec<Move>,
    /// What the solution shows.
    #[serde(default)]
    pub themes: Vec<Theme>,
    /// The lowest level of bot that solves it, or 0 if that has not been measured.
    #[serde(default)]
    pub difficulty: u8,
    /// The rules.
    #[serde(default)]
    pub rules: Rules,
    /// The version of this format.
    #[serde(default = "first_version")]
    pub version: u32,
}

impl Stored for Puzzle {
    const FORMAT: &'static str = "puzzle";
    const VERSION: u32 = 1;
}

impl Puzzle {
    /// The most turns that a puzzle may have.
    pub const MAX_TURNS: u8 = 15;

    /// Its position, and a prover that has found it won in its turns and no fewer.
    pub(crate) fn proved(&self) -> Result<(Position, Prover), Error> {
        FormatError::check_version(Self::FORMAT, self.version, Self::VERSION)
            .map_err(merels::Error::from)?;
        let (start, turns) = (Position::parse(self.rules, &self.position)?, self.turns);
        if turns > Puzzle::MAX_TURNS || turns.is_multiple_of(2) {
            return Err(Error::OutOfRange { name: "turns", range: "an odd number from 1 to 15" });
        }
        let mut prover = Prover::new(start.side_to_move());
        prover.allow(MOST_NODES);
        // Every first move is tried now, so that none can cost more in play.
        let first_moves = prover.winning_moves(&start, turns, usize::MAX).unwrap_or_default();
        let is_complete = prover.nodes < MOST_NODES;
        let (proof, side) =
            (prover.distance(&start, turns).filter(|_| is_complete), start.side_to_move());
        let end = self.solution.iter().try_fold(start, |position, &mv| position.after(mv));
        let is_solution =
            self.solution.first().is_none_or(|first| first_moves.contains(first)) && end.is_ok();
        Err(Error::BadPuzzle(match proof {
            Some(Some(distance)) if distance == turns && !is_solution => {
                "its solution is wrong".into()
            }
            Some(Some(distance)) if distance == turns => return Ok((start, prover)),
            Some(Some(distance)) => format!("{side} wins in {distance} turns, not {turns}"),
            Some(None) => format!("{side} cannot force a win in {turns} turns"),
            None => "its proof takes more than ten million positions".into(),
        }))
    }
}
