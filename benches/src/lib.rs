//! The work that the benchmarks share.

use std::hint::black_box;

use merels::{Game, Position, Rules};
use merels_bots::{Bot, Random, Rng};

/// A benchmark position.
pub struct Case {
    /// What kind of play it has.
    pub name: &'static str,
    /// The position, under the standard rules.
    pub position: Position,
    /// The depth of its perft.
    pub depth: u8,
    /// The true count at each depth, from 1.
    pub counts: Vec<u64>,
}

/// The last four rows of `testdata/perft.tsv`.
pub fn cases() -> Vec<Case> {
    let rows: Vec<&str> = include_str!("../../testdata/perft.tsv").lines().collect();
    let depths = [("opening", 7), ("crowded", 10), ("open", 8), ("flying", 6)];
    let case = |(row, (name, depth)): (&&str, (&'static str, u8))| {
        let fields: Vec<&str> = row.split('\t').collect();
        let position = Position::parse(Rules::STANDARD, fields[1]).expect("a valid position");
        let counts = fields[2].split(' ').map(|count| count.parse().expect("a count")).collect();
        Case { name, position, depth, counts }
    };
    rows[rows.len() - depths.len()..].iter().zip(depths).map(case).collect()
}

/// Perft as a user would write it: the public list, the checked `after`, and every leaf played.
pub fn users_perft(position: &Position, depth: u8) -> u64 {
    let mut leaves = 0;
    for mv in position.legal_moves() {
        let next = position.after(mv).expect("a listed move is legal");
        if depth == 1 {
            black_box(&next);
            leaves += 1;
        } else {
            leaves += users_perft(&next, depth - 1);
        }
    }
    leaves
}

/// A random game, cut off after `turns` moves.
pub fn random_game(rules: Rules, turns: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.moves().len() < turns
        && let Some(mv) = Random.choose(&game, rng)
    {
        game.play(mv).expect("a random move is legal");
    }
    game
}

/// Plays the games of `through_c.c` with the same calls on a [`Game`], and counts their moves.
pub fn listed_games(games: u64) -> u64 {
    let (mut state, mut played, mut moves) = (1_u64, 0, Vec::new());
    for _ in 0..games {
        let mut game = Game::default();
        loop {
            moves.clear();
            game.legal_moves().for_each(|mv| moves.push(mv));
            if moves.is_empty() {
                break;
            }
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            game.play(moves[(((state >> 32) * moves.len() as u64) >> 32) as usize])
                .expect("a listed move is legal");
            played += 1;
        }
    }
    played
}
