//! Games of a network against itself, and what they teach it.

use std::ops::Range;

use merels::{Outcome, Side, Turn};
use rand_xoshiro::rand_core::Rng;

use crate::search::{Chance, Forest, Job, USUAL_BATCH, chance_for};
use crate::{Decision, Episode, Error, Gumbel, Network, Search, memory, rewards};

/// One step of a game, to train on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The state before it.
    pub turn: Turn,
    /// How often that had stood.
    pub occurrences: u8,
    /// The action, the policy to learn, and the search's value.
    pub decision: Decision,
    /// The game's result for the player who acted. If the game was cut short, it is the value
    /// that the last search found.
    pub value: f32,
}

/// A game of self-play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trajectory {
    /// Its number, which with the seed decides its noise.
    pub index: u64,
    /// Its steps, after any random ones.
    pub samples: Vec<Sample>,
    /// How it ended, or `None` if it was cut short.
    pub outcome: Option<Outcome>,
}

/// The settings of self-play.
///
/// ```
/// use merels::{Position, Rules, Turn};
/// use merels_learn::{Predictions, SelfPlay};
///
/// let mut no_idea = |turns: &[Turn]| {
///     Predictions::new(turns, &vec![1.0; turns.len() * 90], &vec![0.0; turns.len()])
/// };
/// let games = SelfPlay::new(Position::new(Rules::THREE).into()).seed(7).play(0..10, &mut no_idea)?;
/// assert!(games.iter().all(|game| game.samples.len() >= 6));
/// # Ok::<(), merels_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfPlay {
    starts: Vec<Turn>,
    search: Search,
    seed: u64,
    batch: usize,
    max_turns: u32,
    random_turns: u16,
}

impl SelfPlay {
    /// Games from `start` with Gumbel search and seed 0, 256 at once, of 300 turns at most.
    pub fn new(start: Turn) -> SelfPlay {
        SelfPlay::from_starts(vec![start])
    }

    /// The same, with games that begin from each of `starts` in turn, by their numbers.
    pub fn from_starts(starts: Vec<Turn>) -> SelfPlay {
        let search = Search::Gumbel(Gumbel::default());
        SelfPlay { starts, search, seed: 0, batch: USUAL_BATCH, max_turns: 300, random_turns: 0 }
    }

    /// How each action is chosen.
    pub fn search(self, search: Search) -> SelfPlay {
        SelfPlay { search, ..self }
    }

    /// What decides the noise.
    pub fn seed(self, seed: u64) -> SelfPlay {
        SelfPlay { seed, ..self }
    }

    /// How many games are played at once, which is the most states that the network is given.
    pub fn batch(self, batch: usize) -> SelfPlay {
        SelfPlay { batch, ..self }
    }

    /// After how many whole moves of the network a game is cut short.
    pub fn max_turns(self, max_turns: u32) -> SelfPlay {
        SelfPlay { max_turns, ..self }
    }

    /// Each game begins with from none to this many random moves, so that the network also
    /// meets positions that it would not play into.
    pub fn random_turns(self, random_turns: u16) -> SelfPlay {
        SelfPlay { random_turns, ..self }
    }

    /// Plays the games with these numbers, and gives them in order. A game depends on its number
    /// and the network's answers alone, so any sharing of the numbers gives the same games.
    ///
    /// # Errors
    /// If a setting is out of range, the network fails, or memory runs out.
    pub fn play<N: Network>(
        &self,
        games: Range<u64>,
        network: &mut N,
    ) -> Result<Vec<Trajectory>, N::Error> {
        let mut played = Vec::new();
        self.play_each(games, network, |game| Ok(memory::push(&mut played, game)?))?;
        played.sort_unstable_by_key(|game| game.index);
        Ok(played)
    }

    /// Plays the same games, and gives each to `take` as it ends.
    ///
    /// # Errors
    /// Those of [`play`](SelfPlay::play), or the first of `take`.
    pub fn play_each<N: Network>(
        &self,
        games: Range<u64>,
        network: &mut N,
        mut take: impl FnMut(Trajectory) -> Result<(), N::Error>,
    ) -> Result<(), N::Error> {
        Error::check_range("max_turns", self.max_turns as usize, 1, u32::MAX as usize)?;
        Error::check_range("the number of starts", self.starts.len(), 1, u32::MAX as usize)?;
        for start in &self.starts {
            Error::check_rules(self.starts[0].position().rules(), start.position().rules())?;
            Episode::new(*start).goes_on().then_some(()).ok_or(Error::StateIsOver)?;
        }
        let jobs = games.map(|index| self.begin(index));
        Forest::new(self.search, self.batch)?.work(jobs, network, |game| take(game.end()))
    }

    fn begin(&self, index: u64) -> Running {
        let mut start = self.starts[(index % self.starts.len() as u64) as usize];
        let (mut turn, mut chance) = (start, chance_for(self.seed, index));
        let mut turns_left = chance.next_u32() % (u32::from(self.random_turns) + 1);
        while turns_left > 0
            && let Some(step) = turn.random_step(|| chance.next_u32())
        {
            if matches!(turn.play(step), Ok(Some(_))) && Episode::new(turn).goes_on() {
                (start, turns_left) = (turn, turns_left - 1);
            }
        }
        let (episode, max_turns) = (Episode::new(start), self.max_turns.into());
        Running { index, episode, chance, max_turns, samples: Vec::new() }
    }
}

struct Running {
    index: u64,
    episode: Episode,
    chance: Chance,
    max_turns: u64,
    samples: Vec<Sample>,
}

impl Job for Running {
    fn episode(&self) -> &Episode {
        &self.episode
    }

    fn chance(&mut self) -> Option<&mut Chance> {
        Some(&mut self.chance)
    }

    fn accept(&mut self, decision: Decision) -> Result<bool, Error> {
        let (turn, occurrences) = (*self.episode.turn(), self.episode.occurrences());
        self.episode.apply(decision.action as i64)?;
        memory::push(&mut self.samples, Sample { turn, occurrences, decision, value: 0.0 })?;
        Ok(self.episode.goes_on() && self.episode.turns() < self.max_turns)
    }
}

impl Running {
    fn end(self) -> Trajectory {
        let Running { index, episode, mut samples, .. } = self;
        let for_white = |sample: &Sample, value: f32| match sample.turn.position().side_to_move() {
            Side::White => value,
            Side::Black => -value,
        };
        let (outcome, last) = (episode.outcome(), samples.last());
        let guess = last.filter(|_| outcome.is_none()).map(|it| for_white(it, it.decision.value));
        let result = guess.unwrap_or(rewards(outcome)[0]);
        for sample in &mut samples {
            // Adding zero turns -0 into 0.
            sample.value = for_white(sample, result) + 0.0;
        }
        Trajectory { index, samples, outcome }
    }
}
