//! What taps and drags mean.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Error, Event, IllegalMove, Point, Session, SessionError, Step, SteppedGame};

impl Session {
    /// A tap on `point`. It does something exactly when the view has the point among its
    /// `targets`, `movable` or `capturable`. Otherwise its one event is [`Event::Ignored`].
    pub fn tap(&mut self, point: Point) -> Vec<Event> {
        self.touch(point, |session, events| {
            let position = session.game().position();
            let is_ours = position.pieces(position.side_to_move()).contains(point);
            let step = match session.held {
                _ if session.stepped.turn().awaits_capture() => Step::Capture(point),
                _ if position.must_pass() => return Err(IllegalMove::MustPass.into()),
                Some(held) if held == point => {
                    session.hold(None, events);
                    return Ok(());
                }
                _ if is_ours && position.state.may_shift(position.rules) => {
                    return session.pick_up(point, events);
                }
                Some(from) => Step::Shift(from, point),
                None if position.hand(position.side_to_move()) > 0 => Step::Place(point),
                None => return session.pick_up(point, events),
            };
            Ok(session.step(step, SteppedGame::play, events)?)
        })
    }

    /// A drag `from` a point, or with `None` from the hand, `to` another. It makes the whole
    /// placement or shift, or is ignored. A drag that ends where it began is a tap.
    pub fn drag(&mut self, from: impl Into<Option<Point>>, to: Point) -> Vec<Event> {
        let step = match from.into() {
            Some(from) if from == to => return self.tap(to),
            Some(from) => Step::Shift(from, to),
            None => Step::Place(to),
        };
        self.touch(to, |session, events| Ok(session.step(step, SteppedGame::play, events)?))
    }

    /// Carries out a touch, unless touches do nothing at present.
    fn touch(
        &mut self,
        point: Point,
        act: impl FnOnce(&mut Session, &mut Vec<Event>) -> Result<(), Error>,
    ) -> Vec<Event> {
        let (side, mut events) = (self.game().position().side_to_move(), vec![]);
        let result = if self.game().is_over() {
            Err(IllegalMove::GameOver.into())
        } else if self.locked[side] {
            Err(SessionError::Locked(side).into())
        } else {
            act(self, &mut events).map(|()| self.make_forced_passes(&mut events))
        };
        result.map_or_else(|reason| vec![Event::Ignored { point, reason }], |()| events)
    }

    pub(super) fn pick_up(&mut self, point: Point, events: &mut Vec<Event>) -> Result<(), Error> {
        let position = self.game().position();
        position.why_not_origin(point).map_or(Ok(()), Err)?;
        if position.destinations(point).is_empty() {
            return Err(SessionError::Immobile(point).into());
        }
        self.hold(Some(point), events);
        Ok(())
    }
}
