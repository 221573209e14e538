import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
FRAMEWORKS = re.compile("sb3|torch|distributed")


@pytest.fixture
def testdata():
    return ROOT / "testdata"


@pytest.fixture
def rows(testdata):
    def read(name):
        found = [json.loads(line) for line in (testdata / name).read_text("utf-8").splitlines()]
        assert found
        return found

    return read


@pytest.fixture
def run_examples(tmp_path, monkeypatch):
    """Runs a page's Python blocks in order: those that need PyTorch or Dask, or all the others."""

    def run(page, with_torch=False):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
        blocks = [block for block in blocks if bool(FRAMEWORKS.search(block)) == with_torch]
        assert blocks
        monkeypatch.chdir(tmp_path)
        names = {"__name__": "__main__"}
        for block in blocks:
            exec(compile(block, page, "exec"), names)

    return run
