//! Whole random games, as fast as they can be played.

use crate::lanes::{LaneRules, RandomGames, Width};
use crate::position::family::{Family, Regional, with_family};
use crate::position::{Picker, Repetitions};
use crate::speed::{nth_bit, out_of_line};
use crate::{Outcome, Playout, Position, Reason, Turn};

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
    width: Option<Width>,
}

impl Playouts {
    /// Ready to play under any rules.
    pub fn new() -> Playouts {
        Playouts { seen: Repetitions::new(2048), width: None }
    }

    /// For tests: the same, with lanes of this width.
    #[doc(hidden)]
    pub fn with_width(width: Width) -> Playouts {
        Playouts { width: Some(width), ..Playouts::new() }
    }

    /// Plays from `start` to the end with the moves that [`Position::random_move`] would give.
    /// Repetition is honoured, with `start` as the first position of the game.
    pub fn play(&mut self, start: &Position, mut random: impl FnMut() -> u32) -> Playout {
        with_family!(start.rules, F or [Regional<0>, Regional<1>] => dispatch::<F, _>(start, &mut self.seen, &mut random))
    }

    /// Plays `games` games from each of `starts`, and reports each with the index of its start, in
    /// no set order. Under the commonest rules it plays many at once in vector lanes, which
    /// is several times as fast.
    ///
    /// The same random words give the same games on every processor, though not those of
    /// [`play`](Playouts::play).
    ///
    /// ```
    /// use merels::{Playouts, Position, Side};
    ///
    /// let (mut rng, mut wins) = (fastrand::Rng::with_seed(1), 0);
    /// let starts = [Position::default().into()];
    /// Playouts::new().play_many(&starts, 1000, || rng.u32(..), |_, playout| {
    ///     wins += u32::from(playout.outcome.and_then(|end| end.winner) == Some(Side::White));
    ///     Ok::<(), merels::Error>(())
    /// })?;
    /// assert!((300..600).contains(&wins));
    /// # Ok::<(), merels::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first error from `report`, which stops it.
    pub fn play_many<E>(
        &mut self,
        starts: &[Turn],
        games: u64,
        mut random: impl FnMut() -> u32,
        mut report: impl FnMut(usize, Playout) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut numbered = starts.iter().enumerate();
        for run in starts.chunk_by(|a, b| a.position.rules == b.position.rules) {
            let starts = numbered.by_ref().take(run.len());
            let all = games.saturating_mul(run.len() as u64);
            match LaneRules::of(run[0].position.rules) {
                Some(rules) => {
                    let lanes = starts.map(|(index, turn)| (index, rules.lane(turn)));
                    let each = lanes.flat_map(|start| (0..games).map(move |_| start));
                    RandomGames::new(rules, self.width.unwrap_or_default(), all).play(
                        each,
                        &mut random,
                        &mut report,
                    )?;
                }
                None => {
                    for (index, turn) in starts {
                        for _ in 0..games {
                            report(index, self.finish(*turn, &mut random))?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Plays on from a turn that may be half made.
    fn finish(&mut self, mut turn: Turn, mut random: impl FnMut() -> u32) -> Playout {
        let half_made = u32::from(turn.partial.is_some());
        while let Some(capture) = turn.partial.and_then(|_| turn.random_step(&mut random)) {
            let played = turn.play(capture);
            debug_assert!(played.is_ok(), "a random step is legal");
        }
        let playout = self.play(&turn.position, random);
        Playout { turns: playout.turns + half_made, ..playout }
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
