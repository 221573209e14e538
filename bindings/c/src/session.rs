//! Playing by touch.

use std::ffi::c_char;

use merels::{Event, Game, Session, Stored};

use crate::ffi::guard;
use crate::position::start;
use crate::status::{Failure, Result};
use crate::values::{to_optional_point, to_side};
use crate::{
    merels_event, merels_game, merels_move, merels_point, merels_side, merels_status, merels_view,
};

/// A game as a touch screen plays it. Each action replaces its events: one that fails leaves none.
/// It makes forced passes itself, so one action can end several turns.
pub struct merels_session {
    session: Session,
    events: Vec<Event>,
}

impl merels_session {
    fn new(session: Session) -> merels_session {
        merels_session { session, events: Vec::new() }
    }

    fn act(&mut self, act: impl FnOnce(&mut Session) -> Result<Vec<Event>>) -> Result<()> {
        self.events.clear();
        self.events = act(&mut self.session)?;
        Ok(())
    }
}

/// A session, with the arguments of merels_game_new.
/// The caller owns *out, and frees it with merels_session_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_new(
    rules: *const c_char,
    position: *const c_char,
    out: *mut *mut merels_session,
) -> merels_status {
    guard(|| {
        let game = Game::from_position(start(text!(rules), optional_text!(position))?);
        out!(out).set_handle(merels_session::new(Session::from_game(game)))
    })
}

/// A session that goes on with a copy of a game.
/// The caller owns *out, and frees it with merels_session_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_from_game(
    game: *const merels_game,
    out: *mut *mut merels_session,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_session::new(Session::from_game(shared!(game).0.clone()))))
}

/// Resumes what merels_session_to_json wrote.
/// The caller owns *out, and frees it with merels_session_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_from_json(
    json: *const c_char,
    out: *mut *mut merels_session,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_session::new(Stored::from_json(text!(json))?)))
}

/// Frees a session. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_free(session: *mut merels_session) {
    free!(session);
}

/// Writes all of it, in mid-turn too, as versioned JSON into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_to_json(
    session: *const merels_session,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(session).session.to_json()?))
}

/// A copy of its game, for a bot or a record.
/// The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_game(
    session: *const merels_session,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_game(shared!(session).session.game().clone())))
}

/// Fills the caller's struct with what to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_view(
    session: *const merels_session,
    out: *mut merels_view,
) -> merels_status {
    guard(|| {
        let view = shared!(session).session.view();
        sized_out!(out).set(|size| merels_view::of(size, &view))
    })
}

/// Writes the view as an SVG image into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_to_svg(
    session: *const merels_session,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(session).session.view().to_svg()))
}

/// How many events the latest action gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_event_count(
    session: *const merels_session,
    out: *mut usize,
) -> merels_status {
    guard(|| out!(out).set(shared!(session).events.len()))
}

/// Fills the caller's struct with one of those events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_event(
    session: *const merels_session,
    index: usize,
    out: *mut merels_event,
) -> merels_status {
    guard(|| {
        let events = &shared!(session).events;
        let missing = || {
            Failure::argument(format!(
                "there is no event at index {index}: the count is {}",
                events.len()
            ))
        };
        let event = events.get(index).ok_or_else(missing)?;
        sized_out!(out).set(|size| merels_event::of(size, event))
    })
}

/// A tap. One that does nothing succeeds too, with a MERELS_EVENT_IGNORED that says why.
/// A tap on MERELS_NO_POINT, which missed the board, succeeds with no events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_tap(
    session: *mut merels_session,
    point: merels_point,
) -> merels_status {
    guard(|| {
        exclusive!(session).act(|session| {
            Ok(to_optional_point(point)?.map_or(Vec::new(), |point| session.tap(point)))
        })
    })
}

/// A drag from a point, or with MERELS_NO_POINT from the hand. It may be ignored as a tap may,
/// and one that ends on MERELS_NO_POINT has no events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_drag(
    session: *mut merels_session,
    from: merels_point,
    to: merels_point,
) -> merels_status {
    guard(|| {
        exclusive!(session).act(|session| {
            let (from, to) = (to_optional_point(from)?, to_optional_point(to)?);
            Ok(to.map_or(Vec::new(), |to| session.drag(from, to)))
        })
    })
}

/// Plays a whole move from a bot or the network, with the events that taps would give.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_play(
    session: *mut merels_session,
    r#move: merels_move,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.play(r#move.to_move()?)?)))
}

/// Plays a client's move as the game's move `number`, from 1. One that is stale or out of turn is
/// refused, but the claim of a pass that the session has made succeeds with no events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_play_as(
    session: *mut merels_session,
    side: merels_side,
    number: u64,
    r#move: merels_move,
) -> merels_status {
    guard(|| {
        exclusive!(session).act(|session| {
            Ok(session.play_as(
                to_side(side)?,
                number.try_into().unwrap_or(usize::MAX),
                r#move.to_move()?,
            )?)
        })
    })
}

/// Takes a copy of the server's game after a reconnect, with the events in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_adopt(
    session: *mut merels_session,
    game: *const merels_game,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.adopt(&shared!(game).0)?)))
}

/// Takes back the half turn if there is one, and otherwise the last move, with the passes that
/// followed it. With nothing to take back, there are no events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_undo(session: *mut merels_session) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.undo())))
}

/// Plays again the move that was undone last, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_redo(session: *mut merels_session) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.redo())))
}

/// Withdraws an ending off the board, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_reopen(session: *mut merels_session) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.reopen())))
}

/// A side resigns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_resign(
    session: *mut merels_session,
    side: merels_side,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.resign(to_side(side)?)?)))
}

/// A side loses on time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_time_out(
    session: *mut merels_session,
    side: merels_side,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.time_out(to_side(side)?)?)))
}

/// A side has left, and loses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_abandon(
    session: *mut merels_session,
    side: merels_side,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.abandon(to_side(side)?)?)))
}

/// A side offers a draw. The offer lapses when the other side moves, but not when it passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_offer_draw(
    session: *mut merels_session,
    side: merels_side,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.offer_draw(to_side(side)?)?)))
}

/// A side accepts the other's offer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_accept_draw(
    session: *mut merels_session,
    side: merels_side,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.accept_draw(to_side(side)?)?)))
}

/// A side turns down the other's offer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_decline_draw(
    session: *mut merels_session,
    side: merels_side,
) -> merels_status {
    guard(|| exclusive!(session).act(|session| Ok(session.decline_draw(to_side(side)?)?)))
}

/// Locks a side that a bot or a remote player moves against taps, or with 0 unlocks it. This is
/// no action, so the events stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_set_locked(
    session: *mut merels_session,
    side: merels_side,
    locked: i32,
) -> merels_status {
    guard(|| {
        exclusive!(session).session.set_locked(to_side(side)?, locked != 0);
        Ok(())
    })
}

/// Whether a side is locked: 1 or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_session_is_locked(
    session: *const merels_session,
    side: merels_side,
    out: *mut i32,
) -> merels_status {
    guard(|| out!(out).set(shared!(session).session.is_locked(to_side(side)?).into()))
}
