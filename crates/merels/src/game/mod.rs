//! A game with its history, and the ways to end it off the board.

mod saved;
mod stepped;
mod text;

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "serde")]
pub(crate) use self::saved::{OfferChange, SavedGame, VERSION};
pub use self::stepped::SteppedGame;
use crate::kernel::mix;
use crate::position::Repetitions;
use crate::{
    Error, GameError, GameResult, IllegalMove, LegalMoves, Move, Outcome, Position, Reason, Rules,
    Side,
};

/// A game from its first position on: moves, undo and redo, repetition, draw offers and the
/// outcome. A move costs the same however long the game has run.
///
/// ```
/// use merels::{Game, Reason, Rules, Side};
///
/// let mut game = Game::new(Rules::STANDARD);
/// game.play_text("d6")?;
/// game.play_text("f4")?;
/// assert_eq!(game.undo(), Some("f4".parse()?));
///
/// game.resign(Side::Black)?;
/// assert_eq!(game.result().to_string(), "1-0");
/// assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::Resignation));
/// # Ok::<(), merels::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    /// All moves, with those that `redo` can bring back.
    moves: Vec<Move>,
    /// The state before the first move, and after each one.
    states: Vec<Ply>,
    /// How many of `moves` stand on the board.
    played: usize,
    seen: Repetitions,
}

/// Where the game stands after some number of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ply {
    position: Position,
    occurrences: u32,
    /// A hash of all positions up to this one, or 0 if repetition does not draw.
    history: u64,
    offer: Option<Side>,
    outcome: Option<Outcome>,
}

impl Ply {
    #[inline(always)]
    fn new(position: Position, occurrences: u32, earlier: Option<&Ply>) -> Ply {
        let repeated = position.rules.draws_by_repetition(occurrences);
        let outcome = position.outcome().or(repeated.then_some(Outcome::draw(Reason::Repetition)));
        let offer = earlier.and_then(Ply::lasting_offer).filter(|_| outcome.is_none());
        let history = match position.rules.repetition() {
            0 => 0,
            limit => mix(earlier.map_or(limit.into(), |state| state.history) ^ position.key()),
        };
        Ply { position, occurrences, history, offer, outcome }
    }

    /// The offer that outlives the next move: an offer lapses when the other side moves, unless
    /// all that it could do was pass.
    #[inline]
    fn lasting_offer(&self) -> Option<Side> {
        self.offer.filter(|&side| side == self.position.side_to_move() || self.position.must_pass())
    }
}

impl Game {
    /// The most moves that a game can be saved or opened with, undone ones included.
    pub const MAX_SAVED_MOVES: usize = 1_000_000;

    /// A game from the empty board, with White to move.
    pub fn new(rules: Rules) -> Game {
        Game::from_position(Position::new(rules))
    }

    /// A game that begins in `start`, under its rules.
    pub fn from_position(start: Position) -> Game {
        let mut seen = Repetitions::new(128);
        let states = vec![Ply::new(start, seen.push(&start), None)];
        Game { moves: Vec::new(), states, played: 0, seen }
    }

