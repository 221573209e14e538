//! Computer players.

use std::ffi::c_char;

use merels::IllegalMove;
use merels_bots::{Bot, BotName, Rng};

use crate::ffi::guard;
use crate::status::Failure;
use crate::{MERELS_BAD_TEXT, MERELS_REFUSED, merels_game, merels_move, merels_status};

/// A computer player, with its own source of chance.
pub struct merels_bot {
    bot: Box<dyn Bot + Send + Sync>,
    rng: Rng,
}

/// A bot by name: "random" or "greedy". A seed gives the same play on every platform.
/// The caller owns *out, and frees it with merels_bot_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_bot_new(
    name: *const c_char,
    seed: u64,
    out: *mut *mut merels_bot,
) -> merels_status {
    guard(|| {
        let name = text!(name)
            .parse::<BotName>()
            .map_err(|error| Failure::new(MERELS_BAD_TEXT, error.code(), error))?;
        out!(out).set_handle(merels_bot { bot: name.build(), rng: Rng::new(seed) })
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
        let (merels_bot { bot, rng }, game, out) = (exclusive!(bot), shared!(game), out!(out));
        let over =
            || Failure::new(MERELS_REFUSED, IllegalMove::GameOver.code(), IllegalMove::GameOver);
        out.set(merels_move::of(Some(bot.choose(&game.0, rng).ok_or_else(over)?)))
    })
}
