//! Criterion benchmarks of the core: `cargo bench -p merels-benches`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use merels::{Game, GameResult, Ladder, Match, Mode, Playouts, Position, Preset, Standing, Title};
use merels_benches::{cases, users_perft};
use merels_bots::Rng;

fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    for case in cases() {
        let depth = case.depth - 2;
        group.throughput(Throughput::Elements(case.counts[usize::from(depth) - 1]));
        group.bench_function(case.name, |b| b.iter(|| black_box(&case.position).perft(depth)));
        group.bench_function(format!("{}, every leaf played", case.name), |b| {
            b.iter(|| users_perft(black_box(&case.position), depth));
        });
    }
}

fn playouts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("playout");
    for preset in Preset::ALL {
        let (start, mut playouts, mut rng) =
            (Position::new(preset.rules()), Playouts::new(), Rng::new(1));
        group
            .bench_function(preset.name(), |b| b.iter(|| playouts.play(&start, || rng.next_u32())));
    }
}

/// A move and its undo should cost the same however long the game has run.
fn long_games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("play and undo");
    let endless = "standard,quiet_limit=0,different_mills=true".parse().expect("valid rules");
    let text = "WW./.../..B/W....W/B.B/W.B/BB. w 0 0 0";
    for turns in [10, 100_000] {
        let mut game =
            Game::from_position(Position::parse(endless, text).expect("a valid position"));
        let mut rng = Rng::new(1);
        while game.moves().len() < turns {
            let quiet =
                game.legal_moves().filter(|mv| !mv.is_capture()).max_by_key(|_| rng.next_u32());
            if quiet.is_none_or(|mv| game.play(mv).is_err() || game.is_over()) {
                game.undo();
            }
        }
        let mv = game.legal_moves().find(|mv| !mv.is_capture()).expect("a quiet move");
        group.bench_function(format!("turn {turns}"), |b| b.iter(|| (game.play(mv), game.undo())));
    }
}

/// Recording a match should cost the same however many players there are.
fn ladders(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("record a match");
    for count in [10_u32, 100_000] {
        let players: Vec<String> = (0..count).map(|number| format!("player {number}")).collect();
        let (mut ladder, mut rng, mut matches) = (Ladder::default(), Rng::new(1), 0_u64);
        for player in &players {
            ladder
                .set_standing(Title::MILL, player, Standing::default())
                .expect("a valid standing");
        }
        group.bench_function(format!("{count} players"), |b| {
            b.iter(|| {
                let white = rng.below(count) as usize;
                let black = (white + 1 + rng.below(count - 1) as usize) % players.len();
                let played = Match::new(GameResult::WhiteWins, Mode::Online);
                matches += 1;
                ladder
                    .record(
                        &matches.to_string(),
                        Title::MILL,
                        &players[white],
                        &players[black],
                        played,
                    )
                    .expect("a valid match")
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [perft, playouts, long_games, ladders] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
