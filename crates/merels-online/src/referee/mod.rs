//! The referee: what it keeps, and what it can be asked.

mod event;
mod messages;
mod record;
mod saved;
mod time;

use merels::{BySide, Game, Match, Mode, Side};
use serde::{Deserialize, Serialize};

pub use self::event::MatchEvent;
use crate::{Error, MatchStatus, MessageKind, Stage, Terms};

/// The server's half of a match. The host gives it messages and the time, in milliseconds on any
/// clock that outlasts a restart.
///
/// A call that changes it raises its [`revision`](Referee::revision) by one, and gives events. Store
/// it, send those to everyone, and set a timer for [`deadline_ms`](Referee::deadline_ms).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    version: u32,
    terms: Terms,
    revision: u64,
    stage: Stage,
    game: Game,
    /// The mover's time after each move, if there is a clock.
    clocks_ms: Vec<u64>,
    /// The latest time that it has been told, or that of its end.
    now_ms: Option<u64>,
    /// How long the present turn had lasted by then.
    turn_ms: u64,
    is_paused: bool,
    takeback_request: Option<Side>,
    seats: BySide<Seat>,
}

/// What the referee keeps for one side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(deny_unknown_fields)]
struct Seat {
    /// Its time when the present turn began.
    remaining_ms: u64,
    /// What its last move cost, less any lag that has been credited.
    charged_ms: u64,
    /// How long it has been away.
    away_ms: Option<u64>,
    /// How many it has offered, and asked for.
    draw_offers: u8,
    takebacks: u8,
    /// For each kind of message that it has sent, the revision that the latest one made.
    accepted: Vec<(MessageKind, u64)>,
}

impl Referee {
    /// A match at revision 0. The wait for its first move begins when it is first told the time.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn new(terms: Terms) -> Result<Referee, Error> {
        terms.check().map(|()| Referee::under(terms))
    }

    fn under(terms: Terms) -> Referee {
        let remaining_ms = terms.clock.map_or(0, |clock| clock.full_ms());
        Referee {
            version: saved::VERSION,
            revision: 0,
            stage: Stage::Starting,
            game: Game::new(terms.rules),
            clocks_ms: Vec::new(),
            now_ms: None,
            turn_ms: 0,
            is_paused: false,
            takeback_request: None,
            seats: BySide::from_fn(|_| Seat { remaining_ms, ..Seat::default() }),
            terms,
        }
    }

    /// A new match on the same terms, in which the players have swapped colours.
    pub fn rematch(&self) -> Referee {
        let players =
            self.terms.players.as_ref().map(|it| BySide::from_fn(|side| it[!side].clone()));
        Referee::under(Terms { players, ..self.terms.clone() })
    }

    /// What it is played under.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The game. An aborted match leaves it unfinished.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many times it has changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How far it has come.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// What to [`settle`](merels::settle), if the match is rated and finished.
    pub fn to_match(&self) -> Option<Match> {
        let played = Match::of(&self.game, Mode::Online).at(self.now_ms? / 1000);
        (self.terms.rated && self.stage == Stage::Finished).then_some(played)
    }

    /// The event that brings a client up to date, from any revision.
    pub fn state(&self, now_ms: u64) -> MatchEvent {
        MatchEvent::State { state: Box::new(self.clone()), now_ms }
    }

    /// How it stands at `now_ms`.
    pub fn status(&self, now_ms: u64) -> MatchStatus {
        let elapsed = self.elapsed_until(now_ms);
        let left = |limit: Option<u64>| limit.map(|limit| limit.saturating_sub(elapsed));
        let allowed = |side| {
            let kinds = MessageKind::ALL.iter().copied();
            kinds.filter(|&kind| self.allows(side, kind).is_ok()).collect()
        };
        MatchStatus {
            stage: self.stage,
            revision: self.revision,
            outcome: self.game.outcome(),
            remaining_ms: BySide::from_fn(|side| self.remaining_ms(side, now_ms)),
            running: self.on_the_clock().filter(|_| !self.is_paused),
            first_move_ms: left(self.first_move_left()),
            is_away: BySide::from_fn(|side| self.seats[side].away_ms.is_some()),
            grace_ms: BySide::from_fn(|side| left(self.grace_left(side))),
            is_paused: self.is_paused,
            draw_offer: self.game.draw_offer().filter(|_| !self.stage.is_over()),
            takeback_request: self.takeback_request,
            wants_rematch: BySide::from_fn(|side| self.accepted(side, MessageKind::Rematch) > 0),
            allowed: BySide::from_fn(allowed),
        }
    }

    fn mover(&self) -> Side {
        self.game.position().side_to_move()
    }

    /// Ends a change that `events` tell of: the game may have ended with it.
    fn conclude(&mut self, mut events: Vec<MatchEvent>, now_ms: u64) -> Vec<MatchEvent> {
        if let (Some(outcome), false) = (self.game.outcome(), self.stage.is_over()) {
            self.stop_clock();
            self.stage = Stage::Finished;
            events.push(MatchEvent::Ended { outcome });
        }
        if self.stage.is_over() {
            self.takeback_request = None;
        }
        self.revision += 1;
        events.push(self.state(now_ms));
        events
    }

    fn abort(&mut self) -> Vec<MatchEvent> {
        self.stop_clock();
        self.stage = Stage::Aborted;
        vec![MatchEvent::Aborted]
    }
}
