"""The schema's objects, for the languages that get a generated class for each."""

import re
from dataclasses import dataclass

from schema import Schema, definitions, fields


@dataclass
class Call:
    kind: str
    request: Schema
    reply: Schema

    @property
    def needed(self) -> dict[str, Schema]:
        """Those that go by position. A `from` or a `side` does, though it may be null."""
        required = [it for it in self.request["required"] if it != "kind"]
        names = [*(it for it in ("from", "side") if it not in required), *required]
        return {it: self.request["properties"][it] for it in names if it in fields(self.request)}

    @property
    def optional(self) -> dict[str, Schema]:
        taken = {"kind", *self.needed}
        return {name: it for name, it in fields(self.request).items() if name not in taken}


@dataclass
class Object:
    name: str
    constructors: dict[str, Call]
    """By name: "" for the plain one, and others such as "from_saved"."""
    methods: list[Call]

    def has(self, kind: str) -> bool:
        return any(call.kind == kind for call in self.methods)


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def objects() -> list[Object]:
    found = definitions()

    def calls(name: str) -> list[Call]:
        replies = found.get(f"{name}Replies", {}).get("properties", {})
        requests = {
            it["properties"]["kind"]["const"]: it for it in found[f"{name}Request"]["oneOf"]
        }
        return [Call(kind, request, replies.get(kind, {})) for kind, request in requests.items()]

    def constructors(name: str) -> dict[str, Call]:
        # The kind that makes an object has its name in it, and other kinds have one argument.
        own = [it for it in calls("New") if f"_{snake_case(name)}_" in f"_{it.kind}_"]
        return {
            "" if it.kind == snake_case(name) else f"from_{next(iter(it.needed))}": it for it in own
        }

    names = [it.removesuffix("Replies") for it in found if it.endswith("Replies")]
    return [Object(name, constructors(name), calls(name)) for name in names]
