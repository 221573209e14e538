//! `merels.State`

use merels::{Side, Turn};
use merels_learn::Actions;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::board::Symmetry;
use crate::convert::{Named, OrText, Points, Reduced, class};
use crate::error::{Raised, Result};
use crate::moves::Move;
use crate::observer::Observer;
use crate::outcome::Outcome;
use crate::position::{Position, Start, start};
use crate::rules::Rules;

/// Joins a position to the steps made in it, in the text of a state.
const AFTER: &str = " after ";

/// A position, perhaps in mid-turn, that is played by action ids. It is immutable and hashable.
///
/// It makes forced passes itself. It has no history, so it cannot see a repetition: that
/// takes an `Episode`.
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct State(pub Turn);

impl State {
    fn ids(&self) -> &'static Actions {
        Actions::of(self.0.position().board())
    }
}

/// A state or an episode as it is observed: its turn, and how often that has stood.
pub struct Standing(pub Turn, pub u8);

impl Standing {
    pub fn observation<'py>(
        self,
        py: Python<'py>,
        layout: &str,
        dtype: Option<&Bound<'py, PyAny>>,
        version: u32,
    ) -> Result<Bound<'py, PyAny>> {
        let (rules, viewer) = (self.0.position().rules(), self.0.position().side_to_move());
        let seen = [(self.0, self.1, viewer)].into_iter();
        Observer::new(rules, layout, dtype, version)?.array(py, &[], seen)
    }
}

/// White's and Black's reward for an ending.
pub fn rewards(outcome: Option<merels::Outcome>) -> (f32, f32) {
    merels_learn::rewards(outcome).into()
}

#[pymethods]
impl State {
    #[new]
    #[pyo3(signature = (rules = None, position = None, *, first = None))]
    fn new(
        rules: Option<OrText<merels::Rules>>,
        position: Option<Start>,
        first: Option<Named<Side>>,
    ) -> Result<State> {
        let halves = match &position {
            Some(Start::Text(text)) => text.split_once(AFTER),
            _ => None,
        };
        let (position, partial) = match halves {
            Some((text, partial)) => (Some(Start::Text(text.to_owned())), Some(partial.parse()?)),
            None => (position, None),
        };
        let mut turn = Turn::new(start(rules, position, first)?);
        for step in partial.into_iter().flat_map(merels::Move::written_steps) {
            turn.play(step)?;
        }
        turn.make_forced_passes();
        Ok(State(turn))
    }

