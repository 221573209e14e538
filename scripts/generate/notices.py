"""The licences of other people's code in each package's binaries."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

# A package's crate, and where its notices go.
PACKAGES = {
    "bindings/c": "bindings/c",
    "bindings/godot/rust": "bindings/godot/addons/merels",
    "bindings/js": "bindings/js",
    "bindings/python": "bindings/python",
}
HEAD = """\
This package's binaries hold other people's code, under the terms below. Ship this file with them.
Where a crate offers a choice of licences that includes MIT, that is the one taken.
The source of each crate is at crates.io, under its name and version.

They also hold Rust's standard library, which is Copyright (c) The Rust Project Contributors, and is
used under the MIT licence, whose terms are below. Its own notices are COPYRIGHT-library.html in
each Rust toolchain.
"""
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)", re.IGNORECASE)


def cargo(folder: str, *words: str) -> str:
    command = ["cargo", *words, "--locked", "--manifest-path", f"{folder}/Cargo.toml"]
    return subprocess.check_output(command, encoding="utf-8")


def linked_crates(folder: str) -> list[dict[str, Any]]:
    """Those that end up in a binary on some platform. Macros and build scripts do not."""
    options = ["--edges=normal,no-proc-macro", "--target=all", "--prefix=none"]
    linked = {tuple(line.split()[:2]) for line in cargo(folder, "tree", *options).splitlines()}
    known = json.loads(cargo(folder, "metadata", "--format-version=1"))["packages"]
    return [it for it in known if it["source"] and (it["name"], f"v{it['version']}") in linked]


def texts(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    own, bundled = (
        sorted(it for it in folder.glob(pattern) if LICENCE_FILE.match(it.name) and it.is_file())
        for pattern in ("*", "*/*")
    )
    if "AND" not in crate["license"]:
        own = [it for it in own if "MIT" in it.name.upper()] or own
    # A C library's COPYING is the GPL, which zstd offers as a choice beside its BSD licence.
    bundled = [it for it in bundled if it.name != "COPYING" or not (it.parent / "LICENSE").exists()]
    found = [it.read_text("utf-8").strip() for it in [*own, *bundled]]
    if found:
        return found
    authors = ", ".join(re.sub(" <.*>", "", it) for it in crate["authors"]) or "its authors"
    licence = "MIT" if "MIT" in crate["license"] else crate["license"]
    terms = f"https://spdx.org/licenses/{licence}.html"
    return [f"By {authors}, at {crate['repository']}. The terms are at {terms}."]


def notices(folder: str) -> str:
    crates_by_text: dict[str, list[str]] = {}
    for crate in linked_crates(folder):
        for text in texts(crate):
            title = f"{crate['name']} {crate['version']} ({crate['license']})"
            crates_by_text.setdefault(text, []).append(title)
    sections = ["\n".join([*titles, "", text, ""]) for text, titles in crates_by_text.items()]
    return f"\n{'-' * 80}\n\n".join([HEAD, *sections])


def files() -> dict[str, str]:
    return {f"{to}/THIRD-PARTY-NOTICES.txt": notices(crate) for crate, to in PACKAGES.items()}
