"""The presets and options, for a settings screen."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from merels._native import Rules, describe_rules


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


_presets, _options = json.loads(describe_rules())

PRESETS: Mapping[str, Preset] = MappingProxyType(
    {name: Preset(name, description, Rules(name)) for name, description in _presets}
)
OPTIONS: Mapping[str, Option] = MappingProxyType(
    {name: Option(name, text, default, _values(values)) for name, text, default, values in _options}
)
