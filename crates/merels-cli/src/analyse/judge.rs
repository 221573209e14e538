//! Judging the moves of a game: by the tables where they know, and otherwise by the search.

use merels::{Game, Move};
use merels_bots::Slip;
use merels_coach::{Hint, Review};
use merels_solver::{Error, Tables, Value};
use serde_json::json;

/// The true result for the mover before its move and after it, and a move that keeps it.
pub struct Truth {
    before: Value,
    after: Value,
    keeping: Move,
}

pub struct Judged {
    pub review: Review,
    pub truth: Option<Truth>,
}

/// What to say of a bad move.
pub struct Remark {
    pub slip: Slip,
    /// How the mover stands after it.
    pub played: String,
    /// The better play, and how the mover would stand after that.
    pub line: Vec<Move>,
    pub better: String,
}

/// What the reviewed move changes in `game`, which is left as it was.
fn truth(tables: &Tables, game: &mut Game, review: &Review) -> Result<Truth, Error> {
    let (before, legal) = (tables.probe_game(game)?.value, game.legal_moves());
    let mut worth = |mv| {
        let Ok(()) = game.play(mv) else { return Ok(Value::Loss) };
        let value = tables.probe_game(game).map(|verdict| -verdict.value);
        game.undo();
        value
    };
    let after = worth(review.played.mv)?;
    for keeping in [review.played.mv, review.best.mv].into_iter().chain(legal) {
        if worth(keeping)? == before {
            return Ok(Truth { before, after, keeping });
        }
    }
    let (stored, found) = (before.to_string(), "something else".to_owned());
    Err(Error::Wrong { position: game.position().to_string(), stored, found })
}

/// Corrects the search's `reviews` by the tables.
pub fn judge(
    game: &Game,
    reviews: Vec<Review>,
    tables: Option<&Tables>,
) -> anyhow::Result<Vec<Judged>> {
    let (mut so_far, mut all) = (Game::from_position(*game.start()), Vec::new());
    for mut review in reviews {
        let truth = match tables.map(|tables| truth(tables, &mut so_far, &review)) {
            Some(Err(Error::NotCovered(_))) => None,
            found => found.transpose()?,
        };
        if let Some(Truth { before, after, .. }) = truth {
            review.slip = (before != after).then_some(Slip::Blunder);
            review.reasons.retain(|_| before != after);
        }
        so_far.play(review.played.mv)?;
        all.push(Judged { review, truth });
    }
    Ok(all)
}

/// The last move that changed the true result, or else the search's choice if the tables cannot judge it.
pub fn turning_point(judged: &[Judged], by_search: Option<usize>) -> Option<usize> {
    let by_tables = judged.iter().rposition(|it| it.truth.is_some() && it.review.slip.is_some());
    by_tables
        .map(|index| index + 1)
        .or(by_search.filter(|number| judged[number - 1].truth.is_none()))
}

/// The command writes an evaluation as `{"win": 9}`, unlike the JSON call.
pub fn hint_json(hint: &Hint) -> serde_json::Value {
    let mut plain = json!(hint);
    plain["evaluation"] = json!(hint.evaluation);
    plain
}

impl Judged {
    /// The true result after the move, for the mover, if the tables know it.
    pub fn result(&self) -> Option<Value> {
        self.truth.as_ref().map(|truth| truth.after)
    }

    pub fn remark(&self) -> Option<Remark> {
        let (Review { played, best, .. }, slip) = (&self.review, self.review.slip?);
        let (played, line, better) = match self.truth {
            Some(Truth { before, after, keeping }) => {
                (format!("a {before} becomes a {after}"), vec![keeping], before.to_string())
            }
            None => (played.evaluation.to_string(), best.line.clone(), best.evaluation.to_string()),
        };
        Some(Remark { slip, played, line, better })
    }

    pub fn to_json(&self) -> serde_json::Value {
        let Review { played, best, slip, reasons, .. } = &self.review;
        let [played, best] = [played, best].map(hint_json);
        let mut plain = json!({"played": played, "best": best, "slip": slip, "reasons": reasons});
        if let Some(Truth { before, after, keeping }) = self.truth {
            plain["truth"] =
                json!({"before": before.name(), "after": after.name(), "keeping": keeping});
        }
        plain
    }
}
