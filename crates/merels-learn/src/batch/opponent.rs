//! The side that the environment plays itself.

use std::sync::OnceLock;

use merels::{Move, Turn};
use merels_bots::{Bot, BotName};

use super::games::Games;
use super::slots::Slot;
use super::{BatchEnv, Finished};
use crate::{Episode, Error, memory};

/// Chooses an action for each of some states.
type Policy<'a, E> = dyn FnMut(&[Turn]) -> Result<Vec<i64>, E> + 'a;

/// Chooses a whole move in each of some games.
type Player<'a, E> = dyn FnMut(&[&Episode]) -> Result<Vec<Move>, E> + 'a;

/// Who answers the caller's moves. It may differ from one step to the next.
#[non_exhaustive]
pub enum Opponent<'a, E> {
    /// Nobody: the caller plays both sides.
    Nobody,
    /// A built-in bot.
    Bot(&'a BotName),
    /// A function that is given the states where it is to act, as often as there are any.
    Policy(&'a mut Policy<'a, E>),
    /// The same for a function that needs each game's history, and gives whole moves.
    Player(&'a mut Player<'a, E>),
    /// Some opponents, and for each game the place of its own among them.
    Several(Vec<Opponent<'a, E>>, &'a [usize]),
}

impl<E> Opponent<'_, E> {
    fn can_fail_halfway(&self) -> bool {
        match self {
            Opponent::Nobody => false,
            Opponent::Bot(name) => name.can_fail(),
            Opponent::Policy(_) | Opponent::Player(_) => true,
            Opponent::Several(opponents, _) => opponents.iter().any(Opponent::can_fail_halfway),
        }
    }

    fn check(&self, games: usize) -> Result<(), Error> {
        let Opponent::Several(opponents, places) = self else { return Ok(()) };
        Error::check_length("the list of opponents", games, places.len())?;
        let needed = places.iter().max().map_or(0, |last| last.saturating_add(1));
        Error::check_range("the number of opponents", opponents.len(), needed, usize::MAX)?;
        opponents.iter().try_for_each(|opponent| opponent.check(games))
    }
}

impl Slot {
    fn awaits_reply(&self, max_turns: Option<u32>) -> bool {
        self.side_to_move() != self.learner && !self.has_ended(max_turns)
    }
}

impl BatchEnv {
    /// Runs `change`, and undoes it if it fails.
    pub(super) fn all_or_nothing<'a, E: From<Error>>(
        &mut self,
        mut opponent: Opponent<'a, E>,
        change: impl FnOnce(&mut BatchEnv, &mut Opponent<'a, E>) -> Result<(), E>,
    ) -> Result<(), E> {
        opponent.check(self.games.len())?;
        let mut before = None;
        if !matches!(opponent, Opponent::Nobody) {
            let slots = self.games.slots()?.iter().cloned();
            before = opponent.can_fail_halfway().then(|| memory::collect(slots)).transpose()?;
        }
        self.check_room_to_play()?;
        self.lent.take();
        let result = change(self, &mut opponent);
        if let (Err(_), Some(before)) = (&result, before) {
            self.games = Games::Slots(before);
        }
        result
    }

    /// Fails unless there is memory for every game to end, or for its history to grow.
    fn check_room_to_play(&self) -> Result<(), Error> {
        let Games::Slots(slots) = &self.games else { return memory::check_room(0) };
        let mut bytes = slots.len() * 2 * size_of::<Finished>();
        if self.rules.repetition() != 0 {
            let growths = slots.iter().map(|slot| slot.episode.most_growth());
            bytes = growths.fold(bytes, usize::saturating_add);
        }
        self.workers.check_room(bytes)
    }

    /// Has `opponent` play for as long as it is to move, in the games that it `plays_in`.
    pub(super) fn reply<E: From<Error>>(
        &mut self,
        opponent: &mut Opponent<'_, E>,
        max_turns: Option<u32>,
        plays_in: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<(), E> {
        let waits =
            |(game, slot): &(usize, &mut Slot)| slot.awaits_reply(max_turns) && plays_in(*game);
        match opponent {
            Opponent::Nobody => {}
            Opponent::Bot(name) => {
                let (name, share) = (*name, self.workers.share_of(self.games.len()));
                let failure = OnceLock::new();
                self.workers.run(
                    self.games.slots()?.chunks_mut(share).enumerate(),
                    |(part, slots)| {
                        let mut bot = name.build();
                        for (_, slot) in (part * share..).zip(slots).filter(waits) {
                            while slot.awaits_reply(max_turns)
                                && slot.episode.play_bot(&mut bot, &mut slot.rng).is_ok()
                            {
                            }
                            if let Some(cause) = bot.failure() {
                                failure.get_or_init(|| Error::Bot(cause));
                                return;
                            }
                            debug_assert!(
                                !slot.awaits_reply(max_turns),
                                "built-in bots play legal moves"
                            );
                        }
                    },
                );
                failure.into_inner().map_or(Ok(()), Err)?;
            }
            Opponent::Policy(policy) => {
                let ask = |episodes: &[&Episode]| {
                    policy(&memory::collect(episodes.iter().map(|episode| *episode.turn()))?)
                };
                self.reply_together(waits, ask, Episode::apply)?;
            }
            Opponent::Player(player) => self.reply_together(waits, player, Episode::play_move)?,
            Opponent::Several(opponents, places) => {
                for (place, opponent) in opponents.iter_mut().enumerate() {
                    let is_its_own = |game: usize| places[game] == place && plays_in(game);
                    self.reply(opponent, max_turns, &is_its_own)?;
                }
            }
        }
        Ok(())
    }

    /// Asks about all the games that wait, for as long as any does.
    fn reply_together<A, E: From<Error>>(
        &mut self,
        waits: impl Fn(&(usize, &mut Slot)) -> bool,
        mut ask: impl FnMut(&[&Episode]) -> Result<Vec<A>, E>,
        play: impl Fn(&mut Episode, A) -> Result<(), Error>,
    ) -> Result<(), E> {
        loop {
            let slots = self.games.slots()?;
            let waiting = slots.iter_mut().enumerate().filter(&waits);
            let games = memory::collect(waiting.map(|(game, _)| game))?;
            if games.is_empty() {
                return Ok(());
            }
            let answers = ask(&memory::collect(games.iter().map(|&game| &slots[game].episode))?)?;
            Error::check_length("the opponent's list of actions", games.len(), answers.len())?;
            // The opponent may have kept some of the memory that was free.
            self.check_room_to_play()?;
            let slots = self.games.slots()?;
            for (game, answer) in games.into_iter().zip(answers) {
                play(&mut slots[game].episode, answer).map_err(|it| it.in_game(game, true))?;
            }
        }
    }
}
