//! A match: its settings, and the sharing of its games between threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use merels::Position;
use merels_bots::{Rng, Stop};

use crate::opening::opening;
use crate::player::heed;
use crate::{Abort, Played, Player, Score};

const USUAL_OPENING: u32 = 4;
const PATIENCE: Duration = Duration::from_millis(50);

/// Follows a match, on the thread that began it. A closure that takes each game is one.
pub trait Observer {
    /// Takes each game, in the order of the match.
    ///
    /// # Errors
    /// An error ends the match.
    fn game(&mut self, played: Played) -> Result<(), Abort>;

    /// Is called several times a second while other threads play.
    ///
    /// # Errors
    /// An error ends the match.
    fn waiting(&mut self) -> Result<(), Abort> {
        Ok(())
    }
}

impl<F: FnMut(Played) -> Result<(), Abort>> Observer for F {
    fn game(&mut self, played: Played) -> Result<(), Abort> {
        self(played)
    }
}

/// A match between two players. Each opening is played twice, with the first player as White and
/// then as Black. A seed gives the same games on any number of threads, if the players repeat.
#[derive(Clone, Debug)]
#[must_use]
pub struct Arena {
    starts: Vec<Position>,
    first: u64,
    games: u64,
    opening: u32,
    seed: u64,
    threads: usize,
    stop: Stop,
}

impl Arena {
    /// 100 games from `start` on one thread, with seed 0. Openings are four moves long if the
    /// board is empty, and otherwise there are none.
    pub fn new(start: Position) -> Arena {
        let is_empty = start.empty_points() == start.board().points();
        let opening = if is_empty { USUAL_OPENING } else { 0 };
        let starts = vec![start];
        Arena { starts, first: 0, games: 100, opening, seed: 0, threads: 1, stop: Stop::new() }
    }

    /// The same, with a pair of games from each of `starts` in turn, and no random moves. It is
    /// `None` if there are no starts.
    pub fn from_starts(starts: Vec<Position>) -> Option<Arena> {
        let usual = Arena::new(*starts.first()?);
        Some(Arena { starts, opening: 0, ..usual })
    }

    /// How many games to play.
    pub fn games(self, games: u64) -> Arena {
        Arena { games, ..self }
    }

    /// Begins with this opening, so that machines can each play a part of one match. The parts'
    /// [`Score`]s add up to that of the whole.
    pub fn first_pair(self, pair: u32) -> Arena {
        Arena { first: 2 * u64::from(pair), ..self }
    }

    /// How many random moves begin each game. They neither capture nor end it, and forced passes
    /// are not counted.
    pub fn opening(self, moves: u16) -> Arena {
        Arena { opening: moves.into(), ..self }
    }

    /// What decides the openings and the players' chances.
    pub fn seed(self, seed: u64) -> Arena {
        Arena { seed, ..self }
    }

    /// How many games to play at once. With one, they are played on the caller's thread.
    pub fn threads(self, threads: usize) -> Arena {
        Arena { threads: threads.max(1), ..self }
    }

    /// Once `stop` is raised, the match ends with an error. The games in hand are dropped.
    pub fn stopped_by(self, stop: Stop) -> Arena {
        Arena { stop, ..self }
    }

    /// Plays the match. Each thread calls `seat` once, for a first and second player of its own.
    ///
    /// # Errors
    /// If a player cannot be seated or never starts, or the audience ends the match.
    pub fn play<'a>(
        &self,
        seat: impl Fn() -> [Box<dyn Player + 'a>; 2] + Sync,
        mut observer: impl Observer,
    ) -> Result<Score, Abort> {
        // Threads have a stop of their own, since the caller's is not ours to raise.
        let stop = if self.threads == 1 { self.stop.clone() } else { Stop::new() };
        let next = AtomicU64::new(0);
        let games = || {
            let (mut players, stop, next) = (seat(), &stop, &next);
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&count| count < self.games)
                .map(move |count| self.play_game(self.first + count, &mut players, stop))
        };
        if self.threads == 1 {
            return games().try_fold(Score::default(), |mut score, played| {
                let played = played?;
                score.add(&played);
                observer.game(played).map(|()| score)
            });
        }
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(self.threads);
            let spawned = (0..self.games.min(self.threads as u64)).try_for_each(|_| {
                let (sender, games) = (sender.clone(), &games);
                let work = move || games().all(|played| sender.send(played).is_ok());
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            drop(sender);
            let gathered = |()| gather(receiver, self.first, &self.stop, &mut observer);
            let score = spawned.map_err(Abort::from).and_then(gathered);
            stop.stop();
            score
        })
    }

    fn play_game(
        &self,
        index: u64,
        players: &mut [Box<dyn Player + '_>; 2],
        stop: &Stop,
    ) -> Result<Played, Abort> {
        heed(stop)?;
        let start = &self.starts[(index / 2 % self.starts.len() as u64) as usize];
        let game = opening(start, self.opening, Rng::stream(!self.seed, index / 2));
        let played = Played::play(index, game, players, Rng::stream(self.seed, index), stop)?;
        // A game that was cut short or hurried must not count.
        heed(stop).map(|()| played)
    }
}

/// Hands the games to the observer in order, however they arrive.
fn gather(
    games: Receiver<Result<Played, Abort>>,
    first: u64,
    stop: &Stop,
    observer: &mut impl Observer,
) -> Result<Score, Abort> {
    let (mut score, mut early) = (Score::default(), BTreeMap::new());
    loop {
        match games.recv_timeout(PATIENCE) {
            Ok(played) => early.extend([played.map(|played| (played.index, played))?]),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(score),
        }
        while let Some(played) = early.remove(&(first + score.games())) {
            score.add(&played);
            observer.game(played)?;
        }
        heed(stop)?;
        observer.waiting()?;
    }
}
