"""Python's literal types and dataclasses, and the functions that fill them, from the schema."""

import re
import subprocess
import textwrap

from schema import (
    NOTICE,
    Schema,
    alternatives,
    by_side,
    choices,
    definitions,
    description,
    fields,
    reference,
)

LITERALS = ["Side", "Phase", "GameResult", "Mode", "Reason", "Prompt", "MoveKind", "RemovalCause"]
LITERALS += ["ActionKind", "ExerciseStatus", "ReasonCode", "Theme", "MessageKind", "Stage"]
# Each comes after those that it holds. A union becomes one class, whose unused fields are None.
CLASSES = ["Piece", "Event", "View", "Title", "Standing", "Award", "Match"]
COACH = ["MoveReason", "Hint", "Analysis", "Review", "GameReview", "Branch", "Place", "Action"]
COACH += ["LessonStep", "Lesson", "Puzzle", "ExerciseState"]
ONLINE = ["Clock", "Terms", "MatchStatus", "MatchEvent", "Message"]
# Arguments can be given by position, so these keep their places whatever Rust's order is.
FIRST = {"View": ["targets", "movable", "capturable", "in_mill", "held", "prompt"]}
# Fields that a pickle of version 1 lacks, and so has from its class.
ADDED = {("View", "marks"): "frozenset()", ("Hint", "reasons"): "()", ("Review", "reasons"): "()"}
RENAMED = {"from": "from_point", "to": "to_point"}
# A type, and the expression that makes one from its JSON.
BY_HAND = {
    "Badge": ("Badge", "Badge(**{})"),
    "Board": ("Board", "Board({})"),
    "Evaluation": ("Evaluation", "read_evaluation({})"),
    "Line": ("tuple[Point, Point, Point]", "tuple({}.split('-'))"),
    "Move": ("Move", "Move({})"),
    "Outcome": ("Outcome", "Outcome(**{})"),
    "Point": ("Point", "{}"),
    "SavedReferee": ("dict[str, Any]", "{}"),
}
PRIMITIVES = {"boolean": "bool", "integer": "int", "number": "float", "string": "str"}


def formatted(path: str, source: str) -> str:
    """As ruff wants it, with its imports sorted and the unused ones gone."""
    for command in ["check", "--fix-only", "--quiet"], ["format"]:
        run = ["ruff", *command, "--stdin-filename", path, "-"]
        source = subprocess.check_output(run, input=source, encoding="utf-8")
    return source


def docstring(text: str, indent: str = "    ") -> str:
    body = "\n".join(
        textwrap.fill(it, 93 - len(indent), subsequent_indent="  " if it.startswith("- ") else "")
        for it in text.split("\n")
    )
    body += "\n" if "\n" in body else ""
    return textwrap.indent(f'"""{body}"""\n', indent) if text else ""


def literal(names: list[str]) -> str:
    return f"Literal[{', '.join(map(repr, names))}]"


def reader(name: str) -> str:
    return "read" + re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", name)


def type_of(schema: Schema) -> tuple[str, str]:
    """Its annotation, and the expression that makes one, with `{}` for its JSON."""
    if name := reference(schema):
        if name in CLASSES + COACH + ONLINE:
            return name, f"{reader(name)}({{}})"
        if name in LITERALS:
            return name, "{}"
        return BY_HAND.get(name) or type_of(definitions()[name])
    if names := choices(schema):
        return literal(names), "{}"
    if union := alternatives(schema):
        (value,) = (it for it in union if it.get("type") != "null")
        annotation, read = type_of(value)
        return f"{annotation} | None", read if read == "{}" else f"None if {{}} is None else {read}"
    if each := by_side(schema):
        annotation, read = type_of(each)
        both = f"{{side: {read.replace('{}', 'one')} for side, one in {{}}.items()}}"
        return f"dict[Side, {annotation}]", "{}" if read == "{}" else both
    if "items" in schema:
        annotation, read = type_of(schema["items"])
        items = "{}" if read == "{}" else f"[{read.replace('{}', 'it')} for it in {{}}]"
        if schema.get("uniqueItems"):
            return f"frozenset[{annotation}]", f"frozenset({items})"
        return f"tuple[{annotation}, ...]", f"tuple({items})"
    return PRIMITIVES[schema["type"]], "{}"


