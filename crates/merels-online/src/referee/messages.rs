//! What the referee makes of a message: whether it is a retry, is stale or is allowed, and what it does.

use merels::{GameError, Move, Outcome, Reason, SessionError, Side};

use super::Referee;
use crate::MessageKind::{self, *};
use crate::error::require;
use crate::{Error, MatchEvent, Message, Stage};

/// One for each side. The clocks start after them.
pub(super) const FIRST_MOVES: usize = 2;

impl Referee {
    /// Takes a `message` from `side`, or with `None` from a spectator. Take the side from who the
    /// client is.
    ///
    /// If the deadline has come, the events are those of that ending, and the message has no effect.
    /// A retry has no events.
    ///
    /// # Errors
    /// Why the message is refused.
    pub fn receive(
        &mut self,
        side: impl Into<Option<Side>>,
        message: Message,
        now_ms: u64,
    ) -> Result<Vec<MatchEvent>, Error> {
        let side = side.into();
        message.check()?;
        require(side.is_some() || message.kind == AskState, Error::NotSeated)?;
        if let Some(ending) = self.expire(now_ms)? {
            return Ok(ending);
        }
        let Some(side) = side.filter(|_| message.kind != AskState) else {
            return Ok(vec![self.state(now_ms)]);
        };
        if self.has_accepted(side, message) {
            return Ok(Vec::new());
        }
        self.check(side, message)?;
        self.pass_time(now_ms);
        let events = self.carry_out(side, message)?;
        let accepted = &mut self.seats[side].accepted;
        accepted.retain(|&(kind, _)| kind != message.kind);
        accepted.push((message.kind, self.revision + 1));
        Ok(self.conclude(events, now_ms))
    }

    /// The revision that the latest message of this kind from `side` made, or 0.
    pub(super) fn accepted(&self, side: Side, kind: MessageKind) -> u64 {
        self.seats[side].accepted.iter().find(|it| it.0 == kind).map_or(0, |it| it.1)
    }

    /// Whether `message` is a retry: its sender had not seen the effect of its last one of that kind.
    pub(crate) fn has_accepted(&self, side: Side, message: Message) -> bool {
        let last_move = self.last_choice(side).map(|index| self.game.moves()[index]);
        message.revision < self.accepted(side, message.kind)
            && message.mv.is_none_or(|mv| Some(mv) == last_move)
    }

    /// Why `message` would be refused, if time does not end the match first.
    pub(crate) fn check(&self, side: Side, message: Message) -> Result<(), Error> {
        let (given, latest) = (message.revision, self.revision);
        let takebacks = self.accepted(side, GrantTakeback).max(self.accepted(!side, GrantTakeback));
        let their_change = takebacks.max(self.accepted(!side, MessageKind::Move));
        let changed = match message.kind {
            Resign | Abort | Rematch | AskState => return self.allows(side, message.kind),
            _ if self.stage.is_over() => return Err(GameError::GameOver.into()),
            MessageKind::Move | AskTakeback => {
                their_change.max(self.accepted(side, MessageKind::Move))
            }
            // It may follow the sender's own move, without waiting to hear of that.
            OfferDraw => their_change,
            AcceptDraw | DeclineDraw => self.accepted(!side, OfferDraw),
            GrantTakeback | RefuseTakeback => self.accepted(!side, AskTakeback),
        };
        require(given <= latest, Error::UnknownRevision { given, latest })?;
        require(given >= changed, Error::Stale { given, changed })?;
        self.allows(side, message.kind)?;
        Ok(message.mv.map_or(Ok(()), |mv| self.game.check(mv))?)
    }

    /// Why `side` may not send this kind of message now.
    pub(super) fn allows(&self, side: Side, kind: MessageKind) -> Result<(), Error> {
        let (seat, is_offered) = (&self.seats[side], self.game.draw_offer() == Some(!side));
        let may_ask = |count, limit| {
            require(count < limit, Error::LimitReached)?;
            require(self.stage == Stage::Playing, Error::NotStarted)?;
            require(
                self.accepted(side, kind) < self.accepted(side, MessageKind::Move),
                Error::TooSoon,
            )
        };
        match kind {
            AskState => Ok(()),
            Rematch if self.accepted(side, Rematch) > 0 => Err(Error::LimitReached),
            Rematch => require(self.stage.is_over(), Error::NotOver),
            _ if self.stage.is_over() => Err(GameError::GameOver.into()),
            MessageKind::Move => require(side == self.mover(), SessionError::OutOfTurn(side)),
            Resign => Ok(()),
            Abort => require(self.stage == Stage::Starting, Error::AlreadyStarted),
            OfferDraw if is_offered => Ok(()),
            OfferDraw if self.game.draw_offer().is_some() => Err(Error::TooSoon),
            OfferDraw => may_ask(seat.draw_offers, self.terms.draw_offers),
            AcceptDraw | DeclineDraw => require(is_offered, GameError::NoDrawOffer(side)),
            AskTakeback => {
                may_ask(seat.takebacks, self.terms.takebacks)?;
                require(self.takeback_request.is_none(), Error::TooSoon)?;
                require(self.last_choice(side).is_some(), Error::NothingToTakeBack)
            }
            GrantTakeback | RefuseTakeback => {
                require(self.takeback_request == Some(!side), Error::NoTakebackRequest)
            }
        }
    }

