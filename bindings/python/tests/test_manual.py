"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import merels

ROOT = Path(__file__).parents[3]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "testdata/README.md"]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors(page):
    """As GitHub makes them, with a number after a heading that has come before."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
    counts = (slugs[:at].count(slug) for at, slug in enumerate(slugs))
    return [f"{slug}-{count}" if count else slug for slug, count in zip(slugs, counts, strict=True)]


def test_the_python_examples_run(run_examples):
    run_examples()


@pytest.mark.parametrize("page", PAGES, ids=lambda it: str(it.relative_to(ROOT)))
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    linked = re.findall(r"\]\(docs/([\w-]+\.md)", prose(ROOT / "README.md"))
    assert set(linked) == {page.name for page in ROOT.glob("docs/*.md")}


def test_every_page_with_rust_is_a_doctest():
    pages = [*PAGES, *ROOT.glob("testdata/releases/*/manual/*.md")]
    named = re.findall(r'"(.*\.md)"', (ROOT / "docs/tests/lib.rs").read_text("utf-8"))
    tested = {(ROOT / "docs/tests" / name).resolve() for name in named}
    assert tested == {page.resolve() for page in pages if "```rust" in page.read_text("utf-8")}


def test_every_package_has_one_version():
    files = (
        "bindings/js/package.json",
        "bindings/dart/pubspec.yaml",
        "bindings/godot/rust/Cargo.toml",
    )
    for name in files:
        version = re.search(r"version\W+([\d.]+)", (ROOT / name).read_text("utf-8"))[1]
        assert version == merels.__version__, name
    assert (ROOT / "testdata/releases" / merels.__version__).is_dir()