    /// Its rules.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.position().rules())
    }

    /// The position in which this turn began.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The steps made in this turn, while a capture is pending.
    #[getter]
    fn partial_move(&self) -> Option<Move> {
        self.0.partial_move().map(Move)
    }

    /// Who acts next: 0 for White, 1 for Black. One player can act several times running.
    #[getter]
    pub fn player(&self) -> u8 {
        self.0.position().side_to_move() as u8
    }

    /// The pieces that may be taken, while a capture is pending or a removal is due.
    #[getter]
    fn capturable(&self) -> Points {
        Points(self.0.capturable())
    }

    /// The marked points, after the steps made so far.
    #[getter]
    fn marks(&self) -> Points {
        Points(self.0.marks())
    }

    /// The points where a side has pieces, after the steps made so far.
    fn pieces(&self, side: Named<Side>) -> Points {
        Points(self.0.pieces(side.0))
    }

    /// How many pieces a side has in hand, after the steps made so far.
    fn hand(&self, side: Named<Side>) -> u8 {
        self.0.hand(side.0)
    }

    /// How many action ids its board has.
    #[getter]
    fn action_count(&self) -> usize {
        self.ids().count()
    }

    /// How the game has ended, if it has.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.0.position().outcome().map(Outcome)
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.position().is_over()
    }

    /// For White and for Black: 1 for a win, -1 for a loss, and otherwise 0.
    #[getter]
    fn rewards(&self) -> (f32, f32) {
        rewards(self.0.position().outcome())
    }

    /// The legal ids, from the lowest.
    pub fn legal_actions(&self) -> Vec<usize> {
        self.ids().legal(&self.0)
    }

    /// Whether each id is legal.
    #[pyo3(signature = () -> "NDArray[np.bool_]")]
    fn action_mask<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        let mut mask = vec![false; self.ids().count()];
        self.ids().write_mask(&self.0, &mut mask)?;
        Ok(PyArray1::from_slice(py, &mask))
    }

    /// The state after an action and forced passes. An illegal one raises `IllegalMoveError`.
    fn apply(&self, action: i64) -> Result<State> {
        let mut turn = self.0;
        self.ids().apply(&mut turn, action)?;
        Ok(State(turn))
    }

    /// What the player to act sees. See `Encoder`, which also encodes many at once.
    #[pyo3(signature = (layout = "flat", dtype: "DTypeLike | None" = None, *, version = 1) -> "NDArray[Any]")]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        layout: &str,
        dtype: Option<&Bound<'py, PyAny>>,
        version: u32,
    ) -> Result<Bound<'py, PyAny>> {
        Standing(self.0, 1).observation(py, layout, dtype, version)
    }

    /// The step that an id means here, as "d6", "d6-d5" or "xa1".
    fn action_text(&self, action: i64) -> Result<String> {
        Ok(self.ids().step(&self.0, action)?.to_string())
    }

    /// The id of a step, written as "d6", "d6-d5" or "xa1".
    fn action_id(&self, step: Named<merels::Step>) -> Result<usize> {
        let (code, why) = match step.0 {
            merels::Step::Pass => ("cannot_pass", "has no id, since it is made for the player"),
            _ => ("off_board", "is not on this board"),
        };
        let refused = || Raised::new("IllegalMoveError", code, format!("{} {why}", step.0));
        self.ids().id(step.0).ok_or_else(refused)
    }

    /// The ids that play a legal move from the start of this turn, in a legal order. A pass has
    /// been made already, so it takes none.
    fn move_to_actions(&self, r#move: OrText<merels::Move>) -> Result<Vec<usize>> {
        if r#move.0 == merels::Move::PASS && self.0.position().rules().is_regional() {
            return Ok(Vec::new());
        }
        Ok(self.0.position().steps(r#move.0)?.filter_map(|step| self.ids().id(step)).collect())
    }

    /// The move that these ids play from the start of this turn.
    #[pyo3(signature = (actions: "Iterable[SupportsIndex]"))]
    fn actions_to_move(&self, actions: &Bound<'_, PyAny>) -> Result<Move> {
        let (mut turn, mut played) = (Turn::new(*self.0.position()), None);
        for action in actions.try_iter()? {
            if played.is_some() {
                return Err(Raised::new(
                    "IllegalMoveError",
                    "wrong_length",
                    "the actions go on after the move is complete",
                ));
            }
            played = self.ids().apply(&mut turn, action?.extract()?)?;
        }
        played.map(Move).ok_or_else(|| {
            Raised::new(
                "IllegalMoveError",
                "wrong_length",
                "the actions stop before the move is complete",
            )
        })
    }

    /// This state, turned by one of its board's symmetries.
    fn transformed(&self, symmetry: &Symmetry) -> Result<State> {
        Ok(State(self.0.transformed(symmetry.on(self.0.position().board())?)))
    }

    /// The board in characters, after the steps made so far.
    fn diagram(&self) -> String {
        self.0.diagram().to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    #[staticmethod]
    fn _restore(json: &str) -> Result<State> {
        Ok(State(serde_json::from_str(json)?))
    }

    pub fn __str__(&self) -> String {
        let partial = self.0.partial_move().map(|mv| format!("{AFTER}{mv}")).unwrap_or_default();
        format!("{}{partial}", self.0.position())
    }

    fn __repr__(&self) -> String {
        format!("<State of {} at '{}'>", self.0.position().rules(), self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((class::<State>(py).getattr("_restore")?, (serde_json::json!(self.0).to_string(),)))
    }
}
