//! `merels.Game`

use merels::{FormatError, GameResult, Side, Stored};
use pyo3::prelude::*;

use crate::convert::{Named, OrText, Reduced, class};
use crate::error::{Raised, Result};
use crate::moves::{self, Move, Moves};
use crate::outcome::Outcome;
use crate::position::{Position, Start, start};
use crate::rules::Rules;

/// A game with its history, draw offers and outcome. A call that raises changes nothing.
#[pyclass(module = "merels", eq)]
#[derive(PartialEq)]
pub struct Game(pub merels::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, position = None, *, first = None))]
    fn new(
        rules: Option<OrText<merels::Rules>>,
        position: Option<Start>,
        first: Option<Named<Side>>,
    ) -> Result<Game> {
        Ok(Game(merels::Game::from_position(start(rules, position, first)?)))
    }

    /// Reads what `str(game)` wrote, or the short form "tabletop; d6 f4".
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> Result<Game> {
        Ok(Game(py.detach(|| text.parse())?))
    }

    /// Reads what `to_json` wrote.
    #[staticmethod]
    fn from_json(py: Python<'_>, text: &str) -> Result<Game> {
        Ok(Game(py.detach(|| Stored::from_json(text))?))
    }

    /// The versioned JSON form that all bindings share.
    fn to_json(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    /// Its rules.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The first position.
    #[getter]
    fn start(&self) -> Position {
        Position(*self.0.start())
    }

    /// The present position.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The first position, and the one after each move.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0.positions().copied().map(Position).collect()
    }

    /// The moves that led to the present position.
    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<Moves> {
        moves::list(py, self.0.moves().iter().copied())
    }

    /// The moves that `redo` would play again, the next one first.
    #[getter]
    fn undone_moves(&self, py: Python<'_>) -> PyResult<Moves> {
        moves::list(py, self.0.undone_moves().iter().copied())
    }

    /// "white" or "black".
    #[getter]
    fn side_to_move(&self) -> Named<Side> {
        Named(self.0.position().side_to_move())
    }

    /// How often the present position has occurred.
    #[getter]
    fn occurrences(&self) -> u32 {
        self.0.occurrences()
    }

    /// How it has ended, if it has.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while it goes on.
    #[getter]
    fn result(&self) -> Named<GameResult> {
        Named(self.0.result())
    }

    /// Whether it has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The side whose offer of a draw stands.
    #[getter]
    fn draw_offer(&self) -> Option<Named<Side>> {
        self.0.draw_offer().map(Named)
    }

    /// The legal moves: none once the game is over.
    fn legal_moves(&self, py: Python<'_>) -> PyResult<Moves> {
        moves::list(py, self.0.legal_moves())
    }

    /// Whether a move can be played now.
    fn is_legal(&self, r#move: OrText<merels::Move>) -> bool {
        self.0.check(r#move.0).is_ok()
    }

    /// Plays a move or its text. An illegal one raises `IllegalMoveError`, which says why.
    fn play(&mut self, r#move: OrText<merels::Move>) -> Result<()> {
        Ok(self.0.play(r#move.0)?)
    }

    /// Makes the forced passes, which a game never does by itself, and says how many.
    fn make_forced_passes(&mut self) -> usize {
        self.0.make_forced_passes()
    }

    /// Takes back the last move, with any offer or ending after it. Returns it, or None.
    fn undo(&mut self) -> Option<Move> {
        self.0.undo().map(Move)
    }

    /// Brings back what `undo` took last. Returns the move, or None.
    fn redo(&mut self) -> Option<Move> {
        self.0.redo().map(Move)
    }

    /// A side resigns.
    fn resign(&mut self, side: Named<Side>) -> Result<Outcome> {
        Ok(Outcome(self.0.resign(side.0)?))
    }

    /// A side loses on time.
    fn time_out(&mut self, side: Named<Side>) -> Result<Outcome> {
        Ok(Outcome(self.0.time_out(side.0)?))
    }

    /// A side has left, and loses.
    fn abandon(&mut self, side: Named<Side>) -> Result<Outcome> {
        Ok(Outcome(self.0.abandon(side.0)?))
    }

    /// A side offers a draw. The offer lapses when the other side moves.
    fn offer_draw(&mut self, side: Named<Side>) -> Result<()> {
        Ok(self.0.offer_draw(side.0)?)
    }

    /// A side accepts the other's offer.
    fn accept_draw(&mut self, side: Named<Side>) -> Result<Outcome> {
        Ok(Outcome(self.0.accept_draw(side.0)?))
    }

    /// A side turns down the other's offer.
    fn decline_draw(&mut self, side: Named<Side>) -> Result<()> {
        Ok(self.0.decline_draw(side.0)?)
    }

    /// Withdraws an ending off the board. Returns it, or None.
    fn reopen(&mut self) -> Option<Outcome> {
        self.0.reopen().map(Outcome)
    }

    /// An independent copy.
    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    /// The board and the last move as an SVG image.
    fn to_svg(&self) -> String {
        self.0.to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __copy__(&self) -> Game {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.copy()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (game, moves) = (&self.0, self.0.moves().len());
        format!(
            "<Game of {} at '{}', moves: {moves}, result: {}>",
            game.rules(),
            game.position(),
            game.result()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        if self.0.moves().len() + self.0.undone_moves().len() > merels::Game::MAX_SAVED_MOVES {
            return Err(Raised::from(FormatError::TooLong).into());
        }
        Ok((class::<Game>(py).getattr("parse")?, (self.0.to_string(),)))
    }
}
