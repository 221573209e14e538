//! Making puzzles: weak bots play, and the ends of their games are searched for a single win.

use std::time::Duration;

use merels::{BySide, Game, Outcome, Position, Reason, Rules, Stored};
use merels_bots::{Bot, Clock, Level, Rng, Stop, Thinker, system_clock};
use rustc_hash::FxHashSet;

use super::rating::{Attempt, level_bot};
use super::{Prover, Puzzle, Theme};
use crate::think::for_a_slice;
use crate::{Error, Think};

/// The lengths and themes that a set goes through, unless its options choose them.
const MIX: [(u8, Option<Theme>); 10] = [
    (3, Some(Theme::TwoThreats)),
    (5, Some(Theme::Blockade)),
    (7, Some(Theme::Blockade)),
    (3, Some(Theme::RightCapture)),
    (5, Some(Theme::Flying)),
    (5, Some(Theme::DoubleMill)),
    (3, Some(Theme::DoubleMill)),
    (5, Some(Theme::RightCapture)),
    (7, Some(Theme::Blockade)),
    (5, None),
];
/// After this much work without a puzzle, the mix's theme is given up, and after twice as much its
/// length. That bounds the wait, and some rules have neither.
const PATIENCE: u64 = 200_000;
/// The work of a bot's position, beside a proof's.
const SEARCH_WORK: u64 = 6;
/// Unless a difficulty is asked for, a puzzle that this level fails is passed over as slow to rate.
const HARDEST: u8 = 8;
/// After this many games without a puzzle, there are taken to be no more.
const MOST_GAMES: u32 = 20_000;
/// A game is given up after this many quiet turns in a row.
const DULL: u16 = 16;
/// How many of the winner's last turns are looked at, beyond those of the puzzle itself.
const LOOK_BACK: usize = 6;
/// A position is given up if its proof takes more than this, or ten times as much if a length is asked for.
const MOST_NODES: u64 = 40_000;

/// Which puzzles to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleOptions {
    /// How many, up to 100,000.
    pub count: usize,
    /// The same seed and options give the same puzzles on every platform, and a larger count only adds to them.
    pub seed: u64,
    /// The rules.
    pub rules: Rules,
    /// Only puzzles of this length, from 3 to 11.
    pub turns: Option<u8>,
    /// Only those with this theme.
    pub theme: Option<Theme>,
    /// Only those of this difficulty, from 1 to 10.
    pub difficulty: Option<u8>,
}

impl PuzzleOptions {
    /// How many puzzles are made unless the user says.
    pub const USUAL_COUNT: usize = MIX.len();

    /// A mix of lengths and themes, under the standard rules.
    pub fn new(count: usize, seed: u64) -> PuzzleOptions {
        let rules = Rules::STANDARD;
        PuzzleOptions { count, seed, rules, turns: None, theme: None, difficulty: None }
    }

    fn check(&self) -> Result<(), Error> {
        let (name, range) = match self {
            _ if self.count > 100_000 => ("count", "at most 100,000"),
            PuzzleOptions { turns: Some(turns), .. } if ![3, 5, 7, 9, 11].contains(turns) => {
                ("turns", "an odd number from 3 to 11")
            }
            PuzzleOptions { difficulty: Some(level), .. } if Level::new(*level).is_none() => {
                ("difficulty", "from 1 to 10")
            }
            _ => return Ok(()),
        };
        Err(Error::OutOfRange { name, range })
    }
}

/// A position that may be a puzzle.
struct Candidate {
    start: Position,
    prover: Prover,
    /// Once it is proved, the puzzle and the level that is trying it.
    rating: Option<(Puzzle, Attempt)>,
}

/// Makes puzzles from plausible play, of which no two are the same under symmetry or a change of colours.
///
/// ```
/// use merels_coach::{PuzzleMaker, PuzzleOptions};
///
/// let daily = &PuzzleMaker::new(PuzzleOptions::new(1, 20261230))?.run()?[0];
/// assert_eq!(daily.solution.len(), usize::from(daily.turns));
/// # Ok::<(), merels_coach::Error>(())
/// ```
pub struct PuzzleMaker {
    options: PuzzleOptions,
    rng: Rng,
    /// Where in the mix the set begins.
    offset: usize,
    players: [Thinker; 2],
    game: Game,
    /// The positions of the last game that are yet to be tried, the next one last.
    positions: Vec<Position>,
    /// Those that were won, but did not suit the mix.
    spares: Vec<Position>,
    /// How many of the mix's two wishes it has given up for the next puzzle.
    concessions: u64,
    candidate: Option<Candidate>,
    puzzles: Vec<Puzzle>,
    seen: FxHashSet<u64>,
    /// The positions that the bots have visited, and the proofs.
    searched: u64,
    proved: u64,
    /// The work that had been done at the last puzzle, and the games played since.
    work_before: u64,
    games: u32,
    clock: Clock,
}

