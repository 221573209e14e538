//! The questions that tables answer.

use merels::{Game, Move, Position, Rules, Turn};

use crate::error::Result;
use crate::placing::Prover;
use crate::proofs::is_placing;
use crate::scope::check_serves;
use crate::sector::successors;
use crate::{History, Tables, Value, Verdict};

impl Tables {
    /// Checks that they are true under `rules`.
    ///
    /// # Errors
    /// If they are not.
    pub fn check_rules(&self, rules: Rules) -> Result<()> {
        check_serves(self.rules(), rules)
    }

    /// The value of `position` with its quiet counter, and its distance.
    ///
    /// A position has no history: for a game, use [`probe_game`](Tables::probe_game). One with
    /// pieces in hand is searched, which early in a game can take long.
    ///
    /// # Errors
    /// If the tables are for other rules, lack a sector that is needed, or are damaged.
    pub fn probe(&self, position: &Position) -> Result<Verdict> {
        self.probe_while(position, &mut || true)
    }

    /// The same, but a search asks `goes_on` every millisecond or so, and fails with
    /// [`Stopped`](crate::Error::Stopped) if that says no. What it has proved is kept, so the next
    /// call goes on from there.
    ///
    /// # Errors
    /// As [`probe`](Tables::probe), or if it is stopped.
    pub fn probe_while(
        &self,
        position: &Position,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Verdict> {
        self.check_rules(position.rules())?;
        if let Some(value) = Value::of_ended(position) {
            return Ok(Verdict::new(value, 0));
        }
        if is_placing(position) {
            return Ok(Verdict {
                value: Prover::new(self, goes_on)?.value(position)?,
                distance: None,
            });
        }
        Ok(self.stored(position)?.within(position.turns_until_draw()))
    }

    /// The value alone, which is often quicker to find.
    ///
    /// # Errors
    /// As [`probe`](Tables::probe).
    pub fn value(&self, position: &Position) -> Result<Value> {
        let needs_no_distance =
            position.quiet_turns() == 0 || position.turns_until_draw().is_none();
        if needs_no_distance && self.covers(position) {
            self.check_rules(position.rules())?;
            return self.stored_value(position);
        }
        Ok(self.probe(position)?.value)
    }

    /// Whether the mover gets at least `value`. While placing, it is half the work of a probe.
    ///
    /// # Errors
    /// As [`probe_while`](Tables::probe_while).
    pub fn reaches(
        &self,
        position: &Position,
        value: Value,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<bool> {
        self.check_rules(position.rules())?;
        match is_placing(position) {
            true => Prover::new(self, goes_on)?.reaches(position, value),
            false => Ok(self.value(position)? >= value),
        }
    }

    /// Each legal move with what it is worth to the mover, the best first.
    ///
    /// # Errors
    /// As [`probe`](Tables::probe).
    pub fn probe_moves(&self, position: &Position) -> Result<Vec<(Move, Verdict)>> {
        self.probe_completions(&Turn::new(*position), &mut History::default(), &mut || true)
    }

    /// The verdict on `game`, whose repetitions may draw what its position alone would win. Once
    /// it is over, for any reason, that is its result.
    ///
    /// # Errors
    /// As [`probe`](Tables::probe).
    pub fn probe_game(&self, game: &Game) -> Result<Verdict> {
        self.probe_turn(&Turn::new(*game.position()), &mut History::of(game), &mut || true)
    }

    /// Each legal move of `game` with what it is worth to the mover, the best first.
    ///
    /// # Errors
    /// As [`probe`](Tables::probe).
    pub fn probe_game_moves(&self, game: &Game) -> Result<Vec<(Move, Verdict)>> {
        self.probe_completions(&Turn::new(*game.position()), &mut History::of(game), &mut || true)
    }

    /// The verdict on a turn that may have a capture pending, at the end of `history`. It stops as
    /// [`probe_while`](Tables::probe_while) does.
    ///
    /// # Errors
    /// As [`probe_while`](Tables::probe_while).
    pub fn probe_turn(
        &self,
        turn: &Turn,
        history: &mut History,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Verdict> {
        let position = turn.position();
        if let Some(outcome) = history.outcome {
            self.check_rules(position.rules())?;
            let value =
                |winner| if winner == position.side_to_move() { Value::Win } else { Value::Loss };
            return Ok(Verdict::new(outcome.winner.map_or(Value::Draw, value), 0));
        }
        if turn.partial_move().is_none() {
            let stored = self.probe_while(position, goes_on)?;
            // Repetition makes draws, and never anything else of one.
            if stored.distance.is_none() || !history.has_near_repetitions() {
                return Ok(stored);
            }
        }
        Ok(self.best_completions(turn, history, goes_on)?.first().map_or(Verdict::DRAW, |it| it.1))
    }

    /// The moves that such a turn can become, as [`probe_moves`](Tables::probe_moves) gives them.
    ///
    /// # Errors
    /// As [`probe_while`](Tables::probe_while).
    pub fn probe_completions(
        &self,
        turn: &Turn,
        history: &mut History,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<(Move, Verdict)>> {
        self.completions(turn, history, goes_on, |_, _| true)
    }

    /// The same, but without some of the moves that cannot be better than the first. Under
    /// `repetition` it is those that take the longest to work out.
    ///
    /// # Errors
    /// As [`probe_while`](Tables::probe_while).
    #[doc(hidden)]
    pub fn best_completions(
        &self,
        turn: &Turn,
        history: &mut History,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<(Move, Verdict)>> {
        // A history can put off a win or a loss, or make a draw of it.
        let may_be_best =
            |stored: Verdict, best: Verdict| stored >= best || best.value == Value::Loss;
        self.completions(turn, history, goes_on, may_be_best)
    }

    /// `is_wanted` is given a move's verdict with no history, and the best true one so far.
    fn completions(
        &self,
        turn: &Turn,
        history: &mut History,
        goes_on: &mut dyn FnMut() -> bool,
        is_wanted: fn(Verdict, Verdict) -> bool,
    ) -> Result<Vec<(Move, Verdict)>> {
        let (position, mut stored) = (turn.position(), Vec::new());
        self.check_rules(position.rules())?;
        let is_open = |&(mv, _): &(Move, Position)| {
            history.outcome.is_none() && turn.step_towards(mv).is_some()
        };
        for (mv, next) in successors(position).filter(is_open) {
            let verdict = if is_placing(position) {
                Verdict { value: -self.probe_while(&next, goes_on)?.value, distance: None }
            } else {
                self.worth_of_shift(mv, &next)?
            };
            stored.push((mv, verdict));
        }
        let best_first = |&(mv, verdict): &(Move, Verdict)| (std::cmp::Reverse(verdict), mv);
        stored.sort_by_key(best_first);
        if !history.has_near_repetitions() || is_placing(position) {
            return Ok(stored);
        }
        let (mut moves, mut best) = (Vec::new(), None);
        for (mv, mut verdict) in stored {
            if best.is_some_and(|best| !is_wanted(verdict, best)) {
                break;
            }
            if let Some(next) = position.after(mv).ok().filter(|_| !mv.is_capture()) {
                verdict = history.correct(self, &next, goes_on)?.a_turn_earlier();
            }
            best = best.max(Some(verdict));
            moves.push((mv, verdict));
        }
        moves.sort_by_key(best_first);
        Ok(moves)
    }

    /// What a move of the moving phase, which leads to `next`, is worth to the mover.
    pub(crate) fn worth_of_shift(&self, mv: Move, next: &Position) -> Result<Verdict> {
        Ok(match mv.is_capture() {
            true => Verdict::new(-self.value(next)?, 1),
            false => self.probe(next)?.a_turn_earlier(),
        })
    }
}
