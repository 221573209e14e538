//! The side that the environment plays itself.

use std::sync::OnceLock;

use merels::Turn;
use merels_bots::{Bot, BotName};

use super::{BatchEnv, Slot};
use crate::Error;

/// Chooses an action for each of some states.
type Policy<'a, E> = dyn FnMut(&[Turn]) -> Result<Vec<i64>, E> + 'a;

/// Who answers the caller's moves. It may differ from one step to the next.
#[non_exhaustive]
pub enum Opponent<'a, E> {
    /// Nobody: the caller plays both sides.
    Nobody,
    /// A built-in bot.
    Bot(&'a BotName),
    /// A function that is given the states where it is to act, as often as there are any.
    Policy(&'a mut Policy<'a, E>),
}

impl Slot {
    fn awaits_reply(&self, max_turns: Option<u32>) -> bool {
        self.side_to_move() != self.learner && !self.has_ended(max_turns)
    }
}

impl BatchEnv {
    /// Runs `change`, and undoes it if it fails. Only a policy, or a bot with tables, can fail
    /// halfway.
    pub(super) fn all_or_nothing<'a, E>(
        &mut self,
        mut opponent: Opponent<'a, E>,
        change: impl FnOnce(&mut BatchEnv, &mut Opponent<'a, E>) -> Result<(), E>,
    ) -> Result<(), E> {
        let can_fail = match opponent {
            Opponent::Nobody => false,
            Opponent::Bot(name) => name.can_fail(),
            Opponent::Policy(_) => true,
        };
        let before = can_fail.then(|| self.slots.clone());
        let result = change(self, &mut opponent);
        if let (Err(_), Some(before)) = (&result, before) {
            self.slots = before;
        }
        result
    }

    /// Has `opponent` play a whole move wherever it is to move.
    pub(super) fn reply<E: From<Error>>(
        &mut self,
        opponent: &mut Opponent<'_, E>,
        max_turns: Option<u32>,
    ) -> Result<(), E> {
        match opponent {
            Opponent::Nobody => {}
            Opponent::Bot(name) => {
                let (name, share) = (*name, self.workers.share_of(self.slots.len()));
                let failure = OnceLock::new();
                self.workers.run(self.slots.chunks_mut(share), |slots| {
                    let mut bot = name.build();
                    for slot in slots.iter_mut().filter(|slot| slot.awaits_reply(max_turns)) {
                        let played = slot.episode.play_bot(&mut bot, &mut slot.rng);
                        if let Some(cause) = bot.failure() {
                            failure.get_or_init(|| Error::Bot(cause));
                            return;
                        }
                        debug_assert!(played.is_ok(), "built-in bots play legal moves");
                    }
                });
                failure.into_inner().map_or(Ok(()), Err)?;
            }
            Opponent::Policy(policy) => loop {
                let slots = self.slots.iter_mut().enumerate();
                let waiting: Vec<_> =
                    slots.filter(|(_, slot)| slot.awaits_reply(max_turns)).collect();
                if waiting.is_empty() {
                    break;
                }
                let actions = policy(
                    &waiting.iter().map(|(_, slot)| *slot.episode.turn()).collect::<Vec<_>>(),
                )?;
                Error::check_length(
                    "the opponent's list of actions",
                    waiting.len(),
                    actions.len(),
                )?;
                for ((game, slot), action) in waiting.into_iter().zip(actions) {
                    slot.episode.apply(action).map_err(|error| error.in_game(game, true))?;
                }
            },
        }
        Ok(())
    }
}
