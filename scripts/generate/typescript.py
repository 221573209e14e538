"""TypeScript's types, from the schema."""

import json
import re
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

# The DOM has an Event, and BOARDS has the boards themselves.
RENAMED = {"Event": "SessionEvent", "Board": "BoardName"}
# Users write these themselves, so they have the form in which defaults may be left out.
AS_GIVEN = {"Badge", "Clock", "Match", "Message", "Title"}
# Users get these whole, and may write them with their defaults left out.
AS_BOTH = {"Lesson", "LessonStep", "Puzzle"}
INLINE = {
    "Game": "object | string",
    "Lines": "Line[]",
    "PointSet": "Point[]",
    "ReasonWords": "Partial<Record<ReasonCode, string>>",
    "Rules": "string",
    "StandingInput": "Partial<Standing>",
}
# Only the package's own methods use these.
INTERNAL = re.compile(
    r".*(Request|Replies|Info)|Coordinates|Entry|Failure|Found|Geometry|MoveParts|Ranking|Received"
    r"|RecordFormat|Settings|Stored"
)


def comment(schema: Schema, indent: str = "") -> str:
    lines = textwrap.wrap(description(schema, "null"), 92 - len(indent))
    if len(lines) < 2:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return "".join(f"{indent}{it}\n" for it in ["/**", *(f" * {it}" for it in lines), " */"])


def members(schema: Schema) -> dict[str, Schema]:
    """Each field's declaration, with its schema. A request's game is lent, so it is optional."""
    needed = set(schema["required"] if "required" in schema else schema["properties"])
    needed -= {name for name, field in fields(schema).items() if reference(field) == "Game"}
    is_partial = "required" not in schema and schema.get("additionalProperties") is False
    return {
        f"{name}{'?' if is_partial or name not in needed else ''}: {type_of(field)}": field
        for name, field in fields(schema).items()
    }


def type_of(schema: Schema) -> str:
    if name := reference(schema):
        plain = name.removesuffix("Input")
        return INLINE.get(name) or RENAMED.get(name, name if plain in AS_BOTH else plain)
    if names := choices(schema):
        return " | ".join(map(json.dumps, names))
    if union := alternatives(schema):
        return " | ".join(map(type_of, union))
    if schema.get("type") == "null":
        return "null"
    if each := by_side(schema):
        return f"BySide<{type_of(each)}>"
    if "properties" in schema:
        return f"{{ {'; '.join(members(schema))} }}"
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    if "items" in schema:
        return f"{type_of(schema['items'])}[]"
    return {"integer": "number", None: "unknown"}.get(schema.get("type")) or schema["type"]


def declaration(name: str, schema: Schema) -> str:
    head = f"{comment(schema)}export"
    if "properties" in schema:
        body = "".join(f"{comment(it, '  ')}  {line};\n" for line, it in members(schema).items())
        return f"{head} interface {name} {{\n{body}}}\n"
    if "oneOf" in schema:
        body = "".join(f"\n{comment(it, '  ')}  | {type_of(it)}" for it in schema["oneOf"])
        return f"{head} type {name} ={body};\n"
    return f"{head} type {name} = {type_of(schema)};\n"


def files() -> dict[str, str]:
    found = definitions()
    # A badge is given its id or leaves it out, so those who read one need not allow for null.
    found["BadgeInput"]["properties"]["id"] = found["Badge"]["properties"]["id"]
    public = {"BySide": "export type BySide<T> = Record<Side, T>;\n"}
    internal = []
    for name, schema in found.items():
        is_merged = name.endswith("Input") and name.removesuffix("Input") not in AS_BOTH
        if name in INLINE or is_merged:
            continue
        shown = RENAMED.get(name, name)
        text = declaration(shown, found[f"{name}Input"] if name in AS_GIVEN else schema)
        if INTERNAL.fullmatch(name):
            internal.append(text)
        else:
            public[shown] = text
    kinds = [name.removesuffix("Request") for name in found if name.endswith("Request")]
    rows = "".join(
        f"  {it}: {{ request: {it}Request; replies: "
        f"{f'{it}Replies' if f'{it}Replies' in found else 'never'} }};\n"
        for it in kinds
    )
    calls = "\n".join([f"export interface Calls {{\n{rows}}}\n", *internal])
    code = re.sub(r"/\*.*?\*/", "", calls, flags=re.S)
    used = ", ".join(sorted(name for name in public if re.search(rf"\b{name}\b(?!:)", code)))
    return {
        "bindings/js/src/types.ts": (
            f"// Plain data, with the keys of the JSON that every language shares.\n// {NOTICE}\n\n"
            + "\n".join(public.values())
        ),
        "bindings/js/src/calls.ts": (
            f"// Each object's requests and replies.\n// {NOTICE}\n\n"
            f'import type {{ {used} }} from "./types.js";\n\n{calls}'
        ),
    }
