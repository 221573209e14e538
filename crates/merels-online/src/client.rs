//! The client's half of a match.

use merels::{Event, Game, Move, Point, Session, SessionError, Side, View};

use crate::{Error, MatchEvent, MatchStatus, Message, MessageKind, Referee};

/// A message that has had no answer is sent again after this long.
const RETRY_MS: u64 = 2_000;
/// After this long without a state it asks for one, in case one was lost.
const SILENCE_MS: u64 = 10_000;
/// The server's time is taken from the quickest of this many states.
const SAMPLES: usize = 8;

/// A message that the referee has not answered.
#[derive(Clone, Copy, Debug)]
struct Pending {
    message: Message,
    sent_ms: Option<u64>,
}

/// A player's or a spectator's half of a match, with a [`Session`]'s views and events. It shows its
/// own move at once, and takes it back if the referee does not take it.
///
/// Give it the server's events, and send what is [`outgoing`](Client::outgoing). Its times are in
/// milliseconds on its own clock, which need not agree with the server's.
#[derive(Clone, Debug)]
pub struct Client {
    side: Option<Side>,
    session: Session,
    /// The latest state.
    referee: Option<Referee>,
    pending: Vec<Pending>,
    /// By how much the server's time was ahead of its own, in the latest states.
    offsets: Vec<i128>,
    /// When it last had a state, or asked for one.
    contact_ms: Option<u64>,
}

impl Client {
    /// One that plays `side`, or with `None` watches. Until its first state, it shows an empty board.
    pub fn new(side: Option<Side>) -> Client {
        let (session, pending, offsets) = Default::default();
        let mut client =
            Client { side, session, referee: None, pending, offsets, contact_ms: None };
        client.lock();
        client
    }

    /// The game that it shows, with a move of its own that is on its way, and any half turn.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What to draw now.
    pub fn view(&self) -> View {
        self.session.view()
    }

    /// How the match stands at `now_ms`, with the clocks counted down, once it has had a state.
    pub fn status(&self, now_ms: u64) -> Option<MatchStatus> {
        let offset = self.offsets.iter().max()?;
        let servers_time = (i128::from(now_ms) + offset).clamp(0, u64::MAX.into()) as u64;
        let mut status = self.referee.as_ref()?.status(servers_time);
        if let Some(side) = self.side {
            status.allowed[side].retain(|&kind| self.is_free_to_send(kind));
        }
        Some(status)
    }

    /// Takes the server's `events`, in any order and however often, and gives those of its board.
    pub fn receive(&mut self, events: &[MatchEvent], now_ms: u64) -> Vec<Event> {
        for event in events {
            match event {
                MatchEvent::State { state, now_ms: sent_ms } => self.take(state, *sent_ms, now_ms),
                MatchEvent::Refused { sent, .. } => {
                    let refused = sent.parse().ok();
                    self.pending.retain(|pending| Some(pending.message) != refused);
                }
                _ => {}
            }
        }
        self.show()
    }

    /// The messages to send now. Call it after each action, and a few times a second for the retries.
    pub fn outgoing(&mut self, now_ms: u64) -> Vec<Message> {
        // A time from the future is as good as a long wait, should its clock be set back.
        let has_waited =
            |since: Option<u64>, wait| since.is_none_or(|it| now_ms.abs_diff(it) >= wait);
        let (mut messages, mut is_retrying) = (Vec::new(), false);
        for pending in self.pending.iter_mut().filter(|it| has_waited(it.sent_ms, RETRY_MS)) {
            is_retrying |= pending.sent_ms.replace(now_ms).is_some();
            messages.push(pending.message);
        }
        // A retry gets no answer if the first try was taken, so it needs the state too.
        let silence = if self.referee.is_some() { SILENCE_MS } else { RETRY_MS };
        if is_retrying || has_waited(self.contact_ms, silence) {
            messages.push(Message::new(MessageKind::AskState, self.revision()));
            self.contact_ms = Some(now_ms);
        }
        messages
    }

    /// Asks for the state, and sends again all that has had no answer, as after a new connection.
    pub fn reconnect(&mut self) {
        self.contact_ms = None;
        self.pending.iter_mut().for_each(|pending| pending.sent_ms = None);
    }

