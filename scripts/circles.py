"""Fails if modules import each other in a circle, in any crate or in the Python package.

The files and subfolders of each folder are compared with each other. A folder's own `mod.rs` is
their parent, and is left out. Biome does the same for TypeScript.
"""

import functools
import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

CRATES = [*Path("crates").glob("*/src"), *map(Path, ["bindings/c/src", "bindings/python/src"])]
CRATES += [Path("bindings/js/native"), Path("bindings/godot/rust/src")]
PARENTS = "mod.rs", "lib.rs", "main.rs"
USED, PASSED_ON = r"\buse ([^;]+);", r"\bpub\S* use ([^;]+::[^;]+);"
SPELT_OUT = r"\b(?:crate|super)(?:::\w+)+"


def file_of(module: Path) -> Path | None:
    files = module.with_suffix(".rs"), *(module / name for name in PARENTS)
    return next(filter(Path.is_file, files), None)


def flattened(tree: str) -> list[str]:
    """The paths of a `use` tree, with its innermost braces multiplied out again and again."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        paths = ",".join(group[1] + it for it in group[2].split(",") if it)
        tree = tree[: group.start()] + paths + tree[group.end() :]
    return tree.split(",")


@functools.cache
def paths_in(file: Path, pattern: str) -> list[list[str]]:
    """The paths that `pattern` finds in a file, without its comments and tests."""
    code = re.sub(r"//.*", "", file.read_text("utf-8")).split("#[cfg(test)]")[0]
    trees = (re.sub(r" as \w+|\s", "", it) for it in re.findall(pattern, code))
    return [path.split("::") for tree in trees for path in flattened(tree)]


def defining(crate: Path, module: Path, path: list[str]) -> Path | None:
    """The module that `path` leads to from `module`, through any re-exports."""
    if path[0] not in ("crate", "super", "self") and not file_of(module / path[0]):
        return None
    for name in path:
        if name in ("crate", "super", "self"):
            module = {"crate": crate, "super": module.parent, "self": module}[name]
        elif file_of(module / name):
            module /= name
        elif file := file_of(module):
            passed_on = (it for it in paths_in(file, PASSED_ON) if it[-1] == name)
            return next(filter(None, (defining(crate, module, it) for it in passed_on)), module)
    return module


def imports() -> Iterator[tuple[Path, Path]]:
    for crate in CRATES:
        for file in crate.rglob("*.rs"):
            module = file.parent if file.name in PARENTS else file.with_suffix("")
            found = (
                defining(crate, module, path)
                for path in paths_in(file, USED) + paths_in(file, SPELT_OUT)
            )
            yield from ((module, it) for it in found if it)
    for file in Path("bindings/python/merels").glob("*.py"):
        found_names = re.findall(r"from merels\.(\w+) import", file.read_text("utf-8"))
        yield from ((file.with_suffix(""), file.parent / name) for name in found_names)


needs: dict[Path, set[Path]] = defaultdict(set)
for user, used in imports():
    for depth, (ours, theirs) in enumerate(zip(user.parts, used.parts, strict=False), 1):
        if ours != theirs:
            needs[Path(*user.parts[:depth])].add(Path(*used.parts[:depth]))
            break
try:
    graphlib.TopologicalSorter(needs).prepare()
except graphlib.CycleError as error:
    sys.exit("Each of these imports the next: " + ", ".join(map(str, reversed(error.args[1]))))
print(f"No circle among {len(needs)} modules.")
