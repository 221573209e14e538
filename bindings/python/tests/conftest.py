import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
TORCH = re.compile("sb3|torch|distributed")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES += sorted(ROOT.glob("testdata/releases/*/manual/*.md"))
UPGRADES = {
    "testdata/releases/0.1.0/manual/python.md": {
        'title="chess")': 'title="chess", mode="online")',
        'merels.Standing(), "1-0")': 'merels.Standing(), "1-0", mode="online")',
    }
}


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


def examples(page, needs):
    """A page's Python blocks that need one framework, or none, after the changelog's steps."""
    text = page.read_text("utf-8")
    for old, new in UPGRADES.get(page.relative_to(ROOT).as_posix(), {}).items():
        assert old in text
        text = text.replace(old, new)
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    if "merels.jax" in "".join(blocks):
        return blocks if needs == "jax" else []
    return [it for it in blocks if needs == ("torch" if TORCH.search(it) else None)]


def pytest_generate_tests(metafunc):
    """Gives a test that takes `run_examples` each page that has some for its folder."""
    if "run_examples" in metafunc.fixturenames:
        needs = {"frameworks": "torch", "inside_jit": "jax"}.get(
            metafunc.definition.path.parent.name
        )
        # A release's page that is still today's is run once, under today's name.
        found = {tuple(examples(it, needs)): str(it.relative_to(ROOT)) for it in reversed(PAGES)}
        del found[()]
        assert found
        metafunc.parametrize("run_examples", list(found), ids=found.values(), indirect=True)


@pytest.fixture
def run_examples(request, tmp_path, monkeypatch):
    def run():
        monkeypatch.chdir(tmp_path)
        names = {"__name__": "__main__"}
        for block in request.param:
            exec(compile(block, request.node.name, "exec"), names)

    return run
