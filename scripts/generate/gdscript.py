"""The Godot addon's class for each object, from the schema."""

import re
import textwrap

from objects import Call, Object, objects, snake_case
from schema import NOTICE, Schema, alternatives, definitions, description, reference

# Each with what a failed call gives.
TYPES = {
    "array": ("Array", "[]"),
    "boolean": ("bool", "false"),
    "integer": ("int", "0"),
    "null": ("void", "null"),
    "number": ("float", "0.0"),
    "object": ("Dictionary", "{}"),
    "string": ("String", '""'),
}
ANY = ("Variant", "null")
# A keyword, and a global function.
RENAMED = {"match": "played", "seed": "seed_value"}


def type_of(schema: Schema, is_reply: bool = False) -> tuple[str, str]:
    if name := reference(schema):
        # A request may give a stored form as text, but a reply never does.
        return TYPES["object"] if name == "Stored" and is_reply else type_of(definitions()[name])
    kinds = {type_of(it, is_reply) for it in alternatives(schema)}
    if kinds:
        return kinds.pop() if len(kinds) == 1 else ANY
    return TYPES.get(schema.get("type", ""), ANY)


def comment(call: Call) -> str:
    text = description(call.request, "null")
    if call.optional:
        text += f" The options are {', '.join(f'`{it}`' for it in call.optional)}."
    marked = re.sub("`(.*?)`", r"[code]\1[/code]", " ".join(text.split()))
    return "".join(f"## {line}\n" for line in textwrap.wrap(marked, 97))


def signature(name: str, call: Call, result: str) -> str:
    listed = [f"{RENAMED.get(key, key)}: {type_of(it)[0]}" for key, it in call.needed.items()]
    listed += ["options: Dictionary = {}"] if call.optional else []
    return f"func {name}({', '.join(listed)}) -> {result}:\n"


def request(call: Call) -> str:
    pairs = "".join(f', "{key}": {RENAMED.get(key, key)}' for key in call.needed)
    return f'{{"kind": "{call.kind}"{pairs}}}' + (".merged(options)" if call.optional else "")


def method(owner: Object, call: Call) -> str:
    result, otherwise = type_of(call.reply, is_reply=True)
    has_events = reference(call.reply.get("items", {})) == "Event"
    if owner.has("tap") and (has_events or result == "void"):
        body = f"_act({request(call)})"
    else:
        body = f"_ask({request(call)}{'' if otherwise == 'null' else f', {otherwise}'})"
    body = body if result == "void" else f"return {body}"
    return f"{comment(call)}{signature(call.kind, call, result)}\t{body}\n"


def script(owner: Object) -> str:
    name = f"Merels{owner.name}"
    base = "MerelsTouchable" if owner.has("tap") else "MerelsObject"
    constructors = [
        f"{comment(call)}static {signature(label or 'create', call, name)}"
        f"\treturn new()._open({request(call)})\n"
        for label, call in owner.constructors.items()
    ]
    head = f"# {NOTICE}\nclass_name {name}\nextends {base}\n"
    return "\n\n".join([head, *constructors, *(method(owner, it) for it in owner.methods)])


def files() -> dict[str, str]:
    folder = "bindings/godot/addons/merels/objects"
    return {f"{folder}/{snake_case(it.name)}.gd": script(it) for it in objects()}