    /// Adds a message of any kind but a move to those that are outgoing.
    ///
    /// # Errors
    /// If the referee would refuse it.
    pub fn send(&mut self, kind: MessageKind) -> Result<(), Error> {
        if kind == MessageKind::AskState {
            self.contact_ms = None;
            return Ok(());
        }
        let message = Message::new(kind, self.revision());
        message.check()?;
        let side = self.side.ok_or(Error::NotSeated)?;
        self.referee.as_ref().ok_or(Error::NoState)?.check(side, message)?;
        if self.is_free_to_send(kind) {
            self.pending.push(Pending { message, sent_ms: None });
        } else if !self.is_waiting_for(kind) {
            return Err(Error::TooSoon);
        }
        Ok(())
    }

    /// A tap, as in a session. One that finishes a move makes it outgoing.
    pub fn tap(&mut self, point: Point) -> Vec<Event> {
        let events = self.session.tap(point);
        self.send_move(events)
    }

    /// The same for a drag.
    pub fn drag(&mut self, from: impl Into<Option<Point>>, to: Point) -> Vec<Event> {
        let events = self.session.drag(from, to);
        self.send_move(events)
    }

    /// The same for a whole move.
    ///
    /// # Errors
    /// If the move is illegal, or it is not this client's turn.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Event>, merels::Error> {
        let mover = self.session.game().position().side_to_move();
        if self.session.is_locked(mover) && !self.session.game().is_over() {
            return Err(SessionError::Locked(mover).into());
        }
        let events = self.session.play(mv)?;
        Ok(self.send_move(events))
    }

    fn send_move(&mut self, events: Vec<Event>) -> Vec<Event> {
        if let Some(&Event::TurnEnded { mv, .. }) =
            events.iter().find(|it| matches!(it, Event::TurnEnded { .. }))
        {
            self.pending
                .push(Pending { message: Message::play(mv, self.revision()), sent_ms: None });
            self.lock();
        }
        events
    }

    fn revision(&self) -> u64 {
        self.referee.as_ref().map_or(0, Referee::revision)
    }

    fn is_waiting_for(&self, kind: MessageKind) -> bool {
        self.pending.iter().any(|pending| pending.message.kind == kind)
    }

    /// A takeback cannot name a move that the referee does not have yet.
    fn is_free_to_send(&self, kind: MessageKind) -> bool {
        let has_move_in_flight = self.is_waiting_for(MessageKind::Move);
        !(self.is_waiting_for(kind) || kind == MessageKind::AskTakeback && has_move_in_flight)
    }

    fn take(&mut self, state: &Referee, sent_ms: u64, now_ms: u64) {
        if self.offsets.len() == SAMPLES {
            self.offsets.remove(0);
        }
        self.offsets.push(i128::from(sent_ms) - i128::from(now_ms));
        if state.revision() < self.revision() {
            return;
        }
        let is_open = |side, message| {
            !state.has_accepted(side, message) && state.check(side, message).is_ok()
        };
        self.pending.retain(|pending| self.side.is_some_and(|side| is_open(side, pending.message)));
        (self.referee, self.contact_ms) = (Some(state.clone()), Some(now_ms));
    }

    /// Brings its board to the referee's game, and its own move if that is on its way.
    fn show(&mut self) -> Vec<Event> {
        let Some(referee) = &self.referee else { return Vec::new() };
        let mut game = referee.game().clone();
        if let Some(mv) = self.pending.iter().find_map(|pending| pending.message.mv) {
            let played = game.play(mv);
            debug_assert!(played.is_ok(), "a move is pending only while it is legal");
        }
        if game.start() != self.session.game().start() {
            self.session = Session::from_game(Game::from_position(*game.start()));
        }
        let events = self.session.adopt(&game).unwrap_or_default();
        self.lock();
        events
    }

    /// Only its own side takes taps, and only in a live match whose referee has all its moves.
    fn lock(&mut self) {
        let is_live = self.referee.as_ref().is_some_and(|referee| !referee.stage().is_over());
        let free = self.side.filter(|_| is_live && !self.is_waiting_for(MessageKind::Move));
        for side in Side::BOTH {
            self.session.set_locked(side, Some(side) != free);
        }
    }
}
