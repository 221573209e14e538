"""The public names and signatures of each language, a line each."""

import dataclasses
import html
import importlib
import inspect
import re
import subprocess
import typing
from collections.abc import Iterator
from pathlib import Path


def squeezed(text: str) -> str:
    """On one line, however it was wrapped."""
    text = re.sub(r"\s+", " ", text).strip()
    return re.sub(r",? ([)>])|([(<]) ", r"\1\2", text.replace("> ", ">\0")).replace("\0", " ")


def rust() -> Iterator[str]:
    """From rustdoc's pages, since its JSON needs a nightly compiler."""

    def code(markup: str) -> str:
        markup = re.sub(r'<summary class="hideme">.*?</summary>|ⓘ', "", markup)
        text = html.unescape(re.sub(r"<[^>]+>", "", markup.replace("<div", " <div")))
        return squeezed(text).rstrip(", ")

    docs = Path("target/doc")
    for crate in sorted(it.name.replace("-", "_") for it in Path("crates").iterdir()):
        for page in sorted((docs / crate).rglob("*.*.html")):
            text = page.read_text("utf-8").split('id="blanket-implementations"')[0]
            # Methods that come through Deref are the standard library's, and change with it.
            text = re.sub(r'id="deref-methods.*?id="trait-implementations"', "", text, flags=re.S)
            declared = re.search(r'<pre class="rust item-decl"><code>(.*?)</code>', text, re.S)
            if not declared:  # A redirect from a private module.
                continue
            name = "::".join([*page.parent.relative_to(docs).parts, page.name.split(".")[1]])
            head, _, body = code(declared[1]).partition(" { ")
            yield f"{name}: {head}"
            # A line for each field or variant, so that adding one changes no other.
            for member in re.findall(
                r"(?:[^,;({<]|\(.*?\)|\{.*?\}|<.*?>)+", body.removesuffix("}")
            ):
                if member.strip() and " trait " not in head:
                    yield f"{name}: has {member.strip()}"
            found = (
                r'<section [^>]*class="(impl|method|associatedconstant)".*?"code-header">(.*?)</h'
            )
            lines = {code(header) for _, header in re.findall(found, text, re.S)}
            # Which of these the pages show depends on the compiler's version.
            incidental = re.compile(r"\b(Freeze|\w*Unpin|\w*UnwindSafe|Structural\w+) for ")
            yield from (f"{name}: {line}" for line in sorted(lines) if not incidental.search(line))


def python() -> Iterator[str]:
    def signature(function: typing.Any) -> str:
        try:
            whole = inspect.signature(function)
        except ValueError:
            return ""
        bare = [it.replace(annotation=it.empty) for it in whole.parameters.values()]
        return str(whole.replace(parameters=bare, return_annotation=whole.empty))

    def describe(name: str, value: typing.Any) -> Iterator[str]:
        if typing.get_origin(value) is typing.Literal:
            yield from (f"{name} may be {choice!r}" for choice in typing.get_args(value))
        elif typing.get_origin(value) or value is str or not callable(value):
            yield name
        elif not inspect.isclass(value):
            yield name + signature(value)
        else:
            bases = [it.__name__ for it in value.__bases__ if it.__name__ not in hidden_bases]
            yield f"class {name}{signature(value)}" + "".join(f" is {base}" for base in bases)
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            members = {**dict.fromkeys(field.name for field in fields), **vars(value)}
            for base in value.__mro__:
                members |= vars(base) if base.__name__ in hidden_bases[2:] else {}
            for member in sorted(it for it in members if not it.startswith("_")):
                yield from describe(f"{name}.{member}", getattr(value, member, None))

    hidden_bases = "object", "CopiesDeeply", "Remote", "Stored", "Thinking", "Touchable"
    # merels.sb3 is left out, as it needs PyTorch. Its base class fixes its methods.
    extras = "gymnasium", "jax", "openspiel", "pettingzoo"
    for module in "merels", *(f"merels.{extra}" for extra in extras):
        loaded = importlib.import_module(module)
        for name in sorted(loaded.__all__):
            yield from describe(f"{module}.{name}", getattr(loaded, name))


