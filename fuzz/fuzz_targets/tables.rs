//! Tables with edits anywhere in their files.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use merels::Position;
use merels_solver::{Sampling, Tables, Verdict};

static SOUND: LazyLock<(Tables, Vec<(Position, Verdict)>)> = LazyLock::new(|| {
    let tables = Tables::solve_on_the_spot("three,pieces=4".parse().unwrap()).unwrap();
    let known =
        tables.sample(Sampling::default(), 1).unwrap().take(30).map(Result::unwrap).collect();
    (tables, known)
});

const NAMES: [&str; 5] =
    ["tables.txt", "4-4.values", "4-4.distances", "3-4.values", "3-4.distances"];

libfuzzer_sys::fuzz_target!(|edit: (u8, u16, u16, &[u8])| {
    let ((sound, known), (file, start, removed, inserted)) = (&*SOUND, edit);
    let path = sound.folder().join(NAMES[usize::from(file) % NAMES.len()]);
    let before = fs::read(&path).unwrap();
    let start = usize::from(start) % before.len();
    let rest = before.get(start + usize::from(removed)..).unwrap_or_default();
    fs::write(&path, [&before[..start], inserted, rest].concat()).unwrap();
    if let Ok(tables) = Tables::open(sound.folder()) {
        for (position, verdict) in known {
            assert!(tables.probe(position).ok().is_none_or(|found| found == *verdict));
        }
    }
    fs::write(&path, before).unwrap();
});
