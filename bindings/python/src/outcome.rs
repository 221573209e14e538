//! `merels.Outcome`

use merels::{GameResult, Reason, Side};
use pyo3::prelude::*;

use crate::convert::{Named, Reduced, class};

/// The end of a game. It prints as a sentence.
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Outcome(pub merels::Outcome);

#[pymethods]
impl Outcome {
    #[new]
    fn new(winner: Option<Named<Side>>, reason: Named<Reason>) -> Outcome {
        Outcome(merels::Outcome { winner: winner.map(|side| side.0), reason: reason.0 })
    }

    /// "white", "black", or None for a draw.
    #[getter]
    fn winner(&self) -> Option<Named<Side>> {
        self.0.winner.map(Named)
    }

    /// Why the game ended, such as "two_pieces".
    #[getter]
    fn reason(&self) -> Named<Reason> {
        Named(self.0.reason)
    }

    /// "1-0", "0-1" or "1/2-1/2".
    #[getter]
    fn result(&self) -> Named<GameResult> {
        Named(self.0.result())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let winner = self.0.winner.map_or("None".to_owned(), |side| format!("'{side}'"));
        format!("Outcome(winner={winner}, reason='{}')", self.0.reason)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Reduced<'py, (Option<Named<Side>>, Named<Reason>)> {
        Ok((class::<Outcome>(py), (self.winner(), self.reason())))
    }
}