def merged(union: Schema) -> tuple[Schema, str]:
    """A union as one object that needs only what all its kinds have, and the docs of the kinds."""
    kinds = {it["properties"]["kind"]["const"]: it for it in union["oneOf"]}
    properties = {key: field for it in kinds.values() for key, field in fields(it).items()}
    properties["kind"] = {"enum": list(kinds)}
    shared = [key for key in properties if all(key in it["required"] for it in kinds.values())]
    rows = "".join(
        f"\n- {kind} ({', '.join(RENAMED.get(key, key) for key in list(fields(it))[1:])})"
        f": {description(it, 'None')}".replace(" ()", "")
        for kind, it in kinds.items()
    )
    docs = f"{description(union, 'None')}\n\nThe fields that its `kind` does not use are None.\n"
    return {"properties": properties, "required": shared}, docs + rows


def dataclass(name: str) -> str:
    schema = definitions()[name]
    docs = description(schema, "None")
    given = definitions().get(f"{name}Input")
    if "oneOf" in schema:
        schema, docs = merged(schema)
    found = fields(schema)
    declared, arguments, tuples = "", [], ""
    for key in dict.fromkeys([*FIRST.get(name, []), *found]):
        annotation, read = type_of(found[key])
        attribute, default, value = RENAMED.get(key, key), "", f"plain[{key!r}]"
        if key not in schema["required"]:
            annotation, default = f"{annotation.removesuffix(' | None')} | None", " = None"
            read = read.removeprefix("None if {} is None else ")
            read = (
                f"plain.get({key!r})" if read == "{}" else f"{read} if {key!r} in plain else None"
            )
        elif given and key not in given.get("required", []):
            usual = given["properties"][key].get("default")
            default = f" = {tuple(usual) if isinstance(usual, list) else usual!r}"
        elif (name, key) in ADDED:
            default = f" = {ADDED[name, key]}"
        if given and annotation.startswith("tuple"):
            tuples += f"        if isinstance(self.{key}, list):\n"
            tuples += f"            object.__setattr__(self, {key!r}, tuple(self.{key}))\n"
        if (name, key) == ("Event", "kind"):
            annotation = "EventKind"
        declared += f"    {attribute}: {annotation}{default}\n"
        declared += docstring(description(found[key], "None"))
        arguments.append(read.replace("{}", value))
    if tuples:
        declared += f"\n    def __post_init__(self) -> None:\n{tuples}"
    if name in ("Event", "MatchEvent"):
        declared += "\n    __repr__ = repr_without_none\n"
    return (
        f"@dataclass(frozen=True)\nclass {name}:\n{docstring(docs)}\n{declared}\n"
        f"def {reader(name)}(plain: Any) -> {name}:\n"
        f"    return {name}({', '.join(arguments)})\n"
    )


def files() -> dict[str, str]:
    found = definitions()
    literals = {name: choices(found[name]) for name in LITERALS}
    literals["EventKind"] = [it["properties"]["kind"]["const"] for it in found["Event"]["oneOf"]]
    names = f'''"""The strings that stand for the core's enums, as types.\n\n{NOTICE}\n"""

from typing import Literal, TypeAlias

Point: TypeAlias = str
{"".join(f"{name}: TypeAlias = {literal(it)}{chr(10)}" for name, it in literals.items())}
SIDES: tuple[Side, Side] = {tuple(literals["Side"])}
"""The sides, by player number."""
'''
    header = f"""{NOTICE}\n\"\"\"

from dataclasses import dataclass
from typing import Any, Literal

from merels._names import Point, {", ".join(literals)}
from merels._native import Board, Move, Outcome
from merels._values import Badge, Evaluation, read_evaluation, repr_without_none

"""
    sources = {"_names.py": names}
    for file, about, classes in (
        ("_types.py", "sessions and scoring", CLASSES),
        ("_coach_types.py", "the coach", COACH),
        ("_online_types.py", "online matches", ONLINE),
    ):
        body = "".join(map(dataclass, classes))
        sources[file] = f'"""The plain data of {about}.\n\n{header}{body}'
    paths = {f"bindings/python/merels/{name}": text for name, text in sources.items()}
    return {path: formatted(path, text) for path, text in paths.items()}
