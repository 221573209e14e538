//! What `merels.settle` and `merels.Ladder` wrap.

use merels::{BySide, GameResult, Mode, Ranking, RatingSystem, Stored};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::Named;
use crate::error::Result;

#[derive(FromPyObject)]
pub struct Title {
    id: String,
    win: u32,
    draw: u32,
    loss: u32,
    badge: Option<Badge>,
}

#[derive(FromPyObject)]
struct Badge {
    id: String,
    name: String,
    wins: u32,
}

impl From<Title> for merels::Title {
    fn from(Title { id, win, draw, loss, badge }: Title) -> merels::Title {
        let title = merels::Title::new(id, win, draw, loss);
        badge.into_iter().fold(title, |title, badge| {
            title.with_badge(badge.id, badge.wins).with_badge_name(badge.name)
        })
    }
}

#[derive(FromPyObject)]
pub struct Standing {
    rating: f64,
    deviation: f64,
    volatility: f64,
    last_played: Option<u64>,
    points: u64,
    wins: u32,
    draws: u32,
    losses: u32,
    #[pyo3(from_py_with = strings)]
    badges: Vec<String>,
}

/// Unlike extracting a `Vec`, this does not reserve whatever length the object claims.
fn strings(object: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    object.cast::<pyo3::types::PyTuple>()?.iter().map(|item| item.extract()).collect()
}

impl From<Standing> for merels::Standing {
    fn from(given: Standing) -> merels::Standing {
        let mut standing = merels::Standing::default();
        (standing.rating, standing.deviation, standing.volatility) =
            (given.rating, given.deviation, given.volatility);
        (standing.wins, standing.draws, standing.losses) = (given.wins, given.draws, given.losses);
        (standing.last_played, standing.points, standing.badges) =
            (given.last_played, given.points, given.badges);
        standing
    }
}

/// The result, the mode, whether the loser left, and the time.
type Played = (Named<GameResult>, Named<Mode>, bool, Option<u64>);

fn to_match((result, mode, abandoned, time): Played) -> merels::Match {
    let mut played = merels::Match::new(result.0, mode.0);
    (played.abandoned, played.time) = (abandoned, time);
    played
}

/// The Mill's title, a newcomer's standing and the usual rating systems, as JSON.
#[pyfunction]
pub fn mill_defaults() -> String {
    json!([
        merels::Title::mill(),
        merels::Standing::default(),
        RatingSystem::GLICKO2,
        RatingSystem::ELO
    ])
    .to_string()
}

/// The settlement as JSON.
#[pyfunction]
pub fn settle(
    title: Title,
    system: &str,
    white: Standing,
    black: Standing,
    played: Played,
) -> Result<String> {
    let before = BySide { white: white.into(), black: black.into() };
    Ok(json!(merels::settle(
        &title.into(),
        serde_json::from_str(system)?,
        &before,
        &to_match(played)
    )?)
    .to_string())
}

/// A ladder whose answers are JSON.
#[pyclass(module = "merels._native", eq)]
#[derive(PartialEq)]
pub struct RawLadder(merels::Ladder);

#[pymethods]
impl RawLadder {
    #[new]
    fn new(system: &str) -> Result<RawLadder> {
        Ok(RawLadder(merels::Ladder::new(serde_json::from_str(system)?)?))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, text: &str) -> Result<RawLadder> {
        Ok(RawLadder(py.detach(|| Stored::from_json(text))?))
    }

    fn to_json(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    fn titles(&self) -> String {
        json!(self.0.titles().collect::<Vec<_>>()).to_string()
    }

    fn add_title(&mut self, title: Title) -> Result<()> {
        Ok(self.0.add_title(title.into())?)
    }

    fn record(
        &mut self,
        id: &str,
        title: &str,
        white: &str,
        black: &str,
        played: Played,
    ) -> Result<String> {
        Ok(json!(self.0.record(id, title, white, black, to_match(played))?).to_string())
    }

    fn standing(&self, title: &str, player: &str) -> Result<String> {
        Ok(json!(self.0.standing(title, player)?).to_string())
    }

    fn set_standing(&mut self, title: &str, player: &str, standing: Standing) -> Result<()> {
        Ok(self.0.set_standing(title, player, standing.into())?)
    }

    fn leaderboard(&self, title: &str, by: Named<Ranking>, limit: Option<usize>) -> Result<String> {
        Ok(serde_json::to_string(&self.0.leaderboard(title, by.0, limit.unwrap_or(usize::MAX))?)?)
    }
}
