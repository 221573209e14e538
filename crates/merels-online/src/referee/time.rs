//! The referee's time: clocks, deadlines, presence, lag and pauses.

use merels::{Match, Outcome, Reason, Side};

use super::Referee;
use super::messages::FIRST_MOVES;
use crate::error::require;
use crate::{Error, MatchEvent, Stage};

/// The latest time. Microseconds since 1970 are past it.
pub(super) const LATEST_MS: u64 = 1000 * Match::MAX_TIME;

type Events = Result<Vec<MatchEvent>, Error>;

impl Referee {
    /// The time that `side` has at `now_ms`, if there is a clock.
    pub fn remaining_ms(&self, side: Side, now_ms: u64) -> Option<u64> {
        let is_running = self.on_the_clock() == Some(side);
        let cost = if is_running { self.cost(self.elapsed_until(now_ms)) } else { 0 };
        self.terms.clock.map(|_| self.seats[side].remaining_ms.saturating_sub(cost))
    }

    /// When to call [`tick`](Referee::tick), if time can end the match. It is 0 until the referee
    /// has been told the time.
    pub fn deadline_ms(&self) -> Option<u64> {
        let (left, _) = self.next_expiry().filter(|_| !self.is_paused)?;
        Some(self.now_ms.map_or(0, |now| now + left))
    }

    /// Tells it the time. There are no events unless its deadline has come.
    ///
    /// # Errors
    /// Here and in each call that takes the time, if that is past 10¹⁴, and so is in the wrong unit.
    pub fn tick(&mut self, now_ms: u64) -> Events {
        self.change_at(now_ms, |_| None)
    }

    /// `side` has left. If it is not back within the grace period, it has abandoned the match.
    ///
    /// # Errors
    /// As for [`tick`](Referee::tick).
    pub fn leave(&mut self, side: Side, now_ms: u64) -> Events {
        self.change_at(now_ms, |referee| {
            let away = &mut referee.seats[side].away_ms;
            away.is_none().then(|| {
                *away = Some(0);
                MatchEvent::Left { side }
            })
        })
    }

    /// `side` has come back.
    ///
    /// # Errors
    /// As for [`tick`](Referee::tick).
    pub fn come_back(&mut self, side: Side, now_ms: u64) -> Events {
        self.change_at(now_ms, |it| {
            it.seats[side].away_ms.take().map(|_| MatchEvent::CameBack { side })
        })
    }

    /// Gives `side` back up to `ms` of its present turn, or else of its last. It never gets more than
    /// that turn took, and a flag that has fallen stays down.
    ///
    /// # Errors
    /// As for [`tick`](Referee::tick).
    pub fn credit_lag(&mut self, side: Side, ms: u64, now_ms: u64) -> Events {
        self.change_at(now_ms, |referee| {
            let is_running = referee.on_the_clock() == Some(side);
            let seat = &mut referee.seats[side];
            let spent = if is_running { &mut referee.turn_ms } else { &mut seat.charged_ms };
            let ms = ms.min(*spent);
            *spent -= ms;
            seat.remaining_ms += if is_running { 0 } else { ms };
            (ms > 0).then_some(MatchEvent::LagCredited { side, ms })
        })
    }

    /// Stops all time, for the host's own downtime. Messages are still taken. After a crash, give it
    /// the last time at which the host is known to have run.
    ///
    /// # Errors
    /// As for [`tick`](Referee::tick).
    pub fn pause(&mut self, now_ms: u64) -> Events {
        self.change_at(now_ms, |it| {
            (!std::mem::replace(&mut it.is_paused, true)).then_some(MatchEvent::Paused)
        })
    }

    /// Lets time run again.
    ///
    /// # Errors
    /// As for [`tick`](Referee::tick).
    pub fn resume(&mut self, now_ms: u64) -> Events {
        self.change_at(now_ms, |it| {
            std::mem::take(&mut it.is_paused).then_some(MatchEvent::Resumed)
        })
    }

    /// Makes the host's `change`, unless the match is over by `now_ms`.
    fn change_at(
        &mut self,
        now_ms: u64,
        change: impl FnOnce(&mut Referee) -> Option<MatchEvent>,
    ) -> Events {
        if let Some(ending) = self.expire(now_ms)? {
            return Ok(ending);
        }
        self.pass_time(now_ms);
        let event = if self.stage.is_over() { None } else { change(self) };
        Ok(event.map_or(Vec::new(), |event| self.conclude(vec![event], now_ms)))
    }

