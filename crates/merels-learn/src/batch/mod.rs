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
use crate::{Actions, Episode, Error};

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
    /// How it ended, or `None` if it was cut off by the limit on turns.
    pub outcome: Option<Outcome>,
}

impl Slot {
    #[inline]
    fn side_to_move(&self) -> Side {
        self.episode.turn().position().side_to_move()
    }

    #[inline]
    fn has_ended(&self, max_turns: Option<u32>) -> bool {
        self.episode.outcome().is_some()
            || max_turns.is_some_and(|most| self.episode.turns() >= most.into())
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
    pub fn new(rules: Rules, games: usize, seed: u64) -> Result<BatchEnv, Error> {
        Error::check_range("the number of games", games, 1, BatchEnv::MAX_GAMES)?;
        let slots =
            (0..games).map(|index| fresh_slot(rules, index, Rng::stream(seed, index as u64)));
        Ok(BatchEnv { rules, max_turns: None, slots: slots.collect(), workers: Workers::new(1)? })
    }

    /// Shares the games between `threads` threads.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.workers = Workers::new(threads)?;
        Ok(())
    }

    /// Cuts each game off after this many whole moves.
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

    /// Begins a new game from each of `turns`, in which the caller plays the side to move.
    pub fn set_turns(&mut self, turns: &[Turn]) -> Result<(), Error> {
        Error::check_length("the list of states", self.slots.len(), turns.len())?;
        for (game, position) in turns.iter().map(Turn::position).enumerate() {
            let goes_on = if position.is_over() { Err(Error::StateIsOver) } else { Ok(()) };
            Error::check_rules(self.rules, position.rules())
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
        let (ids, mut actions) = (Actions::of(self.rules.board()), vec![0; self.slots.len()]);
        let share = self.workers.share_of(actions.len());
        self.workers.run(
            self.slots.chunks_mut(share).zip(actions.chunks_mut(share)),
            |(slots, actions)| loops::choose_at_random(ids, slots, actions),
        );
        actions
    }

    /// Restarts every game, with the generators of `seed` if it is given. Against an opponent,
    /// the caller is White in the even games and Black in the odd ones.
    pub fn reset<E: From<Error>>(
        &mut self,
        seed: Option<u64>,
        opponent: Opponent<'_, E>,
    ) -> Result<(), E> {
        self.all_or_nothing(opponent, |env, opponent| {
            for (index, slot) in env.slots.iter_mut().enumerate() {
                let rng = seed.map_or(slot.rng.clone(), |seed| Rng::stream(seed, index as u64));
                *slot = fresh_slot(env.rules, index, rng);
            }
            env.reply(opponent, None)
        })
    }

    /// Makes one step in each game, and lets `opponent` reply. A game that ends restarts at once,
    /// with colours swapped. After any error, nothing has changed.
    pub fn step<E: From<Error>>(
        &mut self,
        actions: &[i64],
        opponent: Opponent<'_, E>,
    ) -> Result<(), E> {
        Error::check_length("the list of actions", self.slots.len(), actions.len())?;
        let (ids, mut steps) =
            (Actions::of(self.rules.board()), vec![Step::Place(Point::A7); actions.len()]);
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
                env.reply(opponent, max_turns)?;
                env.slots
                    .iter_mut()
                    .filter(|slot| slot.has_ended(max_turns))
                    .for_each(|slot| slot.restart(true));
                env.reply(opponent, None)?;
            }
            Ok(())
        })
    }
}

fn fresh_slot(rules: Rules, index: usize, rng: Rng) -> Slot {
    let episode = Episode::new(Position::new(rules).into());
    Slot { episode, rng, learner: Side::BOTH[index % 2], finished: None }
}
