//! Writing a batch's state into the caller's arrays.

use super::{BatchEnv, loops};
use crate::{Actions, Element, Encoder, Error, rewards};

/// Where [`BatchEnv::observe`] writes. Each array has a row for each game.
#[derive(Debug)]
pub struct Output<'a, T> {
    /// What the side to move sees.
    pub observation: &'a mut [T],
    /// Which actions are legal.
    pub action_mask: &'a mut [bool],
    /// The side to move: 0 for White, 1 for Black.
    pub player: &'a mut [i8],
    /// For White and for Black: 1 for a win and -1 for a loss in the latest step, or 0.
    pub reward: &'a mut [f32],
    /// Whether the latest step ended a game by the rules.
    pub terminated: &'a mut [bool],
    /// Whether the latest step cut a game off.
    pub truncated: &'a mut [bool],
}

impl<T> Output<'_, T> {
    fn check(&self, env: &BatchEnv, encoder: &Encoder) -> Result<(), Error> {
        let games = env.slots.len();
        Error::check_rules(env.rules, encoder.rules())?;
        Error::check_length("observation", games * encoder.size(), self.observation.len())?;
        Error::check_length(
            "action_mask",
            games * Actions::of(env.rules.board()).count(),
            self.action_mask.len(),
        )?;
        Error::check_length("player", games, self.player.len())?;
        Error::check_length("reward", games * 2, self.reward.len())?;
        Error::check_length("terminated", games, self.terminated.len())?;
        Error::check_length("truncated", games, self.truncated.len())
    }
}

impl BatchEnv {
    /// Writes the present state of every game, and what the latest step paid.
    ///
    /// # Errors
    /// If the encoder has other rules, or an array has the wrong length.
    pub fn observe<T: Element>(
        &mut self,
        encoder: &Encoder,
        out: Output<'_, T>,
    ) -> Result<(), Error> {
        out.check(self, encoder)?;
        let ids = Actions::of(self.rules.board());
        let (size, count, share) =
            (encoder.size(), ids.count(), self.workers.share_of(self.slots.len()));
        let arrays =
            out.observation.chunks_mut(share * size).zip(out.action_mask.chunks_mut(share * count));
        self.workers.run(self.slots.chunks(share).zip(arrays), |(slots, (observations, masks))| {
            loops::observe(encoder, slots, observations, masks);
        });

        for (player, slot) in out.player.iter_mut().zip(&self.slots) {
            *player = slot.side_to_move() as i8;
        }
        out.reward.fill(0.0);
        out.terminated.fill(false);
        out.truncated.fill(false);
        for (game, finished) in self.finished() {
            (out.terminated[game], out.truncated[game]) =
                (finished.outcome.is_some(), finished.outcome.is_none());
            out.reward[2 * game..][..2].copy_from_slice(&rewards(finished.outcome));
        }
        Ok(())
    }
}