    /// Ends the match if its deadline has come. It ends as of the deadline, so that it makes no
    /// difference when the host next calls.
    pub(super) fn expire(&mut self, now_ms: u64) -> Result<Option<Vec<MatchEvent>>, Error> {
        require(
            now_ms <= LATEST_MS,
            Error::OutOfRange("now_ms must be in milliseconds, and at most 10^14"),
        )?;
        let is_due = |deadline: &u64| self.now_ms.is_some() && now_ms >= *deadline;
        let (Some(deadline), Some((_, outcome))) =
            (self.deadline_ms().filter(is_due), self.next_expiry())
        else {
            return Ok(None);
        };
        self.pass_time(deadline);
        let events = match self.stage {
            Stage::Starting => self.abort(),
            // Both left at once, as when a host restarts, so neither is to blame.
            _ if Side::BOTH.iter().all(|&side| self.grace_left(side) == Some(0)) => self.abort(),
            _ => self.game.declare(outcome).map(|_| Vec::new())?,
        };
        Ok(Some(self.conclude(events, now_ms)))
    }

    /// Moves on to `now_ms`, which is not past its deadline.
    pub(super) fn pass_time(&mut self, now_ms: u64) {
        if self.stage.is_over() {
            return;
        }
        let elapsed = self.elapsed_until(now_ms);
        self.turn_ms += elapsed;
        for side in Side::BOTH {
            self.seats[side].away_ms = self.seats[side].away_ms.map(|away| away + elapsed);
        }
        self.now_ms = self.now_ms.max(Some(now_ms));
    }

    /// Charges the side that is on the clock for its turn so far, and begins a new turn.
    pub(super) fn stop_clock(&mut self) -> u64 {
        let Some(side) = self.on_the_clock() else {
            self.turn_ms = 0;
            return 0;
        };
        let cost = self.cost(0).min(self.seats[side].remaining_ms);
        self.seats[side].remaining_ms -= cost;
        self.turn_ms = 0;
        cost
    }

    /// The same, for a move that the side to move is about to make.
    pub(super) fn press_clock(&mut self) {
        let (running, cost) = (self.on_the_clock(), self.stop_clock());
        let (Some(side), Some(clock)) = (running, self.terms.clock) else { return };
        // First moves are on the clock only after a takeback.
        let increment = if self.game.moves().len() < FIRST_MOVES { 0 } else { clock.increment_ms };
        let seat = &mut self.seats[side];
        (seat.remaining_ms, seat.charged_ms) = match clock.days_per_move {
            0 => (seat.remaining_ms + increment, cost),
            _ => (clock.full_ms(), 0),
        };
    }

    /// How much time will have counted by `now_ms`. Time that runs backwards counts as none.
    pub(super) fn elapsed_until(&self, now_ms: u64) -> u64 {
        let since = self.now_ms.filter(|_| !self.is_paused && !self.stage.is_over());
        since.map_or(0, |since| now_ms.min(LATEST_MS).saturating_sub(since))
    }

    pub(super) fn on_the_clock(&self) -> Option<Side> {
        (self.stage == Stage::Playing && self.terms.clock.is_some()).then(|| self.mover())
    }

    pub(super) fn first_move_left(&self) -> Option<u64> {
        let limit = self.terms.first_move_ms;
        (self.stage == Stage::Starting && limit > 0).then(|| limit.saturating_sub(self.turn_ms))
    }

    pub(super) fn grace_left(&self, side: Side) -> Option<u64> {
        let limit = self.terms.grace_ms;
        let away = self.seats[side].away_ms.filter(|_| !self.stage.is_over() && limit > 0);
        away.map(|away| limit.saturating_sub(away))
    }

    fn delay_ms(&self) -> u64 {
        self.terms.clock.map_or(0, |clock| clock.delay_ms)
    }

    /// What the present turn costs once `elapsed` more has passed.
    fn cost(&self, elapsed: u64) -> u64 {
        (self.turn_ms + elapsed).saturating_sub(self.delay_ms())
    }

    /// How long until time ends the match, and how. In a tie, the side to move loses.
    fn next_expiry(&self) -> Option<(u64, Outcome)> {
        let mover = self.mover();
        let flag = |side: Side| {
            (self.seats[side].remaining_ms + self.delay_ms()).saturating_sub(self.turn_ms)
        };
        let limits = [
            (self.on_the_clock().map(flag).or(self.first_move_left()), mover, Reason::Timeout),
            (self.grace_left(mover), mover, Reason::Abandonment),
            (self.grace_left(!mover), !mover, Reason::Abandonment),
        ];
        let expiries = limits
            .into_iter()
            .filter_map(|(left, loser, reason)| Some((left?, Outcome::win(!loser, reason))));
        expiries.min_by_key(|&(left, _)| left)
    }
}
