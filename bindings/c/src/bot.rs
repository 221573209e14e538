//! Computer players.

use std::ffi::c_char;
use std::time::Duration;

use merels::{IllegalMove, Move};
use merels_bots::{Bot, BotName, Rng, Thinker};

use crate::ffi::guard;
use crate::status::{Failure, Result};
use crate::{MERELS_REFUSED, merels_game, merels_move, merels_status, merels_stop};

/// A computer player, with its own source of chance.
pub struct merels_bot {
    thinker: Thinker,
    rng: Rng,
}

/// The bot's move, or its failure, or else a refusal with this code.
fn answer(
    mv: Option<Move>,
    thinker: &Thinker,
    code: &'static str,
    why: impl ToString,
) -> Result<merels_move> {
    thinker.failure().map_or(Ok(()), Err)?;
    mv.map(|mv| merels_move::of(Some(mv))).ok_or_else(|| Failure::new(MERELS_REFUSED, code, why))
}

/// A bot by name, such as "level:3", "search:ms=100" or "mcts:simulations=1000". Unless it has a
/// time limit, a seed gives the same play on every platform.
/// The caller owns *out, and frees it with merels_bot_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_new(
    name: *const c_char,
    seed: u64,
    out: *mut *mut merels_bot,
) -> merels_status {
    guard(|| {
        let name: BotName = text!(name).parse()?;
        out!(out).set_handle(merels_bot { thinker: name.try_build()?, rng: Rng::new(seed) })
    })
}

/// Frees a bot. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_free(bot: *mut merels_bot) {
    free!(bot);
}

/// Its move in a game, which it does not play. Once the game is over, it is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_choose(
    bot: *mut merels_bot,
    game: *const merels_game,
    out: *mut merels_move,
) -> merels_status {
    guard(|| {
        let (merels_bot { thinker, rng }, game, out) = (exclusive!(bot), shared!(game), out!(out));
        let over = IllegalMove::GameOver;
        out.set(answer(thinker.choose(&game.0, rng), thinker, over.code(), over)?)
    })
}

/// Begins on a move, for merels_bot_think or merels_bot_finish to carry on. It keeps no hold on
/// the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_start(
    bot: *mut merels_bot,
    game: *const merels_game,
) -> merels_status {
    guard(|| {
        let merels_bot { thinker, rng } = exclusive!(bot);
        thinker.start(&shared!(game).0, rng);
        Ok(())
    })
}

/// Thinks for about this long, and says whether the move is decided. Slices give the same move
/// as merels_bot_choose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_think(
    bot: *mut merels_bot,
    milliseconds: u32,
    is_done: *mut i32,
) -> merels_status {
    guard(|| {
        let (bot, is_done) = (exclusive!(bot), out!(is_done));
        is_done.set(bot.thinker.think(Duration::from_millis(milliseconds.into())).into())
    })
}

/// Thinks until the move is decided, or another thread raises the stop. The stop may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_finish(
    bot: *mut merels_bot,
    stop: *const merels_stop,
) -> merels_status {
    guard(|| {
        exclusive!(bot).thinker.finish(&optional_stop!(stop));
        Ok(())
    })
}

/// The best move so far. It is refused if the game is over, or the bot has not started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_best_move(
    bot: *const merels_bot,
    out: *mut merels_move,
) -> merels_status {
    guard(|| {
        let why = "the bot has not started on a game that goes on";
        let thinker = &shared!(bot).thinker;
        out!(out).set(answer(thinker.best_move(), thinker, "no_move", why)?)
    })
}
