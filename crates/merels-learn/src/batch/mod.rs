//! Many games, stepped together.

mod games;
mod opponent;
mod output;
mod packed;
mod saved;
mod slots;
mod workers;

use std::sync::OnceLock;

use merels::lanes::Width;
use merels::{Outcome, Point, Rules, Side, Step, Turn};
use merels_bots::Rng;
pub use opponent::Opponent;
pub use output::Output;
use serde::{Deserialize, Serialize};

use self::games::Games;
use self::slots::Slot;
use self::workers::Workers;
use crate::lanes::Runner;
use crate::{Actions, Episode, Error, States, memory};

/// Games that step together, and restart as they finish.
///
/// Each game has its own generator, so results do not depend on the number of threads.
#[derive(Debug)]
pub struct BatchEnv {
    rules: Rules,
    max_turns: Option<u32>,
    games: Games,
    /// What runs the games in lanes, under rules that allow it.
    runner: Option<Runner>,
    workers: Workers,
    /// What [`turns`](BatchEnv::turns) lends, until the games change.
    lent: OnceLock<Vec<Turn>>,
}

/// A game that the latest step ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finished {
    /// Its last state.
    pub turn: Turn,
    /// How often that had stood.
    #[serde(default = "saved::uncounted")]
    pub occurrences: u8,
    /// Who sees that state: the caller's side against an opponent, or else the side to move.
    pub player: Side,
    /// How it ended, or `None` if it was cut off by the limit on turns or by a deadlock.
    pub outcome: Option<Outcome>,
}

impl BatchEnv {
    /// The most games in one batch.
    pub const MAX_GAMES: usize = 1 << 20;

    /// `games` games on the empty board, on one thread and with no limit on turns.
    ///
    /// # Errors
    /// If `games` is out of range, or memory runs out.
    pub fn new(rules: Rules, games: usize, seed: u64) -> Result<BatchEnv, Error> {
        Error::check_range("the number of games", games, 1, BatchEnv::MAX_GAMES)?;
        let slots = (0..games)
            .map(|index| Slot::fresh(rules, usual_side(index), Rng::stream(seed, index as u64)));
        let (games, workers) = (Games::Slots(memory::collect(slots)?), Workers::new(1)?);
        let runner = Runner::new(rules, Width::default());
        Ok(BatchEnv { rules, max_turns: None, games, runner, workers, lent: OnceLock::new() })
    }

    /// For tests: steps the games in lanes of this width, or with `None` one by one.
    #[doc(hidden)]
    pub fn with_width(self, width: Option<Width>) -> BatchEnv {
        BatchEnv { runner: width.and_then(|width| Runner::new(self.rules, width)), ..self }
    }

    /// Gives the games the generators of `seed`, and leaves them where they stand.
    pub fn reseed(&mut self, seed: u64) {
        for game in 0..self.games.len() {
            *self.games.rng(game) = Rng::stream(seed, game as u64);
        }
    }

