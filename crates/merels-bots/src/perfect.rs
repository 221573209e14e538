//! The bots that play from tables: `perfect`, and `search` with `tables`.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use merels::{Game, Move, Position, Side, Turn};
use merels_solver::{Error, History, Tables, Value, Verdict};

use crate::search::{NODES_BETWEEN_CHECKS, Search};
use crate::{Failure, Request, Rng, SearchOptions};

/// The search that ranks placements, and how far chance may change its opinion.
const RANKING_NODES: u64 = 30_000;
const RANKING_NOISE: u32 = 10;
/// What a win in the tables is worth to the search: more than any estimate.
const KNOWN_WIN: i32 = 6000;

/// Tables that all bots of one name share. Two are equal if they are in the same folder.
#[derive(Clone, Debug)]
pub struct SharedTables(pub Arc<Tables>);

impl PartialEq for SharedTables {
    fn eq(&self, other: &SharedTables) -> bool {
        self.0.folder() == other.0.folder()
    }
}

impl Eq for SharedTables {}

impl Hash for SharedTables {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.folder().hash(state);
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { code: error.code(), message: error.to_string() }
    }
}

enum Task {
    Decided(Option<Move>),
    /// Working out what a game's repetitions leave of each move, with the slices spent so far.
    Probing(Box<(Position, History, Rng)>, u32),
    /// Proving which of the search's favourites keeps the result, with the slices spent so far.
    Proving(Position, u32),
    Searching,
}

pub struct Informed {
    tables: Arc<Tables>,
    search: Search,
    /// Whether it fails rather than guess.
    is_perfect: bool,
    task: Task,
    /// The search's probes report here too.
    failure: Arc<OnceLock<Failure>>,
}

impl Informed {
    /// With the options of a search, or else perfect.
    pub fn new(SharedTables(tables): SharedTables, options: Option<SearchOptions>) -> Informed {
        let search = match options {
            Some(options) => Search::new(options, 0),
            None => Search::new(SearchOptions::UNLIMITED.nodes(RANKING_NODES), RANKING_NOISE),
        };
        let (task, failure) = (Task::Decided(None), Arc::default());
        Informed { tables, search, is_perfect: options.is_none(), task, failure }
    }

    pub fn start(&mut self, game: &Game, rng: &mut Rng) {
        self.failure = Arc::default();
        self.task = self.begin(game, rng).unwrap_or_else(|error| self.fail(error));
    }

    fn fail(&self, error: Error) -> Task {
        self.failure.get_or_init(|| error.into());
        Task::Decided(None)
    }

    fn begin(&mut self, game: &Game, rng: &mut Rng) -> Result<Task, Error> {
        let position = game.position();
        let is_placing = Side::BOTH.iter().any(|&side| position.hand(side) > 0);
        self.tables.check_rules(game.rules())?;
        if game.is_over() {
            return Ok(Task::Decided(None));
        }
        if self.tables.covers(position) || self.is_perfect && !is_placing {
            self.tables.value(position)?;
            let mut history = History::of(game);
            return Ok(match probe_for_a_slice(&self.tables, position, &mut history, 0)? {
                Some(moves) => Task::Decided(best_of(&self.tables, position, &moves, rng)?),
                None => Task::Probing(Box::new((*position, history, rng.fork())), 0),
            });
        }
        if self.is_perfect {
            self.search.start(game, &Request::best(usize::MAX), Some(rng));
            return Ok(Task::Proving(*position, 0));
        }
        let (tables, failure) = (self.tables.clone(), self.failure.clone());
        self.search.consult(Box::new(move |position| {
            let value = tables.covers(position).then(|| tables.value(position))?;
            let value = value.map_err(|error| failure.get_or_init(|| error.into())).ok()?;
            Some(value as i32 * KNOWN_WIN)
        }));
        self.search.start(game, &1.into(), Some(rng));
        Ok(Task::Searching)
    }

