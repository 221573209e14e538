"""Checks the layout of the Unity package in the folder that is named."""

import json
import re
import sys
from pathlib import Path

import yaml

root = Path(sys.argv[1])
manifest = json.loads((root / "package.json").read_text("utf-8"))
assert re.fullmatch(r"[a-z0-9_-]+(\.[a-z0-9_-]+){2,}", manifest["name"])
assert re.fullmatch(r"\d+\.\d+\.\d+", manifest["version"])
for name in "LICENSE.md", "Third Party Notices.md", "Runtime/Merels.asmdef":
    assert (root / name).stat().st_size > 0

# A package is read-only, so Unity passes over whatever has no metadata.
assets = [it for it in root.rglob("*") if it.suffix != ".meta"]
metadata = {it: yaml.safe_load(Path(f"{it}.meta").read_text("utf-8")) for it in assets}
assert len({it["guid"] for it in metadata.values()}) == len(assets)

# Two plugins of one name must never be enabled for the same system and CPU.
uses = [
    (*entry["first"].items(), *entry["second"]["settings"].items())
    for path in root.glob("Runtime/Plugins/*/*")
    if path in metadata
    for entry in metadata[path]["PluginImporter"]["platformData"]
    if entry["second"]["enabled"]
]
assert len(set(uses)) == len(uses) > 0
assert (("Standalone", "Linux64"), ("CPU", "x86_64")) in uses
print(f"{len(assets)} assets have metadata, and their plugins have {len(uses)} uses")
