//! `merels.Board` and `merels.Symmetry`

use merels::Point;
use pyo3::prelude::*;

use crate::convert::{Line, Named, OrText, Points, Reduced, class, line_names};
use crate::error::{Raised, Result};
use crate::moves::Move;

/// A board as a graph: "nine", "twelve", "six" or "three".
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Board(pub merels::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (name = Named(merels::Board::Nine)), text_signature = "(name='nine')")]
    fn new(name: Named<merels::Board>) -> Board {
        Board(name.0)
    }

    /// Its name.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Its points in reading order, which is the order of action ids and observations.
    #[getter]
    fn points(&self) -> Vec<Named<Point>> {
        self.0.reading_order().iter().copied().map(Named).collect()
    }

    /// Each edge once.
    #[getter]
    fn edges(&self) -> Vec<(Named<Point>, Named<Point>)> {
        self.0.edges().map(|(a, b)| (Named(a), Named(b))).collect()
    }

    /// Its lines of three, each from one end to the other.
    #[getter]
    fn lines(&self) -> Vec<Line> {
        self.0.lines().map(line_names).collect()
    }

    /// Its symmetries, the identity first.
    #[getter]
    fn symmetries(&self) -> Vec<Symmetry> {
        self.0.symmetries().map(|symmetry| Symmetry(self.0, symmetry)).collect()
    }

    /// The points one edge away.
    fn neighbours(&self, point: Named<Point>) -> Points {
        Points(self.0.neighbours(point.0))
    }

    /// Where to draw a point, from a7 at (0, 0) to g1 at (6, 6).
    fn coordinates(&self, point: Named<Point>) -> (u8, u8) {
        point.0.coordinates()
    }

    fn __str__(&self) -> &'static str {
        self.0.name()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&'static str,)> {
        Ok((class::<Board>(py), (self.0.name(),)))
    }
}

/// A way to turn a board onto itself.
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Symmetry(pub merels::Board, pub merels::Symmetry);

impl Symmetry {
    /// The core's symmetry, if this is one of `board`.
    pub fn on(&self, board: merels::Board) -> Result<merels::Symmetry> {
        if self.0 != board {
            let message = format!("the symmetry is of board {}, not {board}", self.0);
            return Err(Raised::new("MerelsError", "other_rules", message));
        }
        Ok(self.1)
    }
}

#[pymethods]
impl Symmetry {
    #[new]
    fn new(board: Named<merels::Board>, index: usize) -> Result<Symmetry> {
        let unknown = || {
            Raised::new(
                "MerelsError",
                "out_of_range",
                format!("board {} has no symmetry {index}", board.0),
            )
        };
        board
            .0
            .symmetries()
            .nth(index)
            .map(|symmetry| Symmetry(board.0, symmetry))
            .ok_or_else(unknown)
    }

    /// Its place in `Board.symmetries`, and its row in an encoder's permutations.
    #[getter]
    fn index(&self) -> usize {
        self.1.index()
    }

    /// The symmetry that undoes this one.
    #[getter]
    fn inverse(&self) -> Symmetry {
        Symmetry(self.0, self.1.inverse())
    }

    /// Where it takes a point.
    fn point(&self, point: Named<Point>) -> Named<Point> {
        Named(point.0.transformed(self.0, self.1))
    }

    /// The same move in a position that it has turned.
    #[pyo3(name = "move")]
    fn map_move(&self, r#move: OrText<merels::Move>) -> Move {
        Move(r#move.0.transformed(self.0, self.1))
    }

    fn __repr__(&self) -> String {
        format!("Symmetry('{}', {})", self.0, self.1.index())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&'static str, usize)> {
        Ok((class::<Symmetry>(py), (self.0.name(), self.1.index())))
    }
}
