//! Runs each `merels` command that the manual shows, or a release's did, on the small board and with few games.
#![cfg(unix)]

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const MERELS: &str = env!("CARGO_BIN_EXE_merels");

/// The lines of a page's code blocks in `language`.
fn code<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |it| it.strip_prefix(language))
        .flat_map(str::lines)
}

#[test]
fn every_command_succeeds() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir());
    let folder = folder.unwrap();
    let engine = folder.path().join("engine");
    fs::write(&engine, format!("#!/bin/sh\nexec '{MERELS}' engine\n")).unwrap();
    fs::set_permissions(&engine, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(folder.path().join("games.pgn"), "1. d6 f4 2. b6 d2 *\n").unwrap();

    let inside =
        |folder: PathBuf| fs::read_dir(root.join(folder)).unwrap().map(|it| it.unwrap().path());
    let manuals = inside("testdata/releases".into()).map(|release| release.join("manual"));
    let pages = manuals.chain(["docs".into()]).flat_map(inside).chain([root.join("README.md")]);
    let pages = pages.filter(|it| it.extension() == Some("md".as_ref()));
    let mut ran = HashSet::new();
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        for line in code(&page, "sh\n") {
            let line = line.replace("cargo run --release --", "merels");
            let Some(arguments) = line.strip_prefix("merels ") else { continue };
            if !ran.insert(arguments.to_owned()) {
                continue;
            }
            let mut words = shlex::split(arguments).unwrap();
            if words[0] == "arena" {
                let games = words.iter().position(|word| word == "--games");
                games.into_iter().for_each(|at| drop(words.drain(at..at + 2)));
                words.extend(["--games", "2"].map(String::from));
            }
            let mut command = Command::new(MERELS);
            command.args(words).args(["--rules", "six"]).current_dir(&folder).stdin(Stdio::null());
            let output = command.output().unwrap();
            assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        }
    }
    assert!(ran.len() >= 10, "only these commands were found: {ran:?}");
}