    /// Forgets everything and begins again in `start`, reusing its memory.
    #[inline]
    pub fn restart(&mut self, start: Position) {
        self.seen.clear();
        self.moves.clear();
        self.states.clear();
        self.states.push(Ply::new(start, self.seen.push(&start), None));
        self.played = 0;
    }

    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.start().rules
    }

    /// The first position.
    #[inline]
    pub fn start(&self) -> &Position {
        &self.states[0].position
    }

    /// The present position.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.state().position
    }

    /// The moves that led to the present position.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.played]
    }

    /// The moves that [`redo`](Game::redo) would play again, the next one first.
    pub fn undone_moves(&self) -> &[Move] {
        &self.moves[self.played..]
    }

    /// The first position, and the one after each move up to the present.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Position> + DoubleEndedIterator {
        self.states[..=self.played].iter().map(|state| &state.position)
    }

    /// How often the present position has occurred, this time included.
    #[inline]
    pub fn occurrences(&self) -> u32 {
        self.state().occurrences
    }

    /// How often `position` has occurred up to the present, at a cost that does not grow.
    #[inline]
    pub fn occurrences_of(&self, position: &Position) -> u32 {
        self.seen.count(position)
    }

    /// The positions that would draw the game by repetition if they came once more, the latest
    /// first. Only those reached by the last `moves` moves are given, so pass `usize::MAX` for all.
    #[doc(hidden)]
    pub fn near_repetitions(&self, moves: usize) -> impl Iterator<Item = &Position> {
        let (rules, mut can_recur) = (self.rules(), self.rules().repetition() != 0);
        let states = self.states[..=self.played].iter().rev().take(moves);
        // Nothing from before a placement or a capture can occur again.
        states
            .take_while(move |state| {
                let is_quiet = state.position.quiet_turns() > 0;
                core::mem::replace(&mut can_recur, is_quiet)
            })
            .filter(move |state| rules.draws_by_repetition(state.occurrences + 1))
            .map(|state| &state.position)
    }

    /// A hash of what the repetition rule remembers after the first `moves` moves, or `None` if
    /// there are fewer. It tells a caller at once whether this game goes on from one that it saw.
    #[doc(hidden)]
    pub fn history_key(&self, moves: usize) -> Option<u64> {
        self.states[..=self.played].get(moves).map(|state| state.history)
    }

    /// How the game has ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state().outcome
    }

    /// The result, which is unfinished while the game goes on.
    pub fn result(&self) -> GameResult {
        self.outcome().into()
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// The legal moves: none once the game has ended, for whatever reason.
    #[inline]
    pub fn legal_moves(&self) -> LegalMoves {
        LegalMoves::new(self.position(), !self.is_over())
    }

    /// Checks that `mv` can be played now.
    ///
    /// # Errors
    /// Why it is illegal.
    #[inline]
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_over() { Err(IllegalMove::GameOver) } else { self.position().check(mv) }
    }

    /// Plays `mv`, and forgets any undone moves.
    ///
    /// # Errors
    /// Why the move is illegal. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.position().after(mv).map(|position| self.push(mv, position))
    }

    /// Adds a legal move, and the position that it leads to.
    #[inline(always)]
    fn push(&mut self, mv: Move, position: Position) {
        self.forget_undone();
        self.states.push(Ply::new(position, self.seen.push(&position), self.states.last()));
        self.moves.push(mv);
        self.played += 1;
    }

    /// Makes the [passes that are forced](Position::forced_passes), and says how many they were.
    /// A game never passes by itself. A pass that was undone is redone, so later moves are kept.
    pub fn make_forced_passes(&mut self) -> usize {
        let passes = 0..self.position().forced_passes();
        passes.take_while(|_| self.redo().is_some() || self.play(Move::PASS).is_ok()).count()
    }

    /// Reads a move as people type it, and plays it.
    ///
    /// # Errors
    /// If the text is no move, or the move is illegal.
    pub fn play_text(&mut self, text: &str) -> Result<Move, Error> {
        let mv = text.parse()?;
        self.play(mv)?;
        Ok(mv)
    }

    /// Takes back the last move, with any offer or ending that followed it. Returns the move,
    /// or `None` at the start. An earlier offer that no longer stands does not come back.
    pub fn undo(&mut self) -> Option<Move> {
        self.forget_ended_offer();
        self.step_back()
    }

    /// Goes back one move, to the state exactly as it is kept.
    fn step_back(&mut self) -> Option<Move> {
        self.played = self.played.checked_sub(1)?;
        self.seen.pop();
        Some(self.moves[self.played])
    }

    /// Brings back what [`undo`](Game::undo) took last. Returns the move, or `None` if there is
    /// none: any other change to the game forgets the undone moves.
    pub fn redo(&mut self) -> Option<Move> {
        let mv = *self.moves.get(self.played)?;
        self.played += 1;
        self.seen.push(&self.states[self.played].position);
        Some(mv)
    }

    /// `side` resigns, on either side's turn.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, side: Side) -> Result<Outcome, GameError> {
        self.declare(Outcome::win(!side, Reason::Resignation))
    }

    /// `side` loses on time. The host keeps the clock.
    ///
    /// # Errors
    /// If the game is over.
    pub fn time_out(&mut self, side: Side) -> Result<Outcome, GameError> {
        self.declare(Outcome::win(!side, Reason::Timeout))
    }

    /// `side` has left, and loses.
    ///
    /// # Errors
    /// If the game is over.
    pub fn abandon(&mut self, side: Side) -> Result<Outcome, GameError> {
        self.declare(Outcome::win(!side, Reason::Abandonment))
    }

    /// Ends the game off the board, as a record or an arbiter says: a win by resignation,
    /// timeout or abandonment, or a draw by agreement.
    ///
    /// # Errors
    /// If the game is over, or `outcome` is none of those.
    pub fn declare(&mut self, outcome: Outcome) -> Result<Outcome, GameError> {
        let is_agreement = outcome.reason == Reason::Agreement;
        if !outcome.reason.is_declared() || is_agreement != outcome.winner.is_none() {
            return Err(GameError::NotDeclarable { outcome });
        }
        self.set_offer(None)?;
        self.forget_undone();
        self.states[self.played].outcome = Some(outcome);
        Ok(outcome)
    }

    /// Withdraws an ending that was declared, and returns it. One on the board takes an undo.
    pub fn reopen(&mut self) -> Option<Outcome> {
        self.states[self.played].outcome.take_if(|outcome| outcome.reason.is_declared())
    }

    /// The side whose offer of a draw stands.
    pub fn draw_offer(&self) -> Option<Side> {
        self.state().offer
    }

    /// `side` offers a draw, on either side's turn. The offer lapses when the other side moves,
    /// but not when it passes. If the other side's own offer stands, the two agree and the game ends.
    ///
    /// # Errors
    /// If the game is over.
    pub fn offer_draw(&mut self, side: Side) -> Result<(), GameError> {
        if self.draw_offer() == Some(!side) {
            return self.accept_draw(side).map(|_| ());
        }
        self.set_offer(Some(side))
    }

    /// `side` accepts the other side's offer.
    ///
    /// # Errors
    /// If the game is over, or the other side has no offer standing.
    pub fn accept_draw(&mut self, side: Side) -> Result<Outcome, GameError> {
        self.check_offered_to(side)?;
        self.declare(Outcome::draw(Reason::Agreement))
    }

    /// `side` turns down the other side's offer.
    ///
    /// # Errors
    /// If the game is over, or the other side has no offer standing.
    pub fn decline_draw(&mut self, side: Side) -> Result<(), GameError> {
        self.check_offered_to(side)?;
        self.set_offer(None)
    }

    fn check_offered_to(&self, side: Side) -> Result<(), GameError> {
        if self.is_over() {
            return Err(GameError::GameOver);
        }
        if self.draw_offer() == Some(!side) { Ok(()) } else { Err(GameError::NoDrawOffer(side)) }
    }

    fn set_offer(&mut self, offer: Option<Side>) -> Result<(), GameError> {
        if self.is_over() {
            return Err(GameError::GameOver);
        }
        if offer != self.draw_offer() {
            self.forget_undone();
            // Renewing an offer that was declined must not make it seem to have stood throughout.
            if offer.is_some() && offer == self.earlier_state().and_then(|it| it.lasting_offer()) {
                self.forget_ended_offer();
            }
            self.states[self.played].offer = offer;
        }
        Ok(())
    }

    /// Erases an offer from before the last move, unless it still stands.
    fn forget_ended_offer(&mut self) {
        let standing = self.draw_offer();
        if let Some(earlier) = self.earlier_state() {
            earlier.offer = earlier.lasting_offer().filter(|&side| Some(side) == standing);
        }
    }

    fn earlier_state(&mut self) -> Option<&mut Ply> {
        self.states.get_mut(self.played.checked_sub(1)?)
    }

    #[inline]
    fn state(&self) -> &Ply {
        &self.states[self.played]
    }

    #[inline]
    fn forget_undone(&mut self) {
        self.moves.truncate(self.played);
        self.states.truncate(self.played + 1);
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Rules::STANDARD)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.played, &self.moves, &self.states) == (other.played, &other.moves, &other.states)
    }
}

impl Eq for Game {}
