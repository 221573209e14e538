//! What `merels.Analyst` wraps.

use merels_bots::{Analyst, BotName, Hint, Request, Review};
use pyo3::prelude::*;

use crate::convert::{Named, OrText};
use crate::error::Result;
use crate::moves::Move;
use crate::thinking::{Stop, for_a_slice, to_the_end, with_game};

/// An evaluation's kind, value, expected score and text, and then the line.
type PlainHint = ((&'static str, i32, f64, String), Vec<Move>);

fn plain(Hint { evaluation, line, .. }: Hint) -> PlainHint {
    let (kind, value) = (evaluation.kind(), evaluation.value());
    let line = line.into_iter().map(Move).collect();
    ((kind, value, evaluation.expected_score(), evaluation.to_string()), line)
}

/// An analyst whose findings are tuples.
#[pyclass(module = "merels._native")]
pub struct RawAnalyst(Analyst);

#[pymethods]
impl RawAnalyst {
    #[new]
    fn new(name: Named<BotName>) -> Result<RawAnalyst> {
        Ok(RawAnalyst(name.0.analyst()?))
    }

    fn start(&mut self, game: &Bound<'_, PyAny>, lines: usize) -> PyResult<()> {
        with_game(game, |game| self.0.start(game, lines))
    }

    fn think(&mut self, py: Python<'_>, ms: f64) -> PyResult<bool> {
        for_a_slice(py, ms, |slice| self.0.think(slice))
    }

    fn finish(&mut self, py: Python<'_>, stop: Option<&Stop>) -> PyResult<()> {
        to_the_end(py, stop, |slice| self.0.think(slice))
    }

    fn analysis(&self) -> (u8, u64, Vec<PlainHint>) {
        let analysis = self.0.analysis();
        (analysis.depth, analysis.nodes, analysis.hints.into_iter().map(plain).collect())
    }

    fn review(
        &mut self,
        game: &Bound<'_, PyAny>,
        mv: OrText<merels::Move>,
        stop: Option<&Stop>,
    ) -> Result<Option<(PlainHint, PlainHint, Option<String>)>> {
        with_game(game, |game| {
            let request = Request::best(1).also(mv.0);
            game.check(mv.0).map(|()| self.0.start(game, request))
        })??;
        self.finish(game.py(), stop)?;
        Ok(Review::of(mv.0, &self.0.analysis()).map(|Review { played, best, slip, .. }| {
            (plain(played), plain(best), slip.map(|slip| slip.to_string()))
        }))
    }
}
