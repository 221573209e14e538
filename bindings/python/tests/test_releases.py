"""The two promises, against what each release has left in testdata/releases."""

import json
import lzma
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
RELEASES = sorted((ROOT / "testdata/releases").iterdir())
FREEZE = runpy.run_path(ROOT / "scripts/freeze.py")


def only_what_was_shown(now, then):
    """A later release may show more of a value."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: only_what_was_shown(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(only_what_was_shown, now, then))
    return now


@pytest.mark.parametrize("release", RELEASES, ids=lambda it: it.name)
def test_all_that_a_release_stored_opens_whole(release, monkeypatch, subtests):
    monkeypatch.chdir(release)
    with lzma.open("stored.jsonl.xz") as file:
        rows = [json.loads(line) for line in file]
    assert len(rows) > 100
    for number, (kind, data, then) in enumerate(rows, 1):
        with subtests.test(kind, line=number):
            now = FREEZE["facts"](FREEZE["OPENERS"][kind](data))
            assert only_what_was_shown(now, then) == then
