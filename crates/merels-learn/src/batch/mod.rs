//! Many games, stepped together.

mod loops;
mod opponent;
mod output;
mod saved;
mod workers;

use merels::{Outcome, Point, Position, Rules, Side, Step, Turn};
use merels_bots::Rng;
pub use opponent::Opponent;
pub use output::Output;
use serde::{Deserialize, Serialize};

use self::workers::Workers;
use crate::{Actions, Episode, Error, memory};

/// Games that step together, and restart as they finish.
///
/// Each game has its own generator, so results do not depend on the number of threads.
#[derive(Debug)]
pub struct BatchEnv {
    rules: Rules,
    max_turns: Option<u32>,
    slots: Vec<Slot>,
    workers: Workers,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Slot {
    episode: Episode,
    rng: Rng,
    /// The side that the caller plays, when there is an opponent.
    learner: Side,
    /// The game that the latest step ended.
    finished: Option<Box<Finished>>,
}

/// A game that the latest step ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finished {
    /// Its last state.
    pub turn: Turn,
    /// Who sees that state: the caller's side against an opponent, or else the side to move.
    pub player: Side,
    /// How it ended, or `None` if it was cut off by the limit on turns or by a deadlock.
    pub outcome: Option<Outcome>,
}

impl Slot {
    #[inline]
    fn side_to_move(&self) -> Side {
        self.episode.turn().position().side_to_move()
    }

    #[inline(always)]
    fn has_ended(&self, max_turns: Option<u32>) -> bool {
        !self.episode.goes_on() || max_turns.is_some_and(|most| self.episode.turns() >= most.into())
    }

    fn restart(&mut self, has_opponent: bool) {
        let (turn, outcome) = (*self.episode.turn(), self.episode.outcome());
        let player = if has_opponent { self.learner } else { self.side_to_move() };
        self.finished = Some(Box::new(Finished { turn, player, outcome }));
        self.episode = Episode::new(Position::new(turn.position().rules()).into());
        self.learner = !self.learner;
    }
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
            .map(|index| fresh_slot(rules, usual_side(index), Rng::stream(seed, index as u64)));
        let slots = memory::collect(slots)?;
        Ok(BatchEnv { rules, max_turns: None, slots, workers: Workers::new(1)? })
    }

    /// Gives the games the generators of `seed`, and leaves them where they stand.
    pub fn reseed(&mut self, seed: u64) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            slot.rng = Rng::stream(seed, index as u64);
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

    /// The present state of each game.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = &Turn> {
        self.slots.iter().map(|slot| slot.episode.turn())
    }

    /// The present state of one game, if there is such a game.
    pub fn turn(&self, game: usize) -> Option<&Turn> {
        self.slots.get(game).map(|slot| slot.episode.turn())
    }

    /// Begins a new game from each of `turns`, in which the caller plays the side to move.
    ///
    /// # Errors
    /// If their number or their rules are wrong, or one is over.
    pub fn set_turns(&mut self, turns: &[Turn]) -> Result<(), Error> {
        Error::check_length("the list of states", self.slots.len(), turns.len())?;
        for (game, &turn) in turns.iter().enumerate() {
            let goes_on = Episode::new(turn).goes_on().then_some(()).ok_or(Error::StateIsOver);
            Error::check_rules(self.rules, turn.position().rules())
                .and(goes_on)
                .map_err(|error| error.in_game(game, false))?;
        }
        for (slot, &turn) in self.slots.iter_mut().zip(turns) {
            (slot.episode, slot.finished) = (Episode::new(turn), None);
        }
        Ok(())
    }

    /// The games that the latest step ended, with their numbers.
    pub fn finished(&self) -> impl Iterator<Item = (usize, &Finished)> {
        self.slots
            .iter()
            .enumerate()
            .filter_map(|(game, slot)| Some((game, slot.finished.as_deref()?)))
    }

    /// A legal action for each game, chosen uniformly.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let mut actions = vec![0; self.slots.len()];
        self.choose_at_random(&mut actions);
        actions
    }

    /// The same, for a batch that may not fit.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn try_random_actions(&mut self) -> Result<Vec<i64>, Error> {
        let mut actions = memory::repeat(0, self.slots.len())?;
        self.choose_at_random(&mut actions);
        Ok(actions)
    }

    fn choose_at_random(&mut self, actions: &mut [i64]) {
        let ids = Actions::of(self.rules.board());
        let share = self.workers.share_of(actions.len());
        self.workers.run(
            self.slots.chunks_mut(share).zip(actions.chunks_mut(share)),
            |(slots, actions)| loops::choose_at_random(ids, slots, actions),
        );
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
            for (game, slot) in env.slots.iter_mut().enumerate() {
                let Some(side) = side_in(game) else { continue };
                let rng = seed.map_or(slot.rng.clone(), |seed| Rng::stream(seed, game as u64));
                *slot = fresh_slot(env.rules, side, rng);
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
        Error::check_length("the list of actions", self.slots.len(), actions.len())?;
        let (ids, mut steps) = (
            Actions::of(self.rules.board()),
            memory::repeat(Step::Place(Point::A7), actions.len())?,
        );
        if !loops::check(ids, &self.slots, actions, &mut steps) {
            for (game, (turn, &action)) in self.turns().zip(actions).enumerate() {
                ids.legal_step(turn, action).map_err(|error| error.in_game(game, false))?;
            }
        }
        let (max_turns, has_opponent) = (self.max_turns, !matches!(opponent, Opponent::Nobody));
        self.all_or_nothing(opponent, |env, opponent| {
            let share = env.workers.share_of(steps.len());
            let jobs = env.slots.chunks_mut(share).zip(steps.chunks(share));
            env.workers
                .run(jobs, |(slots, steps)| loops::play(slots, steps, max_turns, has_opponent));
            if has_opponent {
                env.reply(opponent, max_turns, &|_| true)?;
                env.slots
                    .iter_mut()
                    .filter(|slot| slot.has_ended(max_turns))
                    .for_each(|slot| slot.restart(true));
                env.reply(opponent, None, &|_| true)?;
            }
            Ok(())
        })
    }
}

fn usual_side(game: usize) -> Side {
    Side::BOTH[game % 2]
}

fn fresh_slot(rules: Rules, learner: Side, rng: Rng) -> Slot {
    let episode = Episode::new(Position::new(rules).into());
    Slot { episode, rng, learner, finished: None }
}
