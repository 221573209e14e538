//! Hints, and judging moves.

use std::ffi::c_char;
use std::time::Duration;

use merels::IllegalMove;
use merels_bots::{Analyst, BotName, Evaluation, Hint, Slip};

use crate::ffi::{field, guard};
use crate::status::{Failure, Result};
use crate::{merels_game, merels_move, merels_status, merels_stop};

/// What an evaluation's value means.
pub type merels_evaluation_kind = i32;

/// A judgement in hundredths: 0 is level, and 100 expects 73% of the points.
pub const MERELS_EVALUATION_ESTIMATE: merels_evaluation_kind = 0;
/// The mover can force a win in this many turns, counting both sides'.
pub const MERELS_EVALUATION_WIN: merels_evaluation_kind = 1;
/// The opponent can force a win in this many turns.
pub const MERELS_EVALUATION_LOSS: merels_evaluation_kind = 2;

/// How much a move threw away.
pub type merels_slip = i32;

/// Little or nothing.
pub const MERELS_SLIP_NONE: merels_slip = 0;
/// At least 15 in 100 of the expected points.
pub const MERELS_SLIP_MISTAKE: merels_slip = 1;
/// At least 30 in 100.
pub const MERELS_SLIP_BLUNDER: merels_slip = 2;

/// Finds the best moves of a position.
pub struct merels_analyst(Analyst);

/// A move, and what the search makes of it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct merels_hint {
    /// Set this to the size of the struct before any call.
    pub size: u32,
    /// The move.
    pub whole_move: merels_move,
    /// What the value means.
    pub kind: merels_evaluation_kind,
    /// Hundredths or turns.
    pub value: i32,
    /// The share of the points that the mover expects, from 0 to 1.
    pub expected_score: f64,
    /// The evaluation in words, such as "+0.35" or "win in 5".
    pub text: [c_char; 16],
}

impl merels_hint {
    fn of(Hint { mv, evaluation, .. }: Hint, size: u32) -> merels_hint {
        merels_hint {
            size,
            whole_move: merels_move::of(Some(mv)),
            kind: match evaluation {
                Evaluation::Win(_) => MERELS_EVALUATION_WIN,
                Evaluation::Loss(_) => MERELS_EVALUATION_LOSS,
                _ => MERELS_EVALUATION_ESTIMATE,
            },
            value: evaluation.value(),
            expected_score: evaluation.expected_score(),
            text: field(&evaluation.to_string()),
        }
    }
}

impl merels_analyst {
    fn hint(&self, index: usize) -> Result<Hint> {
        let mut hints = self.0.analysis().hints.into_iter();
        let count = hints.len();
        let missing = || format!("there is no hint at index {index}: the count is {count}");
        hints.nth(index).ok_or_else(|| Failure::argument(missing()))
    }
}

/// An analyst with the limits of a search or a level, such as "search:ms=200".
/// The caller owns *out, and frees it with merels_analyst_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_new(
    name: *const c_char,
    out: *mut *mut merels_analyst,
) -> merels_status {
    guard(|| out!(out).set_handle(merels_analyst(text!(name).parse::<BotName>()?.analyst()?)))
}

/// Frees an analyst. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_free(analyst: *mut merels_analyst) {
    free!(analyst);
}

/// Begins to look for the best `lines` moves, for merels_analyst_think or merels_analyst_finish to
/// carry on. It keeps no hold on the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_start(
    analyst: *mut merels_analyst,
    game: *const merels_game,
    lines: usize,
) -> merels_status {
    guard(|| {
        exclusive!(analyst).0.start(&shared!(game).0, lines);
        Ok(())
    })
}

/// Thinks for about this long, and says whether it has finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_think(
    analyst: *mut merels_analyst,
    milliseconds: u32,
    is_done: *mut i32,
) -> merels_status {
    guard(|| {
        let (analyst, is_done) = (exclusive!(analyst), out!(is_done));
        is_done.set(analyst.0.think(Duration::from_millis(milliseconds.into())).into())
    })
}

/// Thinks until it has finished, or another thread raises the stop. The stop may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_finish(
    analyst: *mut merels_analyst,
    stop: *const merels_stop,
) -> merels_status {
    guard(|| {
        exclusive!(analyst).0.finish(&optional_stop!(stop));
        Ok(())
    })
}

/// How many hints it has so far. There are none if the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_hint_count(
    analyst: *const merels_analyst,
    out: *mut usize,
) -> merels_status {
    guard(|| out!(out).set(shared!(analyst).0.analysis().hints.len()))
}

/// Fills the caller's struct with one of those hints. The best is at index 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_hint(
    analyst: *const merels_analyst,
    index: usize,
    out: *mut merels_hint,
) -> merels_status {
    guard(|| {
        let hint = shared!(analyst).hint(index)?;
        sized_out!(out).set(|size| merels_hint::of(hint, size))
    })
}

/// The play that it expects after a hint, beginning with the hint's own move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_line(
    analyst: *const merels_analyst,
    index: usize,
    moves: *mut merels_move,
    capacity: usize,
    count: *mut usize,
) -> merels_status {
    guard(|| {
        let line = shared!(analyst).hint(index)?.line.into_iter();
        buffer!(moves, capacity, count).set_list(line.map(|mv| merels_move::of(Some(mv))))
    })
}

/// Judges a move as the next one of a game. Its first hint is then the best move, and its last
/// is the move itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_analyst_review(
    analyst: *mut merels_analyst,
    game: *const merels_game,
    r#move: merels_move,
    out: *mut merels_slip,
) -> merels_status {
    guard(|| {
        let (analyst, game, out) = (exclusive!(analyst), &shared!(game).0, out!(out));
        let mv = r#move.to_move()?;
        game.check(mv)?;
        out.set(match analyst.0.review(game, mv).ok_or(IllegalMove::GameOver)?.slip {
            None => MERELS_SLIP_NONE,
            Some(Slip::Mistake) => MERELS_SLIP_MISTAKE,
            Some(_) => MERELS_SLIP_BLUNDER,
        })
    })
}
