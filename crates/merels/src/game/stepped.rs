//! A game that is played a step at a time.

use crate::{Game, IllegalMove, Move, Position, Step, Turn};

/// A [`Game`] with the half turn that has been made in it, for whatever takes moves a step at a
/// time: a touch screen, an engine, a learning agent. A step that completes a move plays it.
///
/// ```
/// use merels::{Game, Point::*, Position, Rules, Step, SteppedGame};
///
/// let start = Position::parse(Rules::STANDARD, "WW./BB./.../....../.../.../... w 7 7 0")?;
/// let mut stepped = SteppedGame::new(Game::from_position(start));
/// assert_eq!(stepped.play(Step::Place(G7))?, None);
/// assert_eq!(stepped.play(Step::Capture(D6))?, stepped.game().moves().last().copied());
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SteppedGame {
    game: Game,
    turn: Turn,
}

impl SteppedGame {
    /// `game`, at the start of its present turn.
    pub fn new(game: Game) -> SteppedGame {
        SteppedGame { turn: Turn::new(*game.position()), game }
    }

    /// The game, without the half turn.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's position, and the steps made in it.
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// Makes one step, and returns the whole move if that completes it.
    ///
    /// # Errors
    /// Why the step is illegal. Nothing has then changed.
    pub fn play(&mut self, step: Step) -> Result<Option<Move>, IllegalMove> {
        self.play_with(step, Game::push)
    }

    /// Calls `change` with the game. The half turn is dropped if the game then stands elsewhere,
    /// or is over.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let result = change(&mut self.game);
        if self.game.is_over() || self.game.position() != self.turn.position() {
            self.drop_half_turn();
        }
        result
    }

    /// Takes back the steps of the present turn, and returns them if there were any.
    pub fn drop_half_turn(&mut self) -> Option<Move> {
        core::mem::replace(&mut self.turn, Turn::new(*self.game.position())).partial_move()
    }

    /// As [`play`](Self::play), where the move that is being made is the next one to redo.
    pub(crate) fn redo(&mut self, step: Step) -> Result<Option<Move>, IllegalMove> {
        self.play_with(step, |game, _, _| _ = game.redo())
    }

    fn play_with(
        &mut self,
        step: Step,
        commit: fn(&mut Game, Move, Position),
    ) -> Result<Option<Move>, IllegalMove> {
        if self.game.is_over() {
            return Err(IllegalMove::GameOver);
        }
        Ok(self.turn.play(step)?.inspect(|&mv| commit(&mut self.game, mv, self.turn.position)))
    }
}

/// A game that begins with this turn.
impl From<Turn> for SteppedGame {
    fn from(turn: Turn) -> SteppedGame {
        SteppedGame { game: Game::from_position(turn.position), turn }
    }
}