impl PuzzleMaker {
    /// One that has yet to think.
    ///
    /// # Errors
    /// If an option is out of its range.
    pub fn new(options: PuzzleOptions) -> Result<PuzzleMaker, Error> {
        options.check()?;
        let mut rng = Rng::new(options.seed);
        Ok(PuzzleMaker {
            options,
            offset: rng.below(MIX.len() as u32) as usize,
            rng,
            players: [1, 2].map(|level| level_bot(Level::new(level).unwrap_or(Level::MAX))),
            game: Game::new(options.rules),
            positions: Vec::new(),
            spares: Vec::new(),
            concessions: 0,
            candidate: None,
            puzzles: Vec::new(),
            seen: FxHashSet::default(),
            searched: 0,
            proved: 0,
            work_before: 0,
            games: 0,
            clock: system_clock,
        })
    }

    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> PuzzleMaker {
        PuzzleMaker { clock, ..self }
    }

    /// Makes all the puzzles.
    ///
    /// # Errors
    /// As [`puzzles`](PuzzleMaker::puzzles).
    pub fn run(mut self) -> Result<Vec<Puzzle>, Error> {
        self.finish(&Stop::new());
        self.puzzles().map(<[Puzzle]>::to_vec)
    }

    /// Those that it has made so far.
    ///
    /// # Errors
    /// If it has given up, since the rules and the options allow too few.
    pub fn puzzles(&self) -> Result<&[Puzzle], Error> {
        let (found, count) = (self.puzzles.len(), self.options.count);
        if self.has_given_up() { Err(Error::NoPuzzle { found, count }) } else { Ok(&self.puzzles) }
    }

    fn has_given_up(&self) -> bool {
        self.games > MOST_GAMES
    }

    fn work(&self) -> u64 {
        SEARCH_WORK * self.searched + self.proved
    }

    /// The length and the theme that the next puzzle must have.
    fn wanted(&self) -> (Option<u8>, Option<Theme>) {
        let PuzzleOptions { turns, theme, difficulty, .. } = self.options;
        let mixed = MIX[(self.offset + self.puzzles.len()) % MIX.len()];
        let is_free = difficulty.is_none();
        let mixed_turns = Some(mixed.0).filter(|_| is_free && self.concessions < 2);
        let mixed_theme = mixed.1.filter(|_| is_free && turns.is_none() && self.concessions < 1);
        (turns.or(mixed_turns), theme.or(mixed_theme))
    }

    /// Does a fraction of a millisecond's work, and says whether all is done.
    fn advance(&mut self) -> bool {
        if self.puzzles.len() == self.options.count || self.has_given_up() {
            return true;
        }
        if let Some(mut candidate) = self.candidate.take() {
            let most_nodes = MOST_NODES * if self.options.turns.is_some() { 10 } else { 1 };
            let before = candidate.prover.nodes;
            candidate.prover.allow(Prover::STEP);
            let goes_on = match candidate.rating {
                None => self.prove(&mut candidate).unwrap_or(candidate.prover.nodes < most_nodes),
                Some(_) => self.rate(&mut candidate),
            };
            self.proved += candidate.prover.nodes - before;
            self.candidate = goes_on.then_some(candidate);
        } else if let Some(start) = self.positions.pop() {
            let prover = Prover::new(start.side_to_move());
            self.candidate = Some(Candidate { start, prover, rating: None });
        } else if self.concessions < 2
            && self.work() - self.work_before > PATIENCE << self.concessions
        {
            self.concessions += 1;
            self.positions = std::mem::take(&mut self.spares);
        } else {
            self.play();
        }
        false
    }

