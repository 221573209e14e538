//! Judging the moves of a game: by the tables where they know, and otherwise by the search.

use merels::{Game, Move};
use merels_bots::{Analyst, Review, Slip};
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

/// Judges each move, and calls `tick` after each.
pub fn judge(
    game: &Game,
    analyst: &mut Analyst,
    tables: Option<&Tables>,
    mut tick: impl FnMut(),
) -> anyhow::Result<Vec<Judged>> {
    let (mut so_far, mut all) = (Game::from_position(*game.start()), Vec::new());
    for mut review in analyst.review_game(game) {
        let truth = match tables.map(|tables| truth(tables, &mut so_far, &review)) {
            Some(Err(Error::NotCovered(_))) => None,
            found => found.transpose()?,
        };
        if let Some(Truth { before, after, .. }) = truth {
            review.slip = (before != after).then_some(Slip::Blunder);
        }
        so_far.play(review.played.mv)?;
        all.push(Judged { review, truth });
        tick();
    }
    Ok(all)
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
        let mut plain = json!(self.review);
        if let Some(Truth { before, after, keeping }) = self.truth {
            plain["truth"] =
                json!({"before": before.name(), "after": after.name(), "keeping": keeping});
        }
        plain
    }
}
