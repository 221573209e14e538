//! `merels.Episode`

use merels::Stored;
use pyo3::prelude::*;

use crate::bots::Bot;
use crate::convert::{Reduced, class};
use crate::error::{Raised, Result};
use crate::game::Game;
use crate::outcome::Outcome;
use crate::state::{Standing, State, rewards};
use crate::thinking::Interruptible;

/// One game that is played by action ids, and honours the repetition rule.
///
/// It begins at a `State`, or carries on from a `Game` with its history.
#[pyclass(module = "merels", eq)]
#[derive(PartialEq)]
pub struct Episode(pub merels_learn::Episode);

#[pymethods]
impl Episode {
    #[new]
    #[pyo3(signature = (start: "State | Game"))]
    fn new(start: &Bound<'_, PyAny>) -> PyResult<Episode> {
        let Ok(game) = start.cast::<Game>() else {
            return Ok(Episode(merels_learn::Episode::new(start.cast::<State>()?.get().0)));
        };
        let game = &game.try_borrow()?.0;
        if game.outcome().is_some_and(|end| end.reason.is_declared()) {
            let message = "only an ending on the board carries over into an episode";
            return Err(Raised::new("GameError", "game_over", message).into());
        }
        Ok(Episode(game.into()))
    }

    /// The present state.
    #[getter]
    fn state(&self) -> State {
        State(*self.0.turn())
    }

    /// How often the present position has stood, as the repetition rule counts. It is 1 in
    /// mid-turn, and under rules without repetition.
    #[getter]
    fn occurrences(&self) -> u8 {
        self.0.occurrences()
    }

    /// A copy of the game since its last placement or capture, up to the start of this turn.
    /// Under rules without repetition no moves are kept, so it begins there.
    #[getter]
    fn history(&self) -> Game {
        Game(self.0.history())
    }

    /// What the player to act sees, which in version 2 includes `occurrences`.
    #[pyo3(signature = (layout = "flat", dtype: "DTypeLike | None" = None, *, version = 1) -> "NDArray[Any]")]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        layout: &str,
        dtype: Option<&Bound<'py, PyAny>>,
        version: u32,
    ) -> Result<Bound<'py, PyAny>> {
        Standing::of(&self.0).observation(py, layout, dtype, version)
    }

    /// How many whole moves have been played, passes included.
    #[getter]
    fn turns(&self) -> u64 {
        self.0.turns()
    }

    /// How it has ended, if it has.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    /// For White and for Black: 1 for a win, -1 for a loss, and otherwise 0.
    #[getter]
    fn rewards(&self) -> (f32, f32) {
        rewards(self.0.outcome())
    }

    /// Who acts next: 0 for White, 1 for Black.
    #[getter]
    fn player(&self) -> u8 {
        self.state().player()
    }

    /// Whether it has ended, or is deadlocked and so has no `outcome`.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some() || self.0.is_deadlocked()
    }

    /// Whether it is cut off, since both sides would pass for ever.
    #[getter]
    fn is_deadlocked(&self) -> bool {
        self.0.is_deadlocked()
    }

    /// The legal ids, from the lowest: none once it has ended.
    fn legal_actions(&self) -> Vec<usize> {
        if self.is_over() { Vec::new() } else { self.state().legal_actions() }
    }

    /// Takes an action. An illegal one raises `IllegalMoveError`, and changes nothing.
    fn apply(&mut self, action: i64) -> Result<()> {
        Ok(self.0.apply(action)?)
    }

    /// Has a bot play a whole move, at the start of a turn. It may then be its turn again.
    fn play_bot(&mut self, py: Python<'_>, bot: &mut Bot) -> Result<()> {
        bot.draw_chance();
        let mut interruptible =
            Interruptible { py, thinker: &mut bot.thinker, interruption: Ok(()) };
        let played = self.0.play_bot(&mut interruptible, &mut bot.rng);
        interruptible.interruption?;
        Ok(played?)
    }

    #[staticmethod]
    fn _restore(json: &str) -> Result<Episode> {
        Ok(Episode(Stored::from_json(json)?))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Episode {
        Episode(self.0.clone())
    }

    fn __repr__(&self) -> String {
        format!("<Episode at '{}', turns: {}>", self.state().__str__(), self.0.turns())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((class::<Episode>(py).getattr("_restore")?, (serde_json::json!(self.0).to_string(),)))
    }
}

impl FromPyObject<'_, '_> for Standing {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Standing> {
        match object.cast::<State>() {
            Ok(state) => Ok(Standing(state.get().0, 1)),
            Err(_) if object.is_instance_of::<Episode>() => {
                Ok(Standing::of(&object.cast::<Episode>()?.try_borrow()?.0))
            }
            Err(error) => Err(error.into()),
        }
    }
}

impl Standing {
    fn of(episode: &merels_learn::Episode) -> Standing {
        Standing(*episode.turn(), episode.occurrences())
    }
}
