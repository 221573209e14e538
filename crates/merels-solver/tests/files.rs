//! Files that are cut, altered, missing or meant for something else.

use std::fs;
use std::path::Path;

use merels::{Position, Rules};
use merels_solver::{Error, Sampling, Solver, Stage, Tables};

fn solver() -> Solver {
    Solver::new("three,pieces=4".parse().unwrap()).unwrap()
}

fn solved() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    solver().solve(&folder, |_| true).unwrap();
    folder
}

fn contents(folder: impl AsRef<Path>) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    let mut all: Vec<_> = entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect();
    all.sort();
    all
}

#[test]
fn no_cut_or_altered_byte_gives_a_wrong_value() {
    let folder = solved();
    let tables = Tables::open(&folder).unwrap();
    let known: Vec<_> =
        tables.sample(Sampling::default(), 1).unwrap().take(60).map(Result::unwrap).collect();
    for name in ["4-4.values", "4-4.distances"] {
        let (path, sound) = (folder.path().join(name), fs::read(folder.path().join(name)).unwrap());
        for at in 0..sound.len() {
            let mut altered = sound.clone();
            altered[at] ^= 1 << (at % 8);
            for bytes in [&altered, &sound[..at]] {
                fs::write(&path, bytes).unwrap();
                let tables = Tables::open(&folder).unwrap();
                for (position, verdict) in &known {
                    let found = tables.probe(position).map_err(|error| error.code());
                    assert!(
                        found == Ok(*verdict) || found == Err("corrupt"),
                        "{name} {at}: {found:?}"
                    );
                }
                let message = tables.verify(1, |_| true).unwrap_err().to_string();
                assert!(message.contains(name), "{message}");
            }
        }
        fs::write(&path, sound).unwrap();
    }
}

#[test]
fn a_build_goes_on_after_a_stop_and_mends_damage() {
    let (whole, folder) = (contents(solved()), tempfile::tempdir().unwrap());
    let stopped =
        solver().solve(&folder, |it| !matches!(it.stage, Stage::Solving(at) if at.mover == 4));
    assert!(matches!(stopped, Err(Error::Stopped)));
    let partial = Tables::open(&folder).unwrap();
    assert_eq!(partial.sectors().count(), 3);
    assert!(matches!(partial.verify(1, |_| true), Err(Error::Unfinished(_))));
    assert_eq!(partial.probe(&Position::new(partial.rules())).unwrap_err().code(), "not_covered");

    fs::write(folder.path().join("4-4.values.partial"), "left by a killed build").unwrap();
    fs::write(folder.path().join("3-4.distances"), "damaged").unwrap();
    let modified = || fs::metadata(folder.path().join("3-3.values")).unwrap().modified().unwrap();
    let before = modified();
    solver().solve(&folder, |_| true).unwrap();
    assert_eq!((contents(&folder), modified()), (whole, before));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_leaves_no_table() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("4-4.distances.partial")).unwrap();
    let message = solver().solve(&folder, |_| true).unwrap_err().to_string();
    assert!(message.contains("4-4.distances: No space left"), "{message}");
    assert_eq!(Tables::open(&folder).unwrap().sectors().count(), 3);
    assert_eq!(solver().solve(&folder, |_| true).unwrap().sectors().count(), 4);
}

#[test]
fn tables_for_other_rules_are_refused() {
    let (folder, other) = (solved(), "three,pieces=4,blocked=draw".parse::<Rules>().unwrap());
    let tables = Tables::open(&folder).unwrap();
    assert_eq!(tables.probe(&Position::new(other)).unwrap_err().code(), "other_rules");
    assert_eq!(
        Solver::new(other).unwrap().solve(&folder, |_| true).unwrap_err().code(),
        "other_rules"
    );

    // Each file has the rules too.
    let manifest = folder.path().join("tables.txt");
    fs::write(&manifest, format!("merels tables 1\r\nrules {other}\r\nmax_pieces 4\r\n")).unwrap();
    assert_eq!(
        Tables::open(&folder).unwrap().probe(&Position::new(other)).unwrap_err().code(),
        "corrupt"
    );
    fs::write(&manifest, "merels tables 2\nthree\n").unwrap();
    assert_eq!(Tables::open(&folder).unwrap_err().code(), "unknown_version");
    assert_eq!(Tables::open(folder.path().join("none")).unwrap_err().code(), "no_tables");
    assert!(matches!(solver().solve("", |_| true), Err(Error::NoName)));
}

#[test]
fn two_builds_cannot_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let is_refused = |_| matches!(solver().solve(&folder, |_| true), Err(Error::Busy(_)));
    assert!(solver().solve(&folder, is_refused).is_ok());
}

#[test]
fn options_that_it_does_not_handle_are_named() {
    for option in
        ["move_while_placing", "different_mills", "no_comeback", "no_swing", "endgame_limit"]
    {
        let value = if option == "endgame_limit" { "10" } else { "true" };
        let error = Solver::new(format!("standard,{option}={value}").parse().unwrap()).unwrap_err();
        assert!(error.to_string().ends_with(option), "{error}");
    }
}

#[test]
fn it_works_with_no_cache_at_all() {
    let tables = Tables::open(solved().keep()).unwrap().with_cache(0);
    assert_eq!(tables.verify(1, |_| true).unwrap().whole, 4);
    fs::remove_dir_all(tables.folder()).unwrap();
}

/// The chunks of a file, read as `docs/solver.md` says and with none of the crate's code.
fn unpack(file: &[u8]) -> Vec<u8> {
    let heading = &file[..=file.iter().position(|&byte| byte == b'\n').unwrap()];
    let offset = |at: usize| {
        u64::from_le_bytes(*file[heading.len() + 8 * at..].first_chunk().unwrap()) as usize
    };
    let mut all = heading.to_vec();
    for number in 0..(offset(0) - heading.len()) / 8 - 1 {
        let (checksum, frame) = file[offset(number)..offset(number + 1)].split_at(4);
        let covered = [heading, &(number as u64).to_le_bytes(), frame].concat();
        assert_eq!(checksum, crc32fast::hash(&covered).to_le_bytes());
        all.extend(zstd::decode_all(frame).unwrap());
    }
    all
}

/// If this fails, stored tables would be misread: the change needs a new version.
#[test]
fn the_files_are_still_those_of_version_1() {
    for (rules, expected) in [
        ("three", 0xc4c7_6694),
        ("six", 0xfe6c_4cbf),
        ("standard", 0xfd7d_3540),
        ("twelve", 0xf0a1_ebe6),
    ] {
        let (folder, solver) = (tempfile::tempdir().unwrap(), Solver::new(rules.parse().unwrap()));
        solver.unwrap().max_pieces(4).solve(&folder, |_| true).unwrap();
        let tables = contents(&folder).into_iter().filter(|(name, _)| name.contains('-'));
        let unpacked: Vec<u8> = tables.flat_map(|(_, file)| unpack(&file)).collect();
        assert_eq!(crc32fast::hash(&unpacked), expected, "{rules}");
    }
}