    /// Shares the games between `threads` threads.
    ///
    /// # Errors
    /// If `threads` is out of range, or they cannot be started.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.workers = Workers::new(threads)?;
        Ok(())
    }

    /// Cuts each game off after this many whole moves.
    ///
    /// # Errors
    /// If the limit is 0.
    pub fn set_max_turns(&mut self, max_turns: Option<u32>) -> Result<(), Error> {
        Error::check_range("max_turns", max_turns.unwrap_or(1) as usize, 1, u32::MAX as usize)?;
        self.max_turns = max_turns;
        Ok(())
    }

    /// The rules of all its games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many games it has.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The present state of each game.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = &Turn> {
        self.lent.get_or_init(|| self.games.turns().collect()).iter()
    }

    /// The present state of one game, if there is such a game.
    pub fn turn(&self, game: usize) -> Option<Turn> {
        (game < self.games.len()).then(|| self.games.turn(game))
    }

    /// A copy of the present states, to search from.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn states(&self) -> Result<States, Error> {
        States::new(self.rules, self.games.turns())
    }

    /// Begins a new game from each of `turns`, in which the caller plays the side to move.
    ///
    /// # Errors
    /// If their number or their rules are wrong, or one is over.
    pub fn set_turns(&mut self, turns: &[Turn]) -> Result<(), Error> {
        Error::check_length("the list of states", self.games.len(), turns.len())?;
        for (game, &turn) in turns.iter().enumerate() {
            let goes_on = Episode::new(turn).goes_on().then_some(()).ok_or(Error::StateIsOver);
            Error::check_rules(self.rules, turn.position().rules())
                .and(goes_on)
                .map_err(|error| error.in_game(game, false))?;
        }
        self.lent.take();
        for (game, &turn) in turns.iter().enumerate() {
            let (learner, rng) = (turn.position().side_to_move(), self.games.rng(game).clone());
            self.games.set(game, Slot::at(turn, learner, rng));
        }
        Ok(())
    }

    /// The games that the latest step ended, with their numbers.
    pub fn finished(&self) -> impl Iterator<Item = (usize, &Finished)> {
        self.games.finished()
    }

    /// A legal action for each game, chosen uniformly.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let mut actions = vec![0; self.games.len()];
        self.games.choose_at_random(&self.workers, &mut actions);
        actions
    }

    /// The same, for a batch that may not fit.
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(hidden)]
    pub fn try_random_actions(&mut self) -> Result<Vec<i64>, Error> {
        let mut actions = memory::repeat(0, self.games.len())?;
        self.games.choose_at_random(&self.workers, &mut actions);
        Ok(actions)
    }

    /// Restarts every game, with the generators of `seed` if it is given. Against an opponent,
    /// the caller is White in the even games and Black in the odd ones.
    ///
    /// # Errors
    /// If the opponent fails, or memory runs out.
    pub fn reset<E: From<Error>>(
        &mut self,
        seed: Option<u64>,
        opponent: Opponent<'_, E>,
    ) -> Result<(), E> {
        self.reset_games(|game| Some(usual_side(game)), seed, opponent)
    }

    /// Restarts only the games for whose numbers `side_in` gives a side, which the caller plays.
    ///
    /// # Errors
    /// As [`reset`](BatchEnv::reset).
    pub fn reset_games<E: From<Error>>(
        &mut self,
        side_in: impl Fn(usize) -> Option<Side> + Sync,
        seed: Option<u64>,
        opponent: Opponent<'_, E>,
    ) -> Result<(), E> {
        self.all_or_nothing(opponent, |env, opponent| {
            for game in 0..env.games.len() {
                let Some(side) = side_in(game) else { continue };
                let own = env.games.rng(game).clone();
                let rng = seed.map_or(own, |seed| Rng::stream(seed, game as u64));
                env.games.set(game, Slot::fresh(env.rules, side, rng));
            }
            env.reply(opponent, None, &|game| side_in(game).is_some())
        })
    }

    /// Makes one step in each game, and lets `opponent` reply. A game that ends restarts at once,
    /// with colours swapped.
    ///
    /// # Errors
    /// If an action is missing or illegal, or the opponent fails. Nothing has then changed.
    pub fn step<E: From<Error>>(
        &mut self,
        actions: &[i64],
        opponent: Opponent<'_, E>,
    ) -> Result<(), E> {
        Error::check_length("the list of actions", self.games.len(), actions.len())?;
        let (max_turns, has_opponent) = (self.max_turns, !matches!(opponent, Opponent::Nobody));
        let ids = Actions::of(self.rules.board());
        if let Some(runner) = self.runner.filter(|_| !has_opponent) {
            if let Games::Slots(_) = self.games {
                // So that a refused step leaves even the stored form as it is.
                ids.check_each(self.games.turns(), actions)?;
            }
            let packed = self.games.packed(runner)?;
            self.lent.take();
            return Ok(packed.step(&self.workers, actions, max_turns)?);
        }
        let mut steps = memory::repeat(Step::Place(Point::A7), actions.len())?;
        if !slots::check(ids, self.games.slots()?, actions, &mut steps) {
            ids.check_each(self.games.turns(), actions)?;
        }
        self.all_or_nothing(opponent, |env, opponent| {
            let share = env.workers.share_of(steps.len());
            let jobs = env.games.slots()?.chunks_mut(share).zip(steps.chunks(share));
            env.workers
                .run(jobs, |(slots, steps)| slots::play(slots, steps, max_turns, has_opponent));
            if has_opponent {
                env.reply(opponent, max_turns, &|_| true)?;
                let ended = env.games.slots()?.iter_mut().filter(|slot| slot.has_ended(max_turns));
                ended.for_each(|slot| slot.restart(true));
                env.reply(opponent, None, &|_| true)?;
            }
            Ok(())
        })
    }
}

fn usual_side(game: usize) -> Side {
    Side::BOTH[game % 2]
}
