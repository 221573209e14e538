//! The calls of an [`Opponent`]: start it, let it think, and ask what it does.

use merels::Game;
use merels_coach::Opponent;

use crate::call::calls;

calls! {
    thinking opponent: Opponent;

    /// Begins to decide what it does next in `game`. The same `seed` and game give the same action.
    "start" { game: Game, seed: u64 } -> () => opponent.start(&game, seed);
    /// What it would do if it stopped now, for a session's `act`, or null if it has nothing to do.
    "action" {} -> Option<merels_coach::Action>
        => opponent.failure().map_or(Ok(opponent.action()), Err)?;
}
