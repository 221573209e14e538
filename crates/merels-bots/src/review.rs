//! Judging a move that was played.

use std::fmt;

use merels::{Game, Move};

use crate::{Analysis, Analyst, Evaluation, Hint, Request};

/// How much a move threw away. It prints as `mistake` or `blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Slip {
    /// `?`: at least 15 in 100 of the expected points.
    Mistake,
    /// `??`: at least 30 in 100.
    Blunder,
}

impl Slip {
    /// `?` or `??`.
    pub const fn mark(self) -> &'static str {
        match self {
            Slip::Mistake => "?",
            Slip::Blunder => "??",
        }
    }

    /// The same, as PGN numbers it.
    pub const fn mark_number(self) -> u8 {
        match self {
            Slip::Mistake => 2,
            Slip::Blunder => 4,
        }
    }

    /// The share of the expected points from which a move is such a slip.
    #[doc(hidden)]
    pub const fn least_cost(self) -> f64 {
        match self {
            Slip::Mistake => 0.15,
            Slip::Blunder => 0.3,
        }
    }

    fn between(best: Evaluation, played: Evaluation) -> Option<Slip> {
        let cost = best.expected_score() - played.expected_score();
        [Slip::Blunder, Slip::Mistake].into_iter().find(|slip| cost >= slip.least_cost())
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Slip::Mistake => "mistake",
            Slip::Blunder => "blunder",
        })
    }
}

/// A move beside the best one, both searched to the same depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Review {
    /// The move that was played.
    pub played: Hint,
    /// The best move, which is the same one if none is better.
    pub best: Hint,
    /// Whether it was a bad one.
    pub slip: Option<Slip>,
}

impl Review {
    /// The review of `mv`, from an analysis that was asked for it with [`Request::also`]. It is
    /// `None` if the move is illegal.
    pub fn of(mv: Move, analysis: &Analysis) -> Option<Review> {
        let played = analysis.hints.iter().find(|hint| hint.mv == mv)?;
        let best = analysis.hints.first().filter(|best| best.evaluation != played.evaluation);
        let best = best.unwrap_or(played).clone();
        let slip = Slip::between(best.evaluation, played.evaluation);
        Some(Review { played: played.clone(), best, slip })
    }
}

impl Analyst {
    /// Judges `mv` as the next move of `game`. It is `None` if the move is illegal.
    pub fn review(&mut self, game: &Game, mv: Move) -> Option<Review> {
        Review::of(mv, &self.analyse(game, Request::best(1).also(mv)))
    }

    /// Judges each move of `game` in turn.
    pub fn review_game(&mut self, game: &Game) -> impl Iterator<Item = Review> {
        let mut so_far = Game::from_position(*game.start());
        game.moves()
            .iter()
            .map_while(move |&mv| self.review(&so_far, mv).filter(|_| so_far.play(mv).is_ok()))
    }
}
