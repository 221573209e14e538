"""The presets and options, for a settings screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import methodcaller
from types import MappingProxyType
from typing import Any

from merels._calls import SETTINGS
from merels._native import Rules


@dataclass(frozen=True)
class Preset:
    """A rule set with a name."""

    name: str
    description: str
    rules: Rules


@dataclass(frozen=True)
class Option:
    """One keyword of `Rules`, with its standard value and all that it can take."""

    name: str
    description: str
    default: bool | int | str
    values: tuple[bool | int | str, ...] = field(repr=False)


def _values(described: dict[str, Any]) -> tuple[bool | int | str, ...]:
    if described["kind"] == "number":
        off = (0,) if described["zero_is_off"] else ()
        return (*off, *range(described["min"], described["max"] + 1))
    return tuple(described.get("names", (False, True)))


PRESETS: Mapping[str, Preset] = MappingProxyType(
    {it["name"]: Preset(**it, rules=Rules(it["name"])) for it in SETTINGS["presets"]}
)
OPTIONS: Mapping[str, Option] = MappingProxyType(
    {it["name"]: Option(**it | {"values": _values(it["values"])}) for it in SETTINGS["options"]}
)

for _name, _option in OPTIONS.items():
    setattr(Rules, _name, property(methodcaller("_option", _name), doc=f"{_option.description}."))
