//! Hints that say why.

use std::borrow::Cow;
use std::time::Duration;

use merels::{Game, IllegalMove, Move, Position, Session, SteppedGame, Turn};
use merels_bots::{BotName, Clock, NameError, Request, Stop};

use crate::{Analysis, Hint, Review, Think, Words};

/// Whatever can be asked for a hint. In mid-capture, the hints finish the move that is begun.
pub trait InPlay {
    /// The game without any half turn, and its present turn.
    fn in_play(&self) -> (Cow<'_, Game>, Turn);
}

macro_rules! in_play {
    ($($type:ty: |$it:ident| $parts:expr;)+) => {
        $(impl InPlay for $type {
            fn in_play(&self) -> (Cow<'_, Game>, Turn) {
                let $it = self;
                $parts
            }
        })+
    };
}

in_play! {
    Game: |game| (Cow::Borrowed(game), Turn::new(*game.position()));
    Session: |session| (Cow::Borrowed(session.game()), *session.turn());
    SteppedGame: |stepped| (Cow::Borrowed(stepped.game()), *stepped.turn());
    Turn: |turn| (Cow::Owned(Game::from_position(*turn.position())), *turn);
    Position: |position| (Cow::Owned(Game::from_position(*position)), Turn::new(*position));
}

/// Finds the best moves of a position, with their reasons.
pub struct Analyst {
    search: merels_bots::Analyst,
    words: Words,
    position: Position,
}

impl Analyst {
    /// One with the limits of a search or a level, such as `search:ms=200`.
    ///
    /// # Errors
    /// If the name is none of those, or there is no memory for its table.
    pub fn named(name: &str) -> Result<Analyst, NameError> {
        name.parse::<BotName>()?.analyst().map(Analyst::from)
    }

    /// Gives its reasons in these words.
    #[must_use]
    pub fn with_words(self, words: Words) -> Analyst {
        Analyst { words, ..self }
    }

    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Analyst {
        Analyst { search: self.search.with_clock(clock), ..self }
    }

    /// The best `lines` moves.
    pub fn analyse(&mut self, at: &impl InPlay, lines: usize) -> Analysis {
        self.start(at, lines);
        self.finish(&Stop::new());
        self.analysis()
    }

    /// Begins to look for the best `lines` moves, and drops any earlier thinking.
    pub fn start(&mut self, at: &impl InPlay, lines: usize) {
        let (game, turn) = at.in_play();
        let moves = game.legal_moves().filter(|&mv| turn.step_towards(mv).is_some());
        self.begin(&game, Request::best(lines).among(moves));
    }

    /// Begins to judge `mv` as the next move of `game`, for [`review`](Analyst::review).
    ///
    /// # Errors
    /// Why the move is illegal.
    pub fn start_review(&mut self, game: &Game, mv: Move) -> Result<(), IllegalMove> {
        game.check(mv).map(|()| self.begin(game, Request::best(1).also(mv)))
    }

    fn begin(&mut self, game: &Game, request: Request) {
        self.position = *game.position();
        self.search.start(game, request);
    }

    /// What it has found so far.
    pub fn analysis(&self) -> Analysis {
        let merels_bots::Analysis { depth, nodes, hints, .. } = self.search.analysis();
        let hints = hints.into_iter().map(|hint| Hint::new(&self.position, hint, &self.words));
        Analysis { depth, nodes, hints: hints.collect() }
    }

    /// What it makes so far of `mv`, if that is among its hints or is the move that it began to judge.
    pub fn review(&self, mv: Move) -> Option<Review> {
        let review = merels_bots::Review::of(mv, &self.search.analysis())?;
        Some(Review::new(&self.position, review, &self.words))
    }
}

impl From<merels_bots::Analyst> for Analyst {
    fn from(search: merels_bots::Analyst) -> Analyst {
        Analyst { search, words: Words::default(), position: Position::default() }
    }
}

impl Think for Analyst {
    fn think(&mut self, slice: Duration) -> bool {
        self.search.think(slice)
    }

    fn progress(&self) -> f64 {
        self.search.progress()
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }
}
