//! The search as an adviser.

use std::time::Duration;

use merels::Game;
use merels::text::Excerpt;

use crate::pace::Pace;
use crate::search::{NODES_BETWEEN_CHECKS, Search};
use crate::{Analysis, BotName, Clock, Failure, NameError, Request, SearchOptions, Stop};

/// Finds the best moves of a position. It stops and takes slices as a [`Thinker`](crate::Thinker)
/// does, but leaves nothing to chance, and scores every move once however low its limits are.
///
/// ```
/// use merels::{Game, Rules};
/// use merels_bots::{Analyst, Evaluation, SearchOptions};
///
/// let analysis = Analyst::new(SearchOptions::default()).analyse(&Game::new(Rules::THREE), 1);
/// assert_eq!(analysis.hints[0].mv.to_string(), "d4");
/// assert_eq!(analysis.hints[0].evaluation, Evaluation::Win(9));
/// ```
pub struct Analyst {
    pub(crate) search: Search,
    pace: Pace,
}

impl BotName {
    /// An analyst with the limits of this search or level.
    ///
    /// # Errors
    /// If this kind of bot does not search, or there is no memory for its table.
    pub fn analyst(&self) -> Result<Analyst, NameError> {
        let analyst = match *self {
            BotName::Level(level) => Analyst::new(level.options()),
            BotName::Search(options) => Analyst::new(options),
            _ => return Err(NameError::CannotAnalyse(Excerpt::of(self))),
        };
        analyst.failure().map_or(Ok(analyst), |failure| Err(NameError::Failure(failure)))
    }
}

impl Analyst {
    /// One that spends this much on each position.
    pub fn new(options: SearchOptions) -> Analyst {
        Analyst { search: Search::new(options, 0), pace: Pace::new(options.time) }
    }

    /// Why it finds no moves, if it was refused the memory for its table.
    pub fn failure(&self) -> Option<Failure> {
        self.search.failure.clone()
    }

    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(mut self, clock: Clock) -> Analyst {
        self.pace.clock = clock;
        self
    }

    /// Changes its limits for the next analysis. It keeps its table if that is the right size.
    pub fn set_options(&mut self, options: SearchOptions) {
        self.search.set_options(options);
        self.pace.limit = options.time;
    }

    /// Analyses the present position of `game` to the end.
    pub fn analyse(&mut self, game: &Game, request: impl Into<Request>) -> Analysis {
        self.start(game, request);
        self.finish(&Stop::new())
    }

    /// Begins on the present position of `game`, and drops any earlier thinking.
    pub fn start(&mut self, game: &Game, request: impl Into<Request>) {
        self.pace.restart();
        self.search.start(game, &request.into(), None);
        self.search.score_each_move();
    }

    /// Thinks for about `slice`, and says whether it has finished.
    pub fn think(&mut self, slice: Duration) -> bool {
        self.pace.run(slice, &Stop::new(), || self.search.advance(NODES_BETWEEN_CHECKS))
    }

    /// Thinks until it has finished or `stop` is raised.
    pub fn finish(&mut self, stop: &Stop) -> Analysis {
        self.pace.run(Duration::MAX, stop, || self.search.advance(NODES_BETWEEN_CHECKS));
        self.analysis()
    }

    /// What it has found so far.
    pub fn analysis(&self) -> Analysis {
        self.search.analysis()
    }

    /// How many positions it has visited for this analysis.
    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    /// How near it is to its limits, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.pace.progress(self.search.progress())
    }
}
