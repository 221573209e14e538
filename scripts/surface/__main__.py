"""Holds what has been promised to the snapshots in testdata/surface.

`scripts/test` builds what each part reads. --update records additions. It refuses to record that
something has gone or changed, unless you add --allow-breaks.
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


def holds(part: str, args: argparse.Namespace) -> bool:
    path = Path(f"testdata/surface/{part}.txt")
    promised, present = path.read_text("utf-8").splitlines(), list(dict.fromkeys(PARTS[part]()))
    if present == promised:
        return True
    print(*difflib.unified_diff(promised, present, str(path), "now", n=0, lineterm=""), sep="\n")
    if set(promised) - set(present) and not args.allow_breaks:
        print("Something promised has gone or changed: see docs/compatibility.md.")
        return False
    if not args.update:
        print(f"To promise what is new, run: python3 scripts/surface --update {part}")
        return False
    path.write_text("".join(f"{line}\n" for line in present), "utf-8")
    return True


parser = argparse.ArgumentParser("python3 scripts/surface", description=__doc__)
parser.add_argument("parts", nargs="+", choices=PARTS)
parser.add_argument("--update", action="store_true")
parser.add_argument("--allow-breaks", action="store_true")
args = parser.parse_args()
results = [holds(part, args) for part in args.parts]
sys.exit(not all(results))
