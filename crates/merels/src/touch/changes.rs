//! Changing a session's game, with the events that tell of each change.

use alloc::vec;
use alloc::vec::Vec;

use crate::{
    BySide, Event, Game, IllegalMove, Move, Outcome, Phase, Piece, Point, PointSet, Session, Side,
    Step, SteppedGame, Turn,
};

/// What a host is told of whenever it changes, whatever changed it.
#[derive(Clone, Copy)]
struct Status {
    phases: BySide<Phase>,
    marks: PointSet,
    offer: Option<Side>,
    outcome: Option<Outcome>,
}

impl Session {
    /// Makes a change to the game that leaves its moves as they are.
    pub(super) fn change_game<T, E>(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<T, E>,
    ) -> Result<Vec<Event>, E> {
        let (before, mut events) = (self.status(), vec![]);
        let turn = *self.stepped.turn();
        self.stepped.update(change)?;
        if self.game().is_over() {
            self.hold(None, &mut events);
            if let Some(partial) = turn.partial_move() {
                self.take_back(partial, &turn, &mut events);
            }
        }
        self.report_changes(before, &mut events);
        self.make_forced_passes(&mut events);
        Ok(events)
    }

    pub(super) fn make_forced_passes(&mut self, events: &mut Vec<Event>) {
        for _ in 0..self.game().position().forced_passes() {
            let is_undone = !self.game().undone_moves().is_empty();
            let play = if is_undone { SteppedGame::redo } else { SteppedGame::play };
            if self.step(Step::Pass, play, events).is_err() {
                // The game has ended.
                break;
            }
        }
    }

    /// Makes the steps of `mv`, each by `play`.
    pub(super) fn play_whole(
        &mut self,
        mv: Move,
        play: Play,
        events: &mut Vec<Event>,
    ) -> Result<(), IllegalMove> {
        let mut steps = self.game().position().steps(mv)?;
        if self.stepped.turn().partial_move().is_some() {
            self.discard_half_turn(events);
        }
        steps.try_for_each(|step| self.step(step, play, events))
    }

    /// Makes one step, picking up or putting down a piece first as a finger would have to.
    pub(crate) fn step(
        &mut self,
        step: Step,
        play: Play,
        events: &mut Vec<Event>,
    ) -> Result<(), IllegalMove> {
        let side = self.game().position().side_to_move();
        let (before, number) = (self.status(), self.move_number());
        let turn = *self.stepped.turn();
        let finished = play(&mut self.stepped, step)?;
        if turn.partial_move().is_none() {
            self.earlier_identities.push(self.identities);
        }
        match step {
            Step::Place(to) => self.arrive(side, None, to, events),
            Step::Shift(from, to) => self.arrive(side, Some(from), to, events),
            Step::Capture(point) => {
                let captured =
                    |Piece { id: piece, side, point }| Event::Captured { piece, side, point };
                events.extend(self.identities.at(point).map(captured));
                self.identities.follow(side, step);
            }
            Step::Pass => events.push(Event::Passed { side }),
        }
        let lost =
            self.identities.in_hand(!side, self.stepped.turn().hand(!side)..turn.hand(!side));
        events.extend(lost.rev().map(|piece| Event::CapturedFromHand { piece, side: !side }));
        if let Some(mv) = finished {
            events.push(Event::TurnEnded { side, mv, number });
        }
        self.report_changes(before, events);
        Ok(())
    }

    /// Follows the placement or shift that the turn has just taken.
    fn arrive(&mut self, side: Side, from: Option<Point>, to: Point, events: &mut Vec<Event>) {
        self.hold(from, events);
        self.held = None;
        self.identities.follow(side, Step::from_sets(from.into(), to.into()));
        let piece = self.identities.id(to);
        events.push(match from {
            Some(from) => Event::Moved { piece, side, from, to },
            None => Event::Placed { piece, side, point: to },
        });
        let lines = self.game().rules().board().mills_at(self.stepped.turn().pieces(side), to);
        if !lines.is_empty() {
            events.push(Event::MillClosed { side, lines });
        }
    }

    /// Changes which piece is held.
    pub(super) fn hold(&mut self, piece_on: Option<Point>, events: &mut Vec<Event>) {
        if piece_on != self.held {
            let [old, new] = [self.held, piece_on].map(|point| self.identities.at(point?));
            let put_down = |Piece { id: piece, side, point }| Event::PutDown { piece, side, point };
            let pick_up = |Piece { id: piece, side, point }| Event::PickedUp { piece, side, point };
            events.extend(old.map(put_down).into_iter().chain(new.map(pick_up)));
            self.held = piece_on;
        }
    }

    pub(super) fn discard_half_turn(&mut self, events: &mut Vec<Event>) {
        self.hold(None, events);
        let (before, turn) = (self.status(), *self.stepped.turn());
        if let Some(partial) = self.stepped.drop_half_turn() {
            self.take_back(partial, &turn, events);
            self.report_changes(before, events);
        }
    }

    /// Takes back whole moves until `played` are left.
    pub(super) fn undo_to(&mut self, played: usize, events: &mut Vec<Event>) {
        while self.game().moves().len() > played {
            let (before, turn) = (self.status(), *self.stepped.turn());
            let Some(mv) = self.stepped.update(Game::undo) else { break };
            self.take_back(mv, &turn, events);
            self.report_changes(before, events);
        }
    }

    /// Returns the pieces to the game's position from `reached`, where the steps of `mv` left them.
    fn take_back(&mut self, mv: Move, reached: &Turn, events: &mut Vec<Event>) {
        let (position, number) = (*self.game().position(), self.move_number());
        let (side, moved) = (position.side_to_move(), mv.to().map(|to| self.identities.id(to)));
        self.identities = self.earlier_identities.pop().unwrap_or(self.identities);
        let restored = mv.captures().iter().filter_map(|point| self.identities.at(point)).collect();
        events.push(match moved {
            Some(piece) => Event::Undone { piece, side, mv, number, restored },
            None => Event::ForcedTurnUndone { side, mv, number, restored },
        });
        let returned = self.identities.in_hand(!side, reached.hand(!side)..position.hand(!side));
        events.extend(returned.map(|piece| Event::ReturnedToHand { piece, side: !side }));
    }

    fn status(&self) -> Status {
        let phases = BySide::from_fn(|side| self.game().position().phase(side));
        let marks = self.stepped.turn().marks();
        Status { phases, marks, offer: self.game().draw_offer(), outcome: self.game().outcome() }
    }

    fn report_changes(&self, before: Status, events: &mut Vec<Event>) {
        let now = self.status();
        if before.outcome.is_some() && now.outcome != before.outcome {
            events.push(Event::Reopened);
        }
        for side in Side::BOTH.into_iter().filter(|&side| now.phases[side] != before.phases[side]) {
            events.push(Event::PhaseChanged { side, phase: now.phases[side] });
        }
        if now.marks != before.marks {
            events.push(Event::MarksChanged { marks: now.marks });
        }
        if now.offer != before.offer && now.outcome.is_none() {
            events.extend(before.offer.map(|side| Event::DrawOfferEnded { side }));
            events.extend(now.offer.map(|side| Event::DrawOffered { side }));
        }
        if now.outcome != before.outcome {
            events.extend(now.outcome.map(|outcome| Event::GameOver { outcome }));
        }
    }
}

/// Makes a step, and plays or redoes the move that it completes.
type Play = fn(&mut SteppedGame, Step) -> Result<Option<Move>, IllegalMove>;
