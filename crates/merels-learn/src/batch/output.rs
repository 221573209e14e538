//! Writing a batch's state into the caller's arrays.

use merels::lanes::LANES;

use super::games::Games;
use super::{BatchEnv, slots};
use crate::{Actions, Element, Encoder, Error, MaskElement, rewards};

/// Where [`BatchEnv::observe`] writes. Each array has a row for each game.
#[derive(Debug)]
pub struct Output<'a, T, M = bool> {
    /// What the side to move sees.
    pub observation: &'a mut [T],
    /// Which actions are legal: a `bool` for each id, or a `u8` for every eight.
    pub action_mask: &'a mut [M],
    /// The side to move: 0 for White, 1 for Black.
    pub player: &'a mut [i8],
    /// For White and for Black: 1 for a win and -1 for a loss in the latest step, or 0.
    pub reward: &'a mut [f32],
    /// Whether the latest step ended a game by the rules.
    pub terminated: &'a mut [bool],
    /// Whether the latest step cut a game off.
    pub truncated: &'a mut [bool],
}

impl<T, M: MaskElement> Output<'_, T, M> {
    fn check(&self, env: &BatchEnv, encoder: &Encoder) -> Result<(), Error> {
        let games = env.games.len();
        Error::check_rules(env.rules, encoder.rules())?;
        Error::check_length("observation", games * encoder.size(), self.observation.len())?;
        Error::check_length(
            "action_mask",
            games * Actions::of(env.rules.board()).mask_len::<M>(),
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
        out: Output<'_, T, impl MaskElement>,
    ) -> Result<(), Error> {
        out.check(self, encoder)?;
        let games = self.games.len();
        let share = self.workers.share_of(games).next_multiple_of(LANES);
        let (size, mask_len) = (encoder.size(), out.action_mask.len() / games);
        let masks = out.action_mask.chunks_mut(share * mask_len);
        let arrays = out.observation.chunks_mut(share * size).zip(masks);
        match &self.games {
            Games::Packed(packed) => {
                let lanes = &packed.lanes;
                let jobs = lanes.blocks.chunks(share / LANES).zip(arrays);
                self.workers.run(jobs, |(blocks, (observations, masks))| {
                    lanes.runner.observe(encoder, blocks, observations);
                    lanes.runner.write_masks(blocks, masks);
                });
                lanes.write_players(out.player);
            }
            Games::Slots(all) => {
                let ids = Actions::of(self.rules.board());
                self.workers.run(
                    all.chunks(share).zip(arrays),
                    |(slots, (observations, masks))| {
                        slots::observe(encoder, slots, observations);
                        slots::write_masks(ids, slots, masks);
                    },
                );
                for (player, slot) in out.player.iter_mut().zip(all) {
                    *player = slot.side_to_move() as i8;
                }
            }
        }
        let occurrences = (0..games).map(|game| self.games.occurrences(game));
        encoder.write_occurrences(occurrences, out.observation);
        out.reward.fill(0.0);
        out.terminated.fill(false);
        out.truncated.fill(false);
        self.finished().for_each(|(game, finished)| {
            (out.terminated[game], out.truncated[game]) =
                (finished.outcome.is_some(), finished.outcome.is_none());
            out.reward[2 * game..][..2].copy_from_slice(&rewards(finished.outcome));
        });
        Ok(())
    }
}