def c() -> Iterator[str]:
    header = re.sub(r"//.*", "", Path("bindings/c/include/merels.h").read_text("utf-8"))
    defined = re.findall(r"^#define (MERELS_.*)", header, re.M)
    yield from sorted(it for it in defined if not re.match(r"MERELS_(H|VERSION_NUMBER)\b", it))
    header = re.sub(r'^(#.*|extern "C" \{|\} *)$', "", header, flags=re.M)
    for name, fields in sorted(re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.S)):
        for place, field in enumerate(fields.split(";")[:-1]):
            yield f"{name} field {place}: {squeezed(field)}"
    header = re.sub(r"typedef struct \w+ \{.*?\} \w+;", "", header, flags=re.S)
    yield from sorted(filter(None, map(squeezed, header.split(";"))))


def typescript() -> Iterator[str]:
    def declarations(path: Path, wanted: list[str] | None = None) -> Iterator[str]:
        text = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.S)
        for block in re.split(r"^(?=\w)", text, flags=re.M):
            if passed_on := re.match(r'export (?:type )?(\*|\{.*?\}) from "(.*)\.js"', block, re.S):
                chosen = None if passed_on[1] == "*" else re.findall(r"\w+", passed_on[1])
                yield from declarations(path.parent / f"{passed_on[2]}.d.ts", chosen)
                continue
            declared = re.match(r"export (?:declare )?\w+ (\w+)|declare (global)", block)
            name = declared and (declared[1] or declared[2])
            if not name or (wanted is not None and name not in wanted):
                continue
            if path.name == "facts.d.ts":  # Their types are their values, which grow.
                yield f"{name}: const"
                continue
            if union := re.fullmatch(r'export type \w+ =((?:\s*\|?\s*"\w+")+);\s*', block):
                yield from (f"{name}: may be {it}" for it in re.findall(r'"\w+"', union[1]))
                continue
            # Members are indented once, and all that is nested in one stays with it.
            parts = re.split(r"\n    (?=[^\s})|])", block.strip().removesuffix("}"))
            yield from (f"{name}: {squeezed(it)}" for it in parts if it.strip() != "#private;")

    for entry in "index.d.ts", "board/element.d.ts":
        yield from declarations(Path("bindings/js/dist") / entry)


def command() -> Iterator[str]:
    def usage(*words: str) -> str:
        return subprocess.check_output(["target/debug/merels", *words, "-h"], text=True)

    for name in sorted(set(re.findall(r"^  (\w+)  ", usage(), re.M)) - {"help"}):
        text = usage(name)
        yield from re.findall(r"^Usage: (.*)", text, re.M)
        flags = re.findall(r"^ +((?:-\w, )?--[\w-]+(?: <\S+>)?)(?:  |$)", text, re.M)
        yield from (f"merels {name} {flag}" for flag in sorted(flags))


def codes() -> Iterator[str]:
    """The error codes of the crates and the bindings, which must be just those of the manual."""

    def matches(pattern: str, *files: str) -> list[str]:
        texts = (path.read_text("utf-8") for glob in files for path in Path().glob(glob))
        return [it for text in texts for it in re.findall(pattern, text, re.S | re.M)]

    found = matches(r' = "(\w+)",$', "crates/merels/src/**/error.rs")
    for body in matches(r"fn code\(.*?^    }", "crates/*/src/**/*.rs"):
        found += re.findall(r'"(\w+)"', body)
    found += matches(r'(?:code: |new\(Class::\w+, )"(\w+)"', "crates/*/src/**/*.rs")
    found += matches(
        r'(?:new\(\s*\S+,|done\([^"\n]*|answer\([^"\n]*)\s+"(\w+)"', "bindings/[cp]*/src/*.rs"
    )
    written_in = "bindings/python/merels/*.py", "bindings/js/src/*.ts"
    found += matches(r'\w+Error\((?:[^\n]*,|\n[^\n]*,)\s+"(\w+)",?\s*\)', *written_in)
    rows = re.findall(r"^\|.*?\|(.*)", Path("docs/errors.md").read_text("utf-8"), re.M)
    listed = set(re.findall(r"`([a-z][a-z\d_]+)`", "".join(rows)))
    if unlisted := set(found) - listed:
        raise SystemExit(f"docs/errors.md lacks the codes {sorted(unlisted)}")
    if unused := listed - set(found):
        raise SystemExit(f"docs/errors.md has codes that nothing gives: {sorted(unused)}")
    yield from sorted(found)
