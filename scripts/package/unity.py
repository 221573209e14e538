"""The metadata that Unity needs beside each file, since it cannot write any into a package."""

import uuid
from pathlib import Path

from platforms import Platform

NAME = "org.merels.merels"
# Each platform's group and name in Unity, its CPU, and the system whose editor loads it.
PLUGINS = {
    "linux-x86_64": ("Standalone", "Linux64", "x86_64", "Linux"),
    "windows-x86_64": ("Standalone", "Win64", "x86_64", "Windows"),
    "macos": ("Standalone", "OSXUniversal", "AnyCPU", "OSX"),
    "ios": ("iPhone", "iOS", "AnyCPU", None),
    "android-arm64": ("Android", "Android", "ARM64", None),
    "android-armv7": ("Android", "Android", "ARMv7", None),
    "android-x86_64": ("Android", "Android", "X86_64", None),
}
IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
}


def manifest(version: str) -> dict[str, str]:
    return {
        "name": NAME,
        "version": version,
        "displayName": "Merels",
        "description": "The rules of Nine Men's Morris and its family, with bots and scoring.",
        "license": "MIT OR Apache-2.0",
        # The first with .NET Standard 2.1 and C# 9.
        "unity": "2021.2",
    }


def entry(group: str, name: str, is_enabled: bool, settings: dict[str, str]) -> str:
    lines = "".join(f"\n        {key}: {value}" for key, value in settings.items()) or " {}"
    return (
        f"  - first:\n      {group}: {name}\n"
        f"    second:\n      enabled: {int(is_enabled)}\n      settings:{lines}\n"
    )


def plugin_importer(platform: Platform) -> str:
    group, name, cpu, editor = PLUGINS[platform.name]
    in_editor = {"CPU": cpu, "OS": editor} if editor else {}
    alignment = {"Is16KbAligned": "true"} if platform.android_abi else {}
    return (
        "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  platformData:\n"
        + entry("Any", "", False, {})
        + entry("Editor", "Editor", bool(editor), {"DefaultValueInitialized": "true", **in_editor})
        + entry(group, name, True, {"CPU": cpu, **alignment})
    )


def write_metadata(root: Path, plugins: dict[Path, Platform]) -> None:
    for path in sorted(root.rglob("*")):
        if path in plugins:
            importer = plugin_importer(plugins[path])
        elif path.is_dir():
            importer = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
        else:
            importer = f"{IMPORTERS[path.suffix]}:\n  externalObjects: {{}}\n"
        # Projects refer to a file by this, so it must be the same in every release.
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"{NAME}/{path.relative_to(root).as_posix()}").hex
        Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer}", "utf-8")
