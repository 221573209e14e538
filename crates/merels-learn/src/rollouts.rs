//! Judging states by random games.

use merels::{Playouts, Turn};
use merels_bots::Rng;

use crate::{Error, memory, rewards};

/// How many games are played between two calls of `check`.
const BETWEEN_CHECKS: u32 = 16;

/// For each of `turns`, the mean result of `games` random games for its side to move: 1 for a win,
/// -1 for a loss, and 0 for a draw or a game that is given up. Repetitions count from that turn.
///
/// A seed gives the same means on every processor. `check` is called often, and may stop the work.
///
/// ```
/// use merels::{Position, Rules};
/// use merels_learn::{Error, rollouts};
///
/// let position = Position::parse(Rules::STANDARD, "WW./BB./.../W...../WWW/.B./... w 1 0 0")?;
/// let means = rollouts(&[position.into()], 1000, 1, || Ok::<(), Error>(()))?;
/// assert!(means[0] > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `games` is 0, memory runs out, or `check` fails.
pub fn rollouts<E: From<Error>>(
    turns: &[Turn],
    games: u32,
    seed: u64,
    mut check: impl FnMut() -> Result<(), E>,
) -> Result<Vec<f32>, E> {
    Error::check_number("the number of games", games, 1.0, u32::MAX.into())?;
    let (mut sums, mut rng) = (memory::repeat(0.0, turns.len())?, Rng::new(seed));
    let mut played = 0;
    Playouts::new().play_many(
        turns,
        games.into(),
        || rng.next_u32(),
        |index, playout| {
            let mover = turns[index].position().side_to_move();
            sums[index] += f64::from(rewards(playout.outcome)[mover as usize]);
            played = (played + 1) % BETWEEN_CHECKS;
            if played == 0 { check() } else { Ok(()) }
        },
    )?;
    Ok(memory::collect(sums.iter().map(|sum| (sum / f64::from(games)) as f32))?)
}
