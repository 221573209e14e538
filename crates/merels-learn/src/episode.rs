//! One game, played by steps.

use merels::{Game, IllegalMove, Move, Outcome, Position, Side, Step, SteppedGame, Stored, Turn};
use merels_bots::{Bot, Rng};
use serde::{Deserialize, Serialize};

use crate::{Actions, Error};

/// For White and for Black: 1 for a win, -1 for a loss, and otherwise 0.
pub fn rewards(outcome: Option<Outcome>) -> [f32; 2] {
    match outcome.and_then(|outcome| outcome.winner) {
        Some(Side::White) => [1.0, -1.0],
        Some(Side::Black) => [-1.0, 1.0],
        None => [0.0, 0.0],
    }
}

/// A [`Turn`] with just enough history to honour the repetition rule, in constant memory. It makes
/// forced passes itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Episode {
    play: Play,
    outcome: Option<Outcome>,
    turns: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Play {
    /// Repetition cannot end it.
    WithoutHistory(Turn),
    /// The game since its last placement or capture.
    Recent(Box<SteppedGame>),
}

impl Episode {
    /// An episode that begins at `turn`, or after the passes that are forced there.
    pub fn new(turn: Turn) -> Episode {
        let mut episode = Episode::at(turn);
        episode.make_forced_passes();
        episode
    }

    fn at(turn: Turn) -> Episode {
        let play = match turn.position().rules().repetition() {
            0 => Play::WithoutHistory(turn),
            _ => Play::Recent(Box::new(turn.into())),
        };
        Episode { play, outcome: turn.position().outcome(), turns: 0 }
    }

    /// The present state.
    #[inline]
    pub fn turn(&self) -> &Turn {
        match &self.play {
            Play::WithoutHistory(turn) => turn,
            Play::Recent(recent) => recent.turn(),
        }
    }

    /// How it has ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether it has not ended, and yet no action is left, since both sides would pass for ever.
    /// It then counts as cut off.
    #[inline]
    pub fn is_deadlocked(&self) -> bool {
        self.turn().position().is_deadlocked()
    }

    /// How many whole moves have been played, passes included.
    #[inline]
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// How often the present position has stood, as the repetition rule counts. It is 1 in
    /// mid-turn, and under rules without repetition.
    #[inline]
    pub fn occurrences(&self) -> u8 {
        let counted = self.recent().filter(|_| self.turn().partial_move().is_none());
        counted.map_or(1, |game| game.occurrences().try_into().unwrap_or(u8::MAX))
    }

    /// The game since its last placement or capture, up to the start of this turn. Under rules
    /// without repetition no moves are kept, so it begins there.
    pub fn history(&self) -> Game {
        self.recent().cloned().unwrap_or_else(|| Game::from_position(*self.turn().position()))
    }

    /// Whether an action can be taken.
    #[inline]
    pub(crate) fn goes_on(&self) -> bool {
        self.outcome.is_none() && !self.is_deadlocked()
    }

    /// The game since its last placement or capture, if repetition can end it.
    #[inline]
    pub(crate) fn recent(&self) -> Option<&Game> {
        match &self.play {
            Play::WithoutHistory(_) => None,
            Play::Recent(recent) => Some(recent.game()),
        }
    }

    /// The episode at `turn` after so many moves. It asks for its history only if it keeps one.
    pub(crate) fn resume(turn: Turn, turns: u64, history: impl FnOnce() -> Game) -> Episode {
        let mut episode = Episode { turns, ..Episode::at(turn) };
        // A capture is sure to follow a partial move, and then no position can come back.
        if let (Play::Recent(recent), None) = (&mut episode.play, turn.partial_move()) {
            **recent = SteppedGame::new(history());
        }
        episode
    }

    /// More bytes than a move by each side can add to its history, whose lists grow by doubling.
    pub(crate) fn most_growth(&self) -> usize {
        const EMPTY: usize = 2048;
        const POSITION: usize = 2 * size_of::<Position>() + 32;
        self.recent().map_or(0, |game| EMPTY + 2 * POSITION * game.moves().len())
    }

    /// Makes the step with this id.
    ///
    /// # Errors
    /// If the board has no such id, or its step is illegal.
    pub fn apply(&mut self, action: i64) -> Result<(), Error> {
        let step = Actions::of(self.turn().position().board()).step(self.turn(), action)?;
        self.play(step).map_err(|reason| Error::IllegalAction { action, step, reason })
    }

    /// Makes a whole move, at the start of a turn, and any passes that are then forced.
    pub(crate) fn play_move(&mut self, mv: Move) -> Result<(), Error> {
        self.play_steps_of(mv).map_err(|reason| Error::IllegalMove { mv, reason })
    }