    /// Does what a message that has been checked asks for.
    fn carry_out(&mut self, side: Side, message: Message) -> Result<Vec<MatchEvent>, Error> {
        if let Some(mv) = message.mv {
            return self.play(side, mv);
        }
        let event = match message.kind {
            Abort | Resign if self.stage == Stage::Starting => return Ok(self.abort()),
            Resign => self.game.resign(side).map(|_| None)?,
            AcceptDraw => self.game.accept_draw(side).map(|_| None)?,
            DeclineDraw => {
                self.game.decline_draw(side).map(|()| Some(MatchEvent::DrawDeclined { side }))?
            }
            OfferDraw => {
                self.game.offer_draw(side)?;
                self.seats[side].draw_offers = self.seats[side].draw_offers.saturating_add(1);
                self.game.draw_offer().map(|side| MatchEvent::DrawOffered { side })
            }
            AskTakeback => {
                self.takeback_request = Some(side);
                self.seats[side].takebacks += 1;
                Some(MatchEvent::TakebackAsked { side })
            }
            GrantTakeback => Some(self.take_back(!side)),
            RefuseTakeback => {
                self.takeback_request.take().map(|_| MatchEvent::TakebackRefused { side })
            }
            Rematch if self.accepted(!side, Rematch) > 0 => Some(MatchEvent::RematchAgreed),
            Rematch => Some(MatchEvent::RematchAsked { side }),
            MessageKind::Move | Abort | AskState => None,
        };
        Ok(event.into_iter().collect())
    }

    fn play(&mut self, side: Side, mv: Move) -> Result<Vec<MatchEvent>, Error> {
        let before = self.game.moves().len();
        self.press_clock();
        self.game.play(mv)?;
        self.game.make_forced_passes();
        self.takeback_request = None;
        if self.game.moves().len() >= FIRST_MOVES {
            self.stage = Stage::Playing;
        }
        // Otherwise whoever happened to be on the move would lose on time.
        if !self.game.is_over() && self.game.position().is_deadlocked() {
            self.game.declare(Outcome::draw(Reason::Agreement))?;
        }
        let mut events = Vec::new();
        for (index, side) in
            (before..self.game.moves().len()).zip([side, !side].into_iter().cycle())
        {
            self.clocks_ms.extend(self.terms.clock.map(|_| self.seats[side].remaining_ms));
            events.push(MatchEvent::Moved {
                side,
                mv: self.game.moves()[index],
                number: index + 1,
            });
        }
        Ok(events)
    }

    /// No time comes back with a move, and its increment goes.
    fn take_back(&mut self, asker: Side) -> MatchEvent {
        self.stop_clock();
        let kept = self.last_choice(asker).unwrap_or(0);
        let increment = self.terms.clock.map_or(0, |clock| clock.increment_ms);
        while self.game.moves().len() > kept
            && let Some(mv) = self.game.undo()
        {
            let has_earned = mv != Move::PASS && self.game.moves().len() >= FIRST_MOVES;
            let seat = &mut self.seats[self.game.position().side_to_move()];
            let earned = if has_earned { increment } else { 0 };
            let unearned = self.clocks_ms.pop().unwrap_or(0).saturating_sub(earned);
            seat.remaining_ms = match seat.remaining_ms.saturating_sub(earned) {
                // It has spent the increment, and a takeback must bring no flag down.
                0 => seat.remaining_ms.min(unearned),
                left => left,
            };
            seat.charged_ms = 0;
        }
        self.takeback_request = None;
        MatchEvent::TakenBack { side: asker }
    }

    /// The index of the last move of `side` that was no pass.
    fn last_choice(&self, side: Side) -> Option<usize> {
        let mut moves = self.game.positions().zip(self.game.moves());
        moves.rposition(|(before, &mv)| before.side_to_move() == side && mv != Move::PASS)
    }
}
