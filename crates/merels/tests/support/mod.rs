//! Strategies and helpers that the test files share.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::path::PathBuf;

use merels::{
    Blocked, Board, BoardFull, Game, Move, PlacingMill, Point, Position, Preset, Protection, Rules,
    Setup, Side, Step,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn testdata_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../testdata", name].iter().collect()
}

pub fn testdata(name: &str) -> String {
    std::fs::read_to_string(testdata_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

pub fn json_rows(name: &str) -> Vec<serde_json::Value> {
    testdata(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A fixed seed, unless `PROPTEST_RNG_SEED` gives another. Half of the cases go to regional rules,
/// so there are twice as many as usual.
pub fn seeded() -> ProptestConfig {
    let config = ProptestConfig::default();
    let rng_seed = match config.rng_seed {
        RngSeed::Random => RngSeed::Fixed(9),
        given => given,
    };
    ProptestConfig { rng_seed, failure_persistence: None, cases: 2 * config.cases, ..config }
}

/// A stream of random words.
pub fn words(mut state: u64) -> impl FnMut() -> u32 + Clone {
    move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 32) as u32
    }
}

pub fn position(rules: &str, text: &str) -> Position {
    Position::parse(rules.parse().unwrap(), text).unwrap()
}

pub fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

pub fn rules() -> impl Strategy<Value = Rules> {
    let classic = (
        (select(Board::ALL), any::<Index>(), select(Protection::ALL), select(&Blocked::ALL[..2])),
        (1..=2_u8, select(&[0, 3, 50][..]), select(&[0, 0, 2][..]), select(&[0, 2, 3][..])),
        any::<[bool; 5]>(),
    )
        .prop_map(|((board, pieces, protection, blocked), numbers, flags)| {
            let builder = Rules::STANDARD.to_builder().board(board);
            builder
                .pieces(3 + pieces.index(board.points().len() / 2 - 2) as u8)
                .protection(protection)
                .blocked(blocked)
                .max_captures(numbers.0)
                .quiet_limit(numbers.1)
                .endgame_limit(numbers.2)
                .repetition(numbers.3)
                .flying(flags[0])
                .move_while_placing(flags[1])
                .different_mills(flags[2])
                .no_comeback(flags[3])
                .no_swing(flags[4])
                .build()
                .unwrap()
        });
    let regional = (
        classic.clone(),
        (1..=3_u8, select(Blocked::ALL), 3..=4_u8),
        (select(PlacingMill::ALL), any::<bool>(), select(BoardFull::ALL), any::<bool>()),
    )
        .prop_map(
            |(rules, (captures, blocked, fly_at), (mill, last_placer, full, intervention))| {
                rules
                    .to_builder()
                    .max_captures(captures)
                    .blocked(blocked)
                    .fly_at(fly_at)
                    .placing_mill(mill)
                    .last_placer_starts(last_placer)
                    .board_full(full)
                    .intervention(intervention)
                    .build()
                    .unwrap()
            },
        );
    prop_oneof![1 => select(Preset::ALL).prop_map(Preset::rules), 2 => classic, 3 => regional]
}

/// The empty board or a random set-up, under random rules.
pub fn start() -> impl Strategy<Value = Position> {
    (rules(), select(Side::ALL), any::<Option<u64>>()).prop_map(|(rules, side, seed)| {
        let Some(seed) = seed else { return Position::with_first(rules, side) };
        set_up(rules, side, seed)
    })
}

pub fn set_up(rules: Rules, side: Side, seed: u64) -> Position {
    let mut random = words(seed);
    let mut below = |count: usize| random() as usize % count;
    let mut free = rules.board().reading_order().to_vec();
    let mut setup = Setup::empty();
    setup.side_to_move = side;
    for side in Side::BOTH {
        // All of them as often as not, which fills the board and blocks sides.
        let most = usize::from(rules.pieces());
        let total = [3 + below(most - 2), most][below(2)];
        let hand = [0, 0, 1, below(total + 1)][below(4)];
        setup.hands[side] = hand as u8;
        setup.pieces[side] = (hand..total).map(|_| free.swap_remove(below(free.len()))).collect();
    }
    if rules.placing_mill() == PlacingMill::Mark && setup.hands.white + setup.hands.black > 0 {
        setup.marks = free.into_iter().filter(|_| below(4) == 0).collect();
    }
    setup.to_position(rules).unwrap()
}

/// A game of up to 60 moves that favours mills, so that the options have things to remember.
pub fn game() -> impl Strategy<Value = Game> {
    (start(), 0..60_usize, any::<u64>()).prop_map(|(start, length, seed)| {
        let (mut game, mut random) = (Game::from_position(start), words(seed));
        for _ in 0..length {
            let moves = game.legal_moves();
            let Some(mv) = moves.max_by_key(|mv| random() % 100 + 30 * u32::from(mv.is_capture()))
            else {
                break;
            };
            game.play(mv).unwrap();
        }
        game
    })
}

pub fn point() -> impl Strategy<Value = Point> {
    select(Point::ALL)
}

/// Every step that can be written, legal or not.
pub fn all_steps() -> impl Iterator<Item = Step> {
    let steps = Point::ALL.iter().flat_map(|&a| {
        let shifts = Point::ALL.iter().map(move |&b| Step::Shift(a, b));
        shifts.chain([Step::Place(a), Step::Capture(a)])
    });
    steps.chain([Step::Pass])
}
