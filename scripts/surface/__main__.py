"""Holds what has been promised to the snapshots in testdata/surface.

`scripts/test` builds what each part reads. After an addition, run this with --update, and see
that the diff takes away or changes nothing.
"""

import argparse
import difflib
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import behaviour
import names

PARTS: dict[str, Callable[[], Iterable[str]]] = {
    "rust": names.rust,
    "python": names.python,
    "c": names.c,
    "typescript": names.typescript,
    "command": names.command,
    "codes": names.codes,
    "actions": behaviour.actions,
    "observations": behaviour.observations,
    "baselines": behaviour.baselines,
}


def holds(part: str, update: bool) -> bool:
    path = Path(f"testdata/surface/{part}.txt")
    present = list(dict.fromkeys(PARTS[part]()))
    if update:
        path.write_text("".join(f"{line}\n" for line in present), "utf-8")
    promised = path.read_text("utf-8").splitlines()
    if present != promised:
        print(
            *difflib.unified_diff(promised, present, str(path), "now", n=0, lineterm=""), sep="\n"
        )
        if set(promised) - set(present):
            print("Something promised has gone or changed: see docs/compatibility.md.")
        else:
            print(f"To promise what is new, run: python3 scripts/surface --update {part}")
    return present == promised


parser = argparse.ArgumentParser("python3 scripts/surface", description=__doc__)
parser.add_argument("parts", nargs="+", choices=PARTS)
parser.add_argument("--update", action="store_true")
args = parser.parse_args()
results = [holds(part, args.update) for part in args.parts]
sys.exit(not all(results))
