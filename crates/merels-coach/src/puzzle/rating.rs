//! Measuring a puzzle's difficulty, by having each level in turn play it.

use std::time::Duration;

use merels::{Game, Position};
use merels_bots::{BotName, Level, Rng, Thinker};

use super::{Answer, Prover};

/// A level has no limit of time, so it need not be told any.
pub fn level_bot(level: Level) -> Thinker {
    BotName::Level(level).build().with_clock(|| Duration::ZERO)
}

/// One level's try at a puzzle, with the seed 0.
pub struct Attempt {
    pub level: Level,
    bot: Thinker,
    rng: Rng,
    game: Game,
    turns: u8,
    is_choosing: bool,
}

impl Attempt {
    pub fn new(level: Level, start: &Position, turns: u8) -> Attempt {
        let (mut bot, mut rng, game) = (level_bot(level), Rng::new(0), Game::from_position(*start));
        bot.start(&game, &mut rng);
        Attempt { level, bot, rng, game, turns, is_choosing: true }
    }

    /// Does a little work and adds it to `nodes`. In the end, it says whether the level has won.
    pub fn advance(&mut self, prover: &mut Prover, nodes: &mut u64) -> Option<bool> {
        let mv = if self.is_choosing {
            self.bot.think(Duration::ZERO).then_some(())?;
            *nodes += self.bot.nodes();
            self.is_choosing = false;
            self.bot.best_move()
        } else {
            let left = self.turns - self.game.moves().len() as u8;
            match prover.answer(self.game.position(), left)? {
                Answer::Wrong => None,
                Answer::Defence(mv) => Some(mv),
                Answer::MoveAgain => {
                    self.bot.start(&self.game, &mut self.rng);
                    self.is_choosing = true;
                    return None;
                }
            }
        };
        if mv.is_none_or(|mv| self.game.play(mv).is_err()) {
            return Some(false);
        }
        self.game.make_forced_passes();
        let solver = self.game.start().side_to_move();
        let is_in_time = self.game.moves().len() <= self.turns.into();
        let has_won = self.game.outcome().map(|outcome| outcome.winner == Some(solver));
        if is_in_time { has_won } else { Some(false) }
    }
}
