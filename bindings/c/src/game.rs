//! Games.

use std::ffi::c_char;

use merels::{Game, Stored};

use crate::ffi::guard;
use crate::position::{set_moves, start};
use crate::status::{Failure, Result};
use crate::values::{of_side, to_side};
use crate::{
    MERELS_REFUSED, merels_move, merels_outcome, merels_position, merels_side, merels_status,
};

/// A game with its history, draw offers and outcome.
pub struct merels_game(pub(crate) Game);

/// How a game stands.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_game_info {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// Whose turn it is.
    pub side_to_move: merels_side,
    /// How many moves have been played.
    pub moves: u64,
    /// How many can be redone.
    pub undone_moves: u64,
    /// How often the present position has occurred.
    pub occurrences: u32,
    /// The side whose offer of a draw stands, or MERELS_NO_SIDE.
    pub draw_offer: merels_side,
    /// Whether it has ended, and how.
    pub outcome: merels_outcome,
}

/// Refuses a call that found nothing to do.
fn done<T>(done: Option<T>, code: &'static str) -> Result<()> {
    done.map(drop).ok_or_else(|| {
        Failure::new(MERELS_REFUSED, code, format!("there is {}", code.replace('_', " ")))
    })
}

/// A game under rules such as "standard" or "tabletop,flying=false", from the text of a position,
/// or with NULL from the empty board.
/// The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_new(
    rules: *const c_char,
    position: *const c_char,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| {
        out!(out).set_handle(merels_game(Game::from_position(start(
            text!(rules),
            optional_text!(position),
        )?)))
    })
}

/// A game that begins in a copy of a position.
/// The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_from_position(
    position: *const merels_position,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_game(Game::from_position(shared!(position).0))))
}

/// Opens what merels_game_to_json wrote. The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_from_json(
    json: *const c_char,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_game(Stored::from_json(text!(json))?)))
}

/// Reads what merels_game_text wrote, or the short form "tabletop; d6 f4".
/// The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_parse(
    text: *const c_char,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_game(text!(text).parse()?)))
}

/// A copy. The caller owns *out, and frees it with merels_game_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_copy(
    game: *const merels_game,
    out: *mut *mut merels_game,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_game(shared!(game).0.clone())))
}

/// Frees a game. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_free(game: *mut merels_game) {
    free!(game);
}

/// Writes all of it, as the versioned JSON that every binding shares, into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_to_json(
    game: *const merels_game,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(game).0.to_json()?))
}

/// Writes all of it, as one line of text, into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_text(
    game: *const merels_game,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(&shared!(game).0))
}

/// Writes the text of the present position into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_position_text(
    game: *const merels_game,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(shared!(game).0.position()))
}

/// A copy of the present position.
/// The caller owns *out, and frees it with merels_position_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_position(
    game: *const merels_game,
    out: *mut *mut merels_position,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_position(*shared!(game).0.position())))
}

/// Fills the caller's struct with how it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_describe(
    game: *const merels_game,
    out: *mut merels_game_info,
) -> merels_status {
    guard(|| {
        let game = &shared!(game).0;
        sized_out!(out).set(|size| merels_game_info {
            size,
            side_to_move: game.position().side_to_move() as merels_side,
            moves: game.moves().len() as u64,
            undone_moves: game.undone_moves().len() as u64,
            occurrences: game.occurrences(),
            draw_offer: of_side(game.draw_offer()),
            outcome: merels_outcome::of(game.outcome()),
        })
    })
}

/// Whether it has ended, and how.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_outcome(
    game: *const merels_game,
    out: *mut merels_outcome,
) -> merels_status {
    guard(|| out!(out).set(merels_outcome::of(shared!(game).0.outcome())))
}

/// Writes the moves that have been played into the caller's array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_moves(
    game: *const merels_game,
    moves: *mut merels_move,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        buffer!(moves, capacity, count)
            .set_list(shared!(game).0.moves().iter().map(|&mv| merels_move::of(Some(mv))))
    })
}

/// Writes the legal moves into the caller's array. There are none once the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_legal_moves(
    game: *const merels_game,
    moves: *mut merels_move,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| set_moves(buffer!(moves, capacity, count), shared!(game).0.legal_moves()))
}

/// Says whether a move could be played, and if not why, without playing it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_check(
    game: *const merels_game,
    r#move: merels_move,
) -> merels_status {
    guard(|| Ok(shared!(game).0.check(r#move.to_move()?)?))
}

/// Plays a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_play(
    game: *mut merels_game,
    r#move: merels_move,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.play(r#move.to_move()?)?))
}

/// Plays a move as people type it, such as "d6", "d6-d5xa1", "xa1" or "pass".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_play_text(
    game: *mut merels_game,
    r#move: *const c_char,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.play(text!(r#move).parse()?)?))
}

/// Makes the passes that are forced, which a game never does by itself, and says how many they were.
/// If both sides would pass for ever, it makes none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_make_forced_passes(
    game: *mut merels_game,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        let (game, count) = (exclusive!(game), out!(count));
        count.set(game.0.make_forced_passes())
    })
}

/// Takes back the last move, with any offer or ending after it. At the start it is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_undo(game: *mut merels_game) -> merels_status {
    guard(|| done(exclusive!(game).0.undo(), "nothing_to_undo"))
}

/// Brings back what was undone last. If nothing was, it is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_redo(game: *mut merels_game) -> merels_status {
    guard(|| done(exclusive!(game).0.redo(), "nothing_to_redo"))
}

/// Withdraws an ending off the board. If there is none, it is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_reopen(game: *mut merels_game) -> merels_status {
    guard(|| done(exclusive!(game).0.reopen(), "nothing_to_reopen"))
}

/// A side resigns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_resign(
    game: *mut merels_game,
    side: merels_side,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.resign(to_side(side)?).map(drop)?))
}

/// A side loses on time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_time_out(
    game: *mut merels_game,
    side: merels_side,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.time_out(to_side(side)?).map(drop)?))
}

/// A side has left, and loses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_abandon(
    game: *mut merels_game,
    side: merels_side,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.abandon(to_side(side)?).map(drop)?))
}

/// A side offers a draw. The offer lapses when the other side moves, but not when it passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_offer_draw(
    game: *mut merels_game,
    side: merels_side,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.offer_draw(to_side(side)?)?))
}

/// A side accepts the other's offer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_accept_draw(
    game: *mut merels_game,
    side: merels_side,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.accept_draw(to_side(side)?).map(drop)?))
}

/// A side turns down the other's offer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_game_decline_draw(
    game: *mut merels_game,
    side: merels_side,
) -> merels_status {
    guard(|| Ok(exclusive!(game).0.decline_draw(to_side(side)?)?))
}