    /// Plays a move. After a game's last, it lists the positions to try.
    fn play(&mut self) {
        let player = &mut self.players[(self.games as usize + self.game.moves().len()) % 2];
        let mv = player.choose(&self.game, &mut self.rng);
        self.searched += player.nodes();
        let has_moved = mv.is_some_and(|mv| self.game.play(mv).is_ok());
        if has_moved && self.game.position().quiet_turns() < DULL {
            return;
        }
        let (length, theme) = self.wanted();
        // A proof seldom ends in a blockade if its game did not.
        let may_suit =
            |it: &Outcome| theme != Some(Theme::Blockade) || it.reason == Reason::Blocked;
        if let Some(winner) = self.game.outcome().filter(may_suit).and_then(|it| it.winner) {
            let turns = usize::from(length.unwrap_or(3));
            let own = self.game.positions().rev().filter(|it| it.side_to_move() == winner);
            let near_end = own.skip(turns / 2).take(LOOK_BACK + 1);
            self.positions = near_end.filter(|it| !it.must_pass()).filter_map(afresh).collect();
            self.positions.reverse();
        }
        self.game.restart(Position::new(self.options.rules));
        self.games += 1;
    }

    /// Says whether the candidate is a puzzle of the kind that is wanted, once that is known.
    fn prove(&mut self, candidate: &mut Candidate) -> Option<bool> {
        let (Candidate { start, prover, rating }, (length, theme)) = (candidate, self.wanted());
        // With no length in mind, short proofs soonest find one, and longer ones a hard one.
        let longest = length.unwrap_or(if self.options.difficulty.is_some() { 7 } else { 5 });
        let distance = prover.distance(start, longest)?;
        let Some(turns) = distance.filter(|&turns| turns >= 3) else { return Some(false) };
        let solution = prover.line(start, turns)?;
        let themes = Theme::all_in(start, &solution);
        if length.is_some_and(|it| it != turns) || theme.is_some_and(|it| !themes.contains(&it)) {
            self.spares.extend(Some(*start).filter(|_| self.concessions < 2));
            return Some(false);
        }
        let is_single =
            start.legal_moves().len() > 1 && prover.winning_moves(start, turns, 2)?.len() == 1;
        if !is_single || self.seen.contains(&likeness(start)) {
            return Some(false);
        }
        let (position, rules, version) = (start.to_string(), start.rules(), Puzzle::VERSION);
        let puzzle = Puzzle { position, turns, solution, themes, difficulty: 0, rules, version };
        *rating = Level::new(1).map(|level| (puzzle, Attempt::new(level, start, turns)));
        Some(true)
    }

    /// Lets a level try the puzzle, and says whether there is more to do.
    fn rate(&mut self, Candidate { start, prover, rating }: &mut Candidate) -> bool {
        let Some((puzzle, attempt)) = rating else { return false };
        let (level, wanted) = (attempt.level.number(), self.options.difficulty);
        match attempt.advance(prover, &mut self.searched) {
            None => true,
            Some(false) => {
                let next = Level::new(level + 1).filter(|_| level < wanted.unwrap_or(HARDEST));
                next.map(|next| *attempt = Attempt::new(next, start, puzzle.turns)).is_some()
            }
            Some(true) => {
                if wanted.is_none_or(|wanted| wanted == level) {
                    self.seen.insert(likeness(start));
                    self.puzzles.push(Puzzle { difficulty: level, ..puzzle.clone() });
                    // One puzzle from a game, since its others would be parts of the same.
                    (self.positions, self.spares) = Default::default();
                    self.game.restart(Position::new(self.options.rules));
                    (self.work_before, self.games, self.concessions) = (self.work(), 0, 0);
                }
                false
            }
        }
    }
}

/// The position as a puzzle states it, with no quiet turns behind it.
fn afresh(position: &Position) -> Option<Position> {
    let mut setup = position.to_setup();
    setup.quiet_turns = 0;
    setup.to_position(position.rules()).ok()
}

/// The same for positions that differ only by a symmetry, or by their colours.
fn likeness(position: &Position) -> u64 {
    fn swapped<T: Copy>(both: BySide<T>) -> BySide<T> {
        BySide::from_fn(|side| both[!side])
    }
    let mut other = position.to_setup();
    (other.pieces, other.hands) = (swapped(other.pieces), swapped(other.hands));
    (other.memory, other.side_to_move) = (swapped(other.memory), !other.side_to_move);
    let other = other.to_position(position.rules()).unwrap_or(*position);
    position.canonical().0.key().min(other.canonical().0.key())
}

impl Think for PuzzleMaker {
    fn think(&mut self, slice: Duration) -> bool {
        for_a_slice(self.clock, slice, |_| self.advance())
    }

    fn progress(&self) -> f64 {
        if self.options.count == 0 {
            1.0
        } else {
            self.puzzles.len() as f64 / self.options.count as f64
        }
    }

    fn nodes(&self) -> u64 {
        self.searched + self.proved
    }
}
