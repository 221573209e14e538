//! Whole random games, as fast as they can be played.

use super::Repetitions;
use super::random::Picker;
use crate::speed::{Family, Regional, nth_bit, out_of_line, with_family};
use crate::{Outcome, Position, Reason};

/// Plays random games, reusing its memory from one to the next.
///
/// ```
/// use merels::{Playouts, Position};
///
/// let mut state = 1_u64;
/// let mut random = || {
///     state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
///     (state >> 32) as u32
/// };
/// let playout = Playouts::new().play(&Position::default(), &mut random);
/// assert!(playout.outcome.is_some() && playout.turns >= 18);
/// ```
#[derive(Clone, Debug)]
pub struct Playouts {
    seen: Repetitions,
}

/// How one random game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playout {
    /// How it ended, or `None` if it [stalled](Position::is_stalled) and was given up.
    pub outcome: Option<Outcome>,
    /// How many moves were played.
    pub turns: u32,
}

impl Playouts {
    /// Ready to play under any rules.
    pub fn new() -> Playouts {
        Playouts { seen: Repetitions::new(2048) }
    }

    /// Plays from `start` to the end with the moves that [`Position::random_move`] would give.
    /// Repetition is honoured, with `start` as the first position of the game.
    pub fn play(&mut self, start: &Position, mut random: impl FnMut() -> u32) -> Playout {
        with_family!(start.rules, F or [Regional<0>, Regional<1>] => dispatch::<F, _>(start, &mut self.seen, &mut random))
    }
}

impl Default for Playouts {
    fn default() -> Playouts {
        Playouts::new()
    }
}

crate::multiversioned! {
    fn dispatch<F: Family, R: FnMut() -> u32>(
        start: &Position,
        seen: &mut Repetitions,
        random: &mut R,
    ) -> Playout {
        #[cfg(feature = "std")]
        let nth_bit = multiversion::target::match_target! {
            "x86_64+bmi2" => |word: u64, n: u32| core::arch::x86_64::_pdep_u64(1 << n, word),
            _ => nth_bit,
        };
        play_out(F::pinned(start), seen, Picker { random, nth_bit })
    }
}

#[inline(always)]
fn play_out(
    mut position: Position,
    seen: &mut Repetitions,
    mut picker: Picker<impl FnMut() -> u32, impl Fn(u64, u32) -> u64>,
) -> Playout {
    let (rules, mut turns) = (position.rules, 0);
    seen.clear();
    while !position.state.is_decided(rules) && !position.is_stalled() {
        // A side that must place cannot repeat a position, unless it may have to pass.
        if rules.repetition() != 0 && (position.state.may_shift(rules) || rules.is_regional()) {
            // Nothing from before a placement or a capture can occur again.
            if position.quiet_turns() == 0 {
                seen.clear();
            }
            if rules.draws_by_repetition(seen.push(&position)) {
                return Playout { outcome: Some(Outcome::draw(Reason::Repetition)), turns };
            }
        }
        if picker.play_turn(&mut position.state, rules).is_none() {
            break;
        }
        turns += 1;
    }
    Playout { outcome: out_of_line(&position).outcome(), turns }
}