    /// Does a few milliseconds' work at most, and says whether the move is decided.
    pub fn advance(&mut self) -> bool {
        match self.task {
            Task::Decided(_) => true,
            Task::Probing(ref mut probe, ref mut slices) => {
                let (tables, (position, history, rng)) = (&self.tables, &mut **probe);
                *slices += 1;
                let moves = probe_for_a_slice(tables, position, history, *slices).transpose();
                match moves.map(|moves| best_of(tables, position, &moves?, rng)).transpose() {
                    Ok(None) => return false,
                    Ok(Some(mv)) => self.task = Task::Decided(mv),
                    Err(error) => self.task = self.fail(error),
                }
                true
            }
            Task::Searching => self.search.advance(NODES_BETWEEN_CHECKS),
            Task::Proving(..) if !self.search.advance(NODES_BETWEEN_CHECKS) => false,
            Task::Proving(position, slices) => {
                // Slices grow, so that it finishes even if what it proves is not all remembered.
                let mut checks = 0..4 + slices / 64;
                self.task = match self.prove(&position, &mut || checks.next().is_some()) {
                    Err(Error::Stopped) => Task::Proving(position, slices + 1),
                    result => result.map_or_else(|error| self.fail(error), Task::Decided),
                };
                matches!(self.task, Task::Decided(_))
            }
        }
    }

    fn prove(
        &self,
        position: &Position,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Move>, Error> {
        let too_much = match self.tables.probe_while(position, goes_on)?.value {
            Value::Win => Value::Draw,
            Value::Draw => Value::Win,
            Value::Loss => return Ok(self.search.best_move()),
        };
        for mv in self.search.moves() {
            let Ok(next) = position.after(mv) else { continue };
            if !self.tables.reaches(&next, too_much, goes_on)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    pub fn best_move(&self) -> Option<Move> {
        let so_far = match &self.task {
            Task::Decided(mv) => *mv,
            Task::Probing(probe, _) => Some(self.tables.probe_moves(&probe.0).ok()?.first()?.0),
            _ => self.search.best_move(),
        };
        so_far.filter(|_| self.failure().is_none())
    }

    #[doc(hidden)]
    pub fn true_score(&self, position: &Position) -> Option<f64> {
        let value = self.tables.covers(position).then(|| self.tables.value(position))?.ok()?;
        Some(f64::from(value as i32 + 1) / 2.0)
    }

    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    pub fn failure(&self) -> Option<Failure> {
        self.failure.get().or(self.search.failure.as_ref()).cloned()
    }
}

/// How many of the mover's moves give away the `value` that it has.
fn ways_to_go_wrong(tables: &Tables, position: &Position, value: Value) -> Result<usize, Error> {
    let replies = position.legal_moves().filter_map(|mv| position.after(mv).ok());
    let replies = replies.filter(|_| value != Value::Loss && !position.is_over());
    replies.map(|next| Ok(usize::from(-tables.value(&next)? < value))).sum()
}

/// What the best moves are worth, or `None` if the slice did not settle that. Slices grow, since each begins by going
/// over the work of those before.
fn probe_for_a_slice(
    tables: &Tables,
    position: &Position,
    history: &mut History,
    slices: u32,
) -> Result<Option<Vec<(Move, Verdict)>>, Error> {
    let mut checks = 0..4 + slices;
    match tables.best_completions(&Turn::new(*position), history, &mut || checks.next().is_some()) {
        Err(Error::Stopped) => Ok(None),
        moves => moves.map(Some),
    }
}

/// A win is taken by the shortest way, which is what makes sure that it is finished. Otherwise the
/// opponent is left the most ways to go wrong, and a loss is then put off the longest.
fn best_of(
    tables: &Tables,
    position: &Position,
    best_first: &[(Move, Verdict)],
    rng: &mut Rng,
) -> Result<Option<Move>, Error> {
    let mut chosen = None;
    for &(mv, verdict) in best_first.iter().filter(|it| it.1.value == best_first[0].1.value) {
        let Ok(next) = position.after(mv) else { continue };
        let traps = ways_to_go_wrong(tables, &next, -verdict.value)?;
        chosen = chosen.max(Some((traps, verdict, rng.next_u32(), mv)));
    }
    Ok(chosen.map(|(.., mv)| mv))
}
