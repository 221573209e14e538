"""Writes the committed files that follow from others, or checks that none has drifted.

"schema" comes from the Rust types, and "typescript", "dart", "gdscript" and "python" from it.
"stub" comes from the Python module that is installed, and "notices" from the crates' own licences.
"python" and "stub" need the tools that `scripts/test python` installs, with target/venv activated.
"""

import argparse
import difflib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import dart
import gdscript
import notices
import python
import schema
import stub
import typescript


def schema_file() -> dict[str, str]:
    command = "cargo run --locked --quiet -p merels-api --features schema --example schema"
    text = subprocess.check_output(command.split(), encoding="utf-8")
    # A wheel can carry only what lies in its package's folder.
    return {str(schema.PATH): text, "bindings/python/merels/schema.json": text}


PARTS: dict[str, Callable[[], dict[str, str]]] = {
    "schema": schema_file,
    "typescript": typescript.files,
    "dart": dart.files,
    "gdscript": gdscript.files,
    "notices": notices.files,
    "python": python.files,
    "stub": stub.files,
}

parser = argparse.ArgumentParser("python3 scripts/generate", description=__doc__)
parser.add_argument("parts", nargs="+", choices=PARTS)
parser.add_argument("--check", action="store_true")
args = parser.parse_args()
has_drifted = False
for part in args.parts:
    for name, text in PARTS[part]().items():
        if not args.check:
            Path(name).write_text(text, "utf-8")
        elif (old := Path(name).read_text("utf-8")) != text:
            changes = difflib.unified_diff(old.splitlines(), text.splitlines(), name, "now")
            print(*changes, f"To update it, run: python3 scripts/generate {part}", sep="\n")
            has_drifted = True
sys.exit(has_drifted)
