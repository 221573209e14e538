//! One game, played by steps.

use merels::{Game, IllegalMove, Move, Outcome, Position, Side, Step, Stored, Turn};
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

/// A [`Turn`] with just enough history to honour the repetition rule, in constant memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Episode {
    turn: Turn,
    outcome: Option<Outcome>,
    turns: u64,
    /// The game since its last placement or capture, if repetition can end it.
    recent: Option<Box<Game>>,
}

impl Episode {
    /// An episode that begins at `turn`.
    pub fn new(turn: Turn) -> Episode {
        let position = *turn.position();
        let recent =
            (position.rules().repetition() != 0).then(|| Box::new(Game::from_position(position)));
        Episode { turn, outcome: position.outcome(), turns: 0, recent }
    }

    /// The present state.
    #[inline]
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// How it has ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many whole moves have been played.
    #[inline]
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The positions that could come back, up to the present one, if repetition can end it.
    pub(crate) fn repeatable(&self) -> impl Iterator<Item = &Position> {
        self.recent.iter().flat_map(|game| game.positions())
    }

    /// More bytes than a move by each side can add to its history, whose lists grow by doubling.
    pub(crate) fn most_growth(&self) -> usize {
        const EMPTY: usize = 2048;
        const POSITION: usize = 2 * size_of::<Position>() + 32;
        self.recent.as_ref().map_or(0, |game| EMPTY + 2 * POSITION * game.moves().len())
    }

    /// Makes the step with this id.
    pub fn apply(&mut self, action: i64) -> Result<(), Error> {
        let step = Actions::of(self.turn.position().board()).step(&self.turn, action)?;
        self.play(step).map_err(|reason| Error::IllegalAction { action, step, reason })
    }

    /// Makes one step.
    #[inline(always)]
    pub fn play(&mut self, step: Step) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let Episode { turn: present, outcome, turns, recent } = self;
        let before = *present;
        before.specialised(
            #[inline(always)]
            |mut turn| {
                let finished = turn.play(step)?;
                *present = turn;
                let Some(mv) = finished else { return Ok(()) };
                *turns = turns.saturating_add(1);
                *outcome = match recent {
                    None => turn.position().outcome(),
                    Some(game) => follow(game, mv, present.position()),
                };
                Ok(())
            },
        )
    }

    /// Has `bot` play a whole move, at the start of a turn.
    pub fn play_bot(&mut self, bot: &mut dyn Bot, rng: &mut Rng) -> Result<(), IllegalMove> {
        let position = *self.turn.position();
        let chosen = match &self.recent {
            Some(game) => bot.choose(game, rng),
            None => bot.choose(&Game::from_position(position), rng),
        };
        position.steps(chosen.ok_or(IllegalMove::GameOver)?)?.try_for_each(|step| self.play(step))
    }
}

/// The episode that has made a game's moves. Only endings on the board carry over.
impl From<&Game> for Episode {
    fn from(game: &Game) -> Episode {
        let mut episode = Episode::new(Turn::new(*game.position()));
        if let Some(recent) = &mut episode.recent {
            recent.restart(*game.start());
            for (&mv, position) in game.moves().iter().zip(game.positions().skip(1)) {
                episode.outcome = follow(recent, mv, position);
            }
        }
        Episode { turns: game.moves().len() as u64, ..episode }
    }
}

/// Brings the recent history to `position`, which `mv` has led to, and gives its outcome.
fn follow(recent: &mut Game, mv: Move, position: &Position) -> Option<Outcome> {
    if position.quiet_turns() == 0 || recent.play(mv).is_err() {
        recent.restart(*position);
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
    fn from(Episode { turn, turns, recent, .. }: Episode) -> Saved {
        Saved { version: Episode::VERSION, turn, turns, recent }
    }
}

impl TryFrom<Saved> for Episode {
    type Error = merels::FormatError;

    fn try_from(Saved { version, turn, turns, recent }: Saved) -> Result<Episode, Self::Error> {
        merels::FormatError::check_version(Episode::FORMAT, version, Episode::VERSION)?;
        let fresh = Episode::new(turn);
        let present = |game: &Option<Box<Game>>| game.as_ref().map(|game| *game.position());
        if present(&recent) != present(&fresh.recent) {
            return Err(merels::FormatError::Corrupt("its history does not lead to its position"));
        }
        let outcome = recent.as_ref().map_or(fresh.outcome, |game| game.outcome());
        Ok(Episode { turn, outcome, turns, recent })
    }
}
