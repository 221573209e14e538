//! Reviewing a whole game, with the effort spent where the moves are in doubt.

use std::collections::BinaryHeap;
use std::time::Duration;

use merels::{Game, Move};
use merels_bots::{Analyst, BotName, Clock, NameError, Request, SearchOptions, Stop, system_clock};

use crate::think::for_a_slice;
use crate::{GameReview, Review, Think, Words};

/// The positions that are visited for every move.
const FIRST_LOOK: u64 = 30_000;
/// Those for a move that is in doubt.
const SECOND_LOOK: u64 = 200_000;
/// One move in this many gets the second look.
const MOVES_PER_SECOND_LOOK: usize = 7;

/// Reviews a game.
///
/// ```
/// use merels_coach::Reviewer;
///
/// let game = "standard; a7 b6 d7 a1 g7xb6".parse()?;
/// let review = Reviewer::new(&game, None)?.run();
/// assert_eq!(review.moves[3].best.mv.to_string(), "g7");
/// assert_eq!(review.turning_point, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reviewer {
    game: Game,
    /// A copy that goes back and forth, to the move in hand.
    walker: Game,
    /// It goes when the work is done, with the memory of its table.
    search: Option<Analyst>,
    has_limits: bool,
    /// The index of the move that is being searched.
    in_hand: Option<usize>,
    /// The moves that are yet to get their second look, once all have had their first.
    doubtful: Option<BinaryHeap<usize>>,
    reviews: Vec<Review>,
    /// The searches that are finished, and their positions.
    looks: usize,
    nodes: u64,
    words: Words,
    clock: Clock,
}

impl Reviewer {
    /// With `limits`, a search or a level, it spends that much on each move. Without, it takes a
    /// quick look at each, and a long one at those in doubt.
    ///
    /// # Errors
    /// If that kind of bot does not search, or there is no memory for its table.
    pub fn new(game: &Game, limits: Option<&BotName>) -> Result<Reviewer, NameError> {
        Ok(Reviewer {
            game: game.clone(),
            walker: game.clone(),
            search: Some(
                limits
                    .unwrap_or(&BotName::Search(SearchOptions::UNLIMITED.nodes(FIRST_LOOK)))
                    .analyst()?,
            ),
            has_limits: limits.is_some(),
            in_hand: None,
            doubtful: None,
            reviews: Vec::new(),
            looks: 0,
            nodes: 0,
            words: Words::default(),
            clock: system_clock,
        })
    }

    /// Gives its reasons in these words.
    #[must_use]
    pub fn with_words(self, words: Words) -> Reviewer {
        Reviewer { words, ..self }
    }

    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Reviewer {
        Reviewer { search: self.search.map(|search| search.with_clock(clock)), clock, ..self }
    }

    /// Reviews the whole game.
    pub fn run(mut self) -> GameReview {
        self.finish(&Stop::new());
        self.into_review()
    }

    /// What it has found so far.
    pub fn review(&self) -> GameReview {
        GameReview::new(&self.game, self.reviews.clone())
    }

    /// The same, without a copy.
    pub fn into_review(self) -> GameReview {
        GameReview::new(&self.game, self.reviews)
    }

    fn second_looks(&self) -> usize {
        if self.has_limits { 0 } else { self.game.moves().len().div_ceil(MOVES_PER_SECOND_LOOK) }
    }

    /// The moves that cost the most, by their own review or by that of the next move.
    fn find_doubtful(&self) -> BinaryHeap<usize> {
        let doubt = |index: usize| {
            let review = &self.reviews[index];
            let next = self.reviews.get(index + 1);
            let hindsight = next.map(|next| 1.0 - next.best.evaluation.expected_score());
            let fall = hindsight.map_or(0.0, |it| review.best.evaluation.expected_score() - it);
            (1e6 * review.cost().max(fall)) as u32
        };
        let mut ranked: BinaryHeap<_> = (0..self.reviews.len()).map(|at| (doubt(at), at)).collect();
        let chosen = std::iter::from_fn(|| ranked.pop()).take(self.second_looks());
        // In the game's order, so that the walker passes through it only once more.
        chosen.map(|(_, index)| index).collect()
    }

    /// The next move to look at.
    fn next_index(&mut self) -> Option<usize> {
        if self.reviews.len() < self.game.moves().len() {
            return Some(self.reviews.len());
        }
        if self.doubtful.is_none() && !self.has_limits {
            self.doubtful = Some(self.find_doubtful());
            self.search.as_mut()?.set_options(SearchOptions::UNLIMITED.nodes(SECOND_LOOK));
        }
        self.doubtful.as_mut()?.pop()
    }

    fn walk_to(&mut self, index: usize) -> Move {
        while self.walker.moves().len() > index && self.walker.undo().is_some() {}
        while self.walker.moves().len() < index && self.walker.redo().is_some() {}
        self.game.moves()[index]
    }

    /// Works on one move for up to `slice`, and says whether all are done.
    fn advance(&mut self, slice: Duration) -> bool {
        let is_new = self.in_hand.is_none();
        self.in_hand = self.in_hand.or_else(|| self.next_index());
        let Some(index) = self.in_hand else {
            self.search = None;
            return true;
        };
        let mv = self.walk_to(index);
        let Some(search) = &mut self.search else { return true };
        if is_new {
            search.start(&self.walker, Request::best(1).also(mv));
        }
        if search.think(slice) {
            let Some(found) = merels_bots::Review::of(mv, &search.analysis()) else { return true };
            let review = Review::new(self.walker.position(), found, &self.words);
            match self.reviews.get_mut(index) {
                Some(first) => *first = review,
                None => self.reviews.push(review),
            }
            (self.in_hand, self.looks, self.nodes) =
                (None, self.looks + 1, self.nodes + search.nodes());
        }
        false
    }
}

impl Think for Reviewer {
    fn think(&mut self, slice: Duration) -> bool {
        for_a_slice(self.clock, slice, |left| self.advance(left))
    }

    fn progress(&self) -> f64 {
        let Some(search) = &self.search else { return 1.0 };
        let moves = self.game.moves().len() as f64;
        let work = |looks: f64| {
            looks.min(moves) + (looks - moves).max(0.0) * (SECOND_LOOK as f64 / FIRST_LOOK as f64)
        };
        let done = self.looks as f64 + self.in_hand.map_or(0.0, |_| search.progress());
        work(done) / work(moves + self.second_looks() as f64).max(1.0)
    }

    fn nodes(&self) -> u64 {
        self.nodes + self.in_hand.and(self.search.as_ref()).map_or(0, Analyst::nodes)
    }
}