    fn play_steps_of(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let position = *self.turn().position();
        position.steps(mv)?.try_for_each(|step| self.play(step))
    }

    /// Makes one step, and any passes that are then forced.
    ///
    /// # Errors
    /// Why the step is illegal.
    #[inline(always)]
    pub fn play(&mut self, step: Step) -> Result<(), IllegalMove> {
        self.play_one(step)?;
        if self.turn().position().rules().is_regional() {
            self.make_forced_passes();
        }
        Ok(())
    }

    #[inline(never)]
    fn make_forced_passes(&mut self) {
        // A repetition may end the game before the last of them.
        _ = (0..self.turn().position().forced_passes()).try_for_each(|_| self.play_one(Step::Pass));
    }

    #[inline(always)]
    fn play_one(&mut self, step: Step) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let Episode { play, outcome, turns } = self;
        let finished = match play {
            Play::WithoutHistory(present) => { *present }.specialised(
                #[inline(always)]
                |mut turn| {
                    let finished = turn.play(step)?;
                    *present = turn;
                    if finished.is_some() {
                        *outcome = turn.position().outcome();
                    }
                    Ok(finished)
                },
            )?,
            Play::Recent(recent) => {
                recent.play(step)?.inspect(|_| *outcome = recent.update(forget_the_unrepeatable))
            }
        };
        *turns = turns.saturating_add(finished.is_some().into());
        Ok(())
    }

    /// Has `bot` play a whole move, at the start of a turn. If the other side must then pass, it
    /// is the bot's turn again.
    ///
    /// # Errors
    /// If the game is over or deadlocked, or the move is illegal.
    pub fn play_bot(&mut self, bot: &mut dyn Bot, rng: &mut Rng) -> Result<(), IllegalMove> {
        if !self.goes_on() {
            return Err(IllegalMove::GameOver);
        }
        let position = *self.turn().position();
        let chosen = match self.recent() {
            Some(game) => bot.choose(game, rng),
            None => bot.choose(&Game::from_position(position), rng),
        };
        self.play_steps_of(chosen.ok_or(IllegalMove::GameOver)?)
    }
}

/// The episode that has made a game's moves. Only endings on the board carry over.
impl From<&Game> for Episode {
    fn from(game: &Game) -> Episode {
        let mut episode = Episode::at(Turn::new(*game.position()));
        if let Play::Recent(recent) = &mut episode.play {
            let since = game.positions().enumerate().rfind(|(_, it)| it.quiet_turns() == 0);
            let (played, start) = since.unwrap_or((0, game.start()));
            episode.outcome = recent.update(|recent| {
                recent.restart(*start);
                let replayed = game.moves()[played..].iter().try_for_each(|&mv| recent.play(mv));
                debug_assert!(replayed.is_ok(), "a game's moves are legal");
                recent.outcome()
            });
        }
        episode.turns = game.moves().len() as u64;
        episode.make_forced_passes();
        episode
    }
}

/// Restarts `recent` if its last move has placed or captured, and gives its outcome.
fn forget_the_unrepeatable(recent: &mut Game) -> Option<Outcome> {
    if recent.position().quiet_turns() == 0 {
        recent.restart(*recent.position());
    }
    recent.outcome()
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Episode", deny_unknown_fields)]
struct Saved {
    version: u32,
    turn: Turn,
    turns: u64,
    recent: Option<Box<Game>>,
}

impl Stored for Episode {
    const FORMAT: &'static str = "episode";
    const VERSION: u32 = 1;
}

impl From<Episode> for Saved {
    fn from(episode: Episode) -> Saved {
        let recent = episode.recent().cloned().map(Box::new);
        Saved { version: Episode::VERSION, turn: *episode.turn(), turns: episode.turns, recent }
    }
}

impl TryFrom<Saved> for Episode {
    type Error = merels::FormatError;

    fn try_from(Saved { version, turn, turns, recent }: Saved) -> Result<Episode, Self::Error> {
        merels::FormatError::check_version(Episode::FORMAT, version, Episode::VERSION)?;
        let corrupt = merels::FormatError::Corrupt("its history does not lead to its position");
        let fresh = Episode { turns, ..Episode::at(turn) };
        if recent.as_deref().map(Game::position) != fresh.recent().map(Game::position) {
            return Err(corrupt);
        }
        let passed = |mut episode: Episode| {
            episode.make_forced_passes();
            episode
        };
        let Some(game) = recent else { return Ok(passed(fresh)) };
        let (outcome, mut recent) = (game.outcome(), Box::new(SteppedGame::new(*game)));
        for step in turn.partial_move().into_iter().flat_map(Move::written_steps) {
            recent.play(step).map_err(|_| corrupt)?;
        }
        Ok(passed(Episode { play: Play::Recent(recent), outcome, turns }))
    }
}
