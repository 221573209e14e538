//! The built-in bots behind one type, which can be stopped or run in slices.

use std::time::Duration;

use merels::{Game, Move, Position};

use crate::mcts::Mcts;
use crate::pace::Pace;
#[cfg(feature = "tables")]
use crate::perfect::Informed;
use crate::search::{NODES_BETWEEN_CHECKS, Search};
use crate::{Bot, BotName, Clock, Failure, Greedy, Random, Rng, Stop};

/// Under rules without a limit, one rollout can last a millisecond.
const SIMULATIONS_BETWEEN_CHECKS: u64 = 4;

enum Mind {
    /// It needs no time, and has its move from the start.
    Quick(Box<dyn Bot + Send + Sync>, Option<Move>),
    Search(Box<Search>),
    Mcts(Box<Mcts>),
    #[cfg(feature = "tables")]
    Informed(Box<Informed>),
}

/// A built-in bot, from [`BotName::build`].
///
/// [`choose`](Bot::choose) thinks to the end. A game loop without threads takes a slice each
/// frame instead, and gets the same move:
///
/// ```
/// use std::time::Duration;
/// use merels_bots::{Bot, BotName, Rng};
///
/// let (game, mut bot) = (merels::Game::default(), "level:8".parse::<BotName>()?.build());
/// bot.start(&game, &mut Rng::new(1));
/// while !bot.think(Duration::from_millis(4)) {
///     // Draw a frame.
/// }
/// assert_eq!(bot.best_move(), bot.choose(&game, &mut Rng::new(1)));
/// # Ok::<(), merels_bots::NameError>(())
/// ```
pub struct Thinker {
    mind: Mind,
    pace: Pace,
}

impl BotName {
    /// A new bot of this kind.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn try_build(&self) -> Result<Thinker, Failure> {
        let thinker = self.build();
        thinker.failure().map_or(Ok(thinker), Err)
    }

    /// A new bot of this kind. If there is no memory for it, it has a [failure](Bot::failure).
    pub fn build(&self) -> Thinker {
        let search = |options, noise| Mind::Search(Box::new(Search::new(options, noise)));
        let (mind, time) = match *self {
            BotName::Random => (Mind::Quick(Box::new(Random), None), None),
            BotName::Greedy => (Mind::Quick(Box::new(Greedy), None), None),
            BotName::Level(level) => (search(level.options(), level.noise()), None),
            BotName::Search(options) => (search(options, 0), options.time),
            BotName::Mcts(options) => (Mind::Mcts(Box::new(Mcts::new(options))), options.time),
            #[cfg(feature = "tables")]
            BotName::WithTables(ref tables, options) => (
                Mind::Informed(Box::new(Informed::new(tables.clone(), options))),
                options.and_then(|it| it.time),
            ),
        };
        Thinker { mind, pace: Pace::new(time) }
    }
}

impl Thinker {
    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(mut self, clock: Clock) -> Thinker {
        self.pace.clock = clock;
        self
    }

    /// Begins on the next move of `game`, and drops any earlier thinking. It keeps no hold on the
    /// game, and has drawn all that it needs from `rng` when it returns.
    pub fn start(&mut self, game: &Game, rng: &mut Rng) {
        self.pace.restart();
        match &mut self.mind {
            Mind::Quick(bot, chosen) => *chosen = bot.choose(game, rng),
            Mind::Search(search) => search.start(game, &1.into(), Some(rng)),
            Mind::Mcts(mcts) => mcts.start(game, rng),
            #[cfg(feature = "tables")]
            Mind::Informed(it) => it.start(game, rng),
        }
    }

    /// Thinks for about `slice`, and says whether the move is decided. Each call makes progress,
    /// however short its slice.
    pub fn think(&mut self, slice: Duration) -> bool {
        self.run(slice, &Stop::new())
    }

    /// Thinks until the move is decided or `stop` is raised, and gives the move.
    pub fn finish(&mut self, stop: &Stop) -> Option<Move> {
        self.run(Duration::MAX, stop);
        self.best_move()
    }

    fn run(&mut self, slice: Duration, stop: &Stop) -> bool {
        match &mut self.mind {
            Mind::Quick(..) => true,
            Mind::Search(it) => self.pace.run(slice, stop, || it.advance(NODES_BETWEEN_CHECKS)),
            Mind::Mcts(it) => self.pace.run(slice, stop, || it.advance(SIMULATIONS_BETWEEN_CHECKS)),
            #[cfg(feature = "tables")]
            Mind::Informed(it) => self.pace.run(slice, stop, || it.advance()),
        }
    }

    /// The best move so far: always a legal one, unless the game is over, it has not started, or it has
    /// a [failure](Bot::failure).
    pub fn best_move(&self) -> Option<Move> {
        match &self.mind {
            Mind::Quick(_, chosen) => *chosen,
            Mind::Search(search) => search.best_move(),
            Mind::Mcts(mcts) => mcts.best_move(),
            #[cfg(feature = "tables")]
            Mind::Informed(it) => it.best_move(),
        }
    }

    /// How many positions it has visited for this move, or simulations it has run.
    pub fn nodes(&self) -> u64 {
        match &self.mind {
            Mind::Quick(..) => 0,
            Mind::Search(search) => search.nodes(),
            Mind::Mcts(mcts) => mcts.simulations(),
            #[cfg(feature = "tables")]
            Mind::Informed(it) => it.nodes(),
        }
    }

    /// How near it is to its limits, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.mind {
            Mind::Quick(..) => 1.0,
            Mind::Search(search) => self.pace.progress(search.progress()),
            Mind::Mcts(mcts) => self.pace.progress(mcts.progress()),
            #[cfg(feature = "tables")]
            Mind::Informed(_) => self.pace.progress(0.0),
        }
    }

    /// The mover's true share of the points in `position`, if the bot has tables that hold it.
    #[cfg_attr(not(feature = "tables"), expect(unused_variables))]
    #[doc(hidden)]
    pub fn true_score(&self, position: &Position) -> Option<f64> {
        match &self.mind {
            #[cfg(feature = "tables")]
            Mind::Informed(it) => it.true_score(position),
            _ => None,
        }
    }
}

impl Bot for Thinker {
    fn choose(&mut self, game: &Game, rng: &mut Rng) -> Option<Move> {
        if let Mind::Quick(bot, _) = &mut self.mind {
            return bot.choose(game, rng);
        }
        self.start(game, rng);
        self.finish(&Stop::new())
    }

    fn failure(&self) -> Option<Failure> {
        match &self.mind {
            Mind::Quick(..) => None,
            Mind::Search(search) => search.failure.clone(),
            Mind::Mcts(mcts) => mcts.failure.clone(),
            #[cfg(feature = "tables")]
            Mind::Informed(it) => it.failure(),
        }
    }
}
