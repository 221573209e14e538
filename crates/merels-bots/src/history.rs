//! What a search must know of the moves before its root.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use merels::{Game, Position};

/// The keys of the positions that would draw the game by repetition if they came once more.
#[derive(Clone, Debug, Default)]
pub struct NearRepetitions {
    keys: HashSet<u64, BuildHasherDefault<Unchanged>>,
    /// How many moves the game that it last followed had, and its history key.
    followed: Option<(usize, u64)>,
}

impl NearRepetitions {
    /// Becomes those of `game`. If that goes on from the last one, only its new moves cost time.
    pub fn follow(&mut self, game: &Game) {
        let moves = game.moves().len();
        let shared = self.followed.filter(|&(moves, key)| game.history_key(moves) == Some(key));
        let new_moves = shared.map_or(usize::MAX, |(shared, _)| moves - shared);
        // Nothing from before a placement or a capture can occur again.
        if new_moves > game.position().quiet_turns().into() {
            self.keys = HashSet::default();
        }
        self.keys.extend(game.near_repetitions(new_moves).map(Position::key));
        self.followed = game.history_key(moves).map(|key| (moves, key));
    }

    #[inline]
    pub fn contains(&self, key: u64) -> bool {
        self.keys.contains(&key)
    }
}

/// A position's key is a good hash already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bot, Random, Rng};

    #[test]
    fn following_any_games_gives_what_starting_afresh_would() {
        let (mut rng, mut following, mut had_any) = (Rng::new(1), NearRepetitions::default(), 0);
        for rules in
            ["six,repetition=2", "six", "six,repetition=0", "three,repetition=4"].repeat(10)
        {
            let mut game = Game::new(rules.parse().unwrap());
            while let Some(mv) = Random.choose(&game, &mut rng) {
                game.play(mv).unwrap();
                for _ in 5..rng.below(8) {
                    game.undo();
                }
                if rng.below(3) > 0 {
                    following.follow(&game);
                    let fresh: HashSet<_, _> =
                        game.near_repetitions(usize::MAX).map(Position::key).collect();
                    assert_eq!(following.keys, fresh, "{game}");
                    had_any += usize::from(!fresh.is_empty());
                }
            }
        }
        assert!(had_any > 100);
    }
}
