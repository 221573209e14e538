//! What the reviews of a game's moves add up to.

use merels::{BySide, Game, Side};
use merels_bots::{Evaluation, Slip};
use serde::{Serialize, Serializer};

use crate::Review;
use crate::hint::ShownEvaluation;

/// A move that throws away this share of the points has no accuracy.
const BLUNDER: f64 = Slip::Blunder.least_cost();
/// A side that expects less than this share cannot make a mistake, so its moves show no skill.
const MISTAKE: f64 = Slip::Mistake.least_cost();
/// A side that expects less than this share has lost the game.
const LOST: f64 = 0.25;
/// One that expects this much is still in it.
const LEVEL: f64 = 0.4;

/// A look back at a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameReview {
    /// A review of each move. If the reviewer was stopped, the later moves may be missing.
    pub moves: Vec<Review>,
    /// How White stands with each of those moves, for a graph.
    #[serde(serialize_with = "all_shown")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<ShownEvaluation>"))]
    pub evaluations: Vec<Evaluation>,
    /// Each side's mean over its choices, from 100 for a best move to 0 for a blunder. Those made when
    /// it was already lost do not count, and a side that had no others has `None`.
    pub accuracy: BySide<Option<f64>>,
    /// The number, from 1, of the move where the game was lost, or else of its costliest slip.
    pub turning_point: Option<usize>,
}

impl GameReview {
    /// Sums up the reviews of the first moves of `game`.
    pub fn new(game: &Game, moves: Vec<Review>) -> GameReview {
        let by = |side: Side| {
            let numbered = game.positions().zip(&moves).zip(1..moves.len() + 1);
            numbered.filter(move |((position, _), _)| position.side_to_move() == side)
        };
        let accuracy = BySide::from_fn(|side| {
            let choices = by(side).filter(|((position, review), _)| {
                position.legal_moves().len() > 1
                    && review.best.evaluation.expected_score() >= MISTAKE
            });
            let (count, sum) = choices.fold((0.0, 0.0), |(count, sum), ((_, review), _)| {
                (count + 1.0, sum + (1.0 - review.cost() / BLUNDER).clamp(0.0, 1.0))
            });
            (count > 0.0).then(|| 100.0 * sum / count)
        });
        let evaluations: Vec<_> = (game.positions().zip(&moves))
            .map(|(position, review)| seen_by_white(position.side_to_move(), review))
            .collect();

        let loser = evaluations.last().and_then(|last| match last.expected_score() {
            score if score < LOST => Some(Side::White),
            score => (1.0 - score < LOST).then_some(Side::Black),
        });
        let where_lost = loser.and_then(|loser| {
            let reviews = || by(loser).map(|((_, review), number)| (number, review));
            let level = reviews().rfind(|it| it.1.best.evaluation.expected_score() >= LEVEL);
            let since = level.map_or(0, |(number, _)| number);
            costliest(reviews().filter(|&(number, _)| number >= since))
        });
        let slips = (1..).zip(&moves).filter(|(_, review)| review.slip.is_some());
        let turning_point = where_lost.or_else(|| costliest(slips));
        GameReview { moves, evaluations, accuracy, turning_point }
    }
}

/// The number of the move that cost the most, if any cost anything.
fn costliest<'a>(reviews: impl Iterator<Item = (usize, &'a Review)>) -> Option<usize> {
    let costly = reviews.filter(|(_, review)| review.cost() > 0.0);
    costly.max_by(|a, b| a.1.cost().total_cmp(&b.1.cost())).map(|(number, _)| number)
}

fn seen_by_white(mover: Side, review: &Review) -> Evaluation {
    if mover == Side::White { review.played.evaluation } else { -review.played.evaluation }
}

fn all_shown<S: Serializer>(evaluations: &[Evaluation], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(evaluations.iter().map(ShownEvaluation::from))
}
