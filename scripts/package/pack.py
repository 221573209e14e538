"""Packing the libraries that have been built, with each engine's sources and the licences."""

import json
import plistlib
import re
import shutil
import tempfile
from pathlib import Path

import unity
from build import BUILT
from platforms import PLATFORMS, Platform

OUT = Path("target/package/out")
WORKSPACE = (Path(__file__).resolve().parents[2] / "Cargo.toml").read_text("utf-8")
VERSION = re.findall('^version = "(.*)"', WORKSPACE, re.MULTILINE)[0]
LICENCES = [Path("LICENSE-MIT"), Path("LICENSE-APACHE")]
NOTICES = Path("bindings/c/THIRD-PARTY-NOTICES.txt")
# What an XCFramework says of each library: its platform, any variant, and its architectures.
SLICES = {
    "macos": ("macos", None, ["arm64", "x86_64"]),
    "ios": ("ios", None, ["arm64"]),
    "ios-simulator": ("ios", "simulator", ["arm64"]),
}


def built(part: str) -> dict[Platform, Path]:
    folders = {it: BUILT / it.name / part for it in PLATFORMS.values()}
    return {platform: folder for platform, folder in folders.items() if folder.exists()}


def put(folder: Path, *files: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def copy_sources(source: str, folder: Path, *left_out: str) -> None:
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(".*", *left_out))


def joined(files: list[Path]) -> str:
    return f"\n{'-' * 80}\n\n".join(it.read_text("utf-8") for it in files)


def archive(folder: Path, name: str, form: str = "zip") -> Path:
    return Path(shutil.make_archive(str(OUT / name), form, folder.parent, folder.name))


def c(stage: Path) -> None:
    for platform, prefix in built("c").items():
        shutil.copytree(prefix, stage / platform.name / "merels")
        archive(stage / platform.name / "merels", f"merels-c-{VERSION}-{platform.name}")


def godot(stage: Path) -> None:
    root = stage / "merels-godot"
    copy_sources("bindings/godot", root, "rust", "tests", "*.uid")
    put(root / "addons/merels", *LICENCES)
    for platform, folder in built("godot").items():
        put(root / "addons/merels/bin" / platform.name, *folder.iterdir())
    archive(root, f"merels-godot-{VERSION}")


def dart(stage: Path) -> None:
    root = stage / "merels"
    copy_sources("bindings/dart", root, "test", "pubspec.lock")
    # Flutter shows this file on an app's page of licences.
    (root / "LICENSE").write_text(joined([*LICENCES, NOTICES]), "utf-8")
    for platform, prefix in built("c").items():
        android = f"android/{platform.android_abi}" if platform.android_abi else None
        put(root / "native" / (android or platform.name), prefix / platform.plugin)
    archive(root, f"merels-dart-{VERSION}")


def xcframework(root: Path, prefixes: dict[Platform, Path]) -> None:
    libraries = []
    for platform, prefix in prefixes.items():
        system, variant, architectures = SLICES[platform.name]
        put(root / platform.name, prefix / "lib/libmerels.a")
        headers = [prefix / "include/merels.h", *Path("bindings/swift/Sources/CMerels").iterdir()]
        put(root / platform.name / "Headers", *headers)
        library = {
            "LibraryIdentifier": platform.name,
            "LibraryPath": "libmerels.a",
            "HeadersPath": "Headers",
            "SupportedArchitectures": architectures,
            "SupportedPlatform": system,
        }
        libraries.append(library | ({"SupportedPlatformVariant": variant} if variant else {}))
    info = {"CFBundlePackageType": "XFWK", "XCFrameworkFormatVersion": "1.0"}
    (root / "Info.plist").write_bytes(plistlib.dumps({"AvailableLibraries": libraries, **info}))


def swift(stage: Path) -> None:
    root = stage / "Merels"
    copy_sources("bindings/swift", root)
    put(root, *LICENCES, NOTICES)
    if apple := {it: prefix for it, prefix in built("c").items() if it.name in SLICES}:
        xcframework(root / "CMerels.xcframework", apple)
    archive(root, f"merels-swift-{VERSION}")


def unity_package(stage: Path) -> None:
    # The package manager takes npm's layout.
    root, sources = stage / "package", Path("bindings/c/csharp/Merels")
    put(root / "Runtime", *sources.glob("*.cs"), sources / "Merels.asmdef")
    (root / "package.json").write_text(json.dumps(unity.manifest(VERSION), indent=2), "utf-8")
    (root / "LICENSE.md").write_text(joined(LICENCES), "utf-8")
    shutil.copy(NOTICES, root / "Third Party Notices.md")
    plugins = {}
    for platform, prefix in built("c").items():
        if platform.name in unity.PLUGINS:
            folder = root / "Runtime/Plugins" / platform.name
            put(folder, prefix / platform.plugin)
            plugins[folder / Path(platform.plugin).name] = platform
    unity.write_metadata(root, plugins)
    name = f"{unity.NAME}-{VERSION}"
    archive(root, name, "gztar").rename(OUT / f"{name}.tgz")


def everything() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    for part, packers in {"c": [c, dart, swift, unity_package], "godot": [godot]}.items():
        for packer in packers if built(part) else []:
            with tempfile.TemporaryDirectory() as stage:
                packer(Path(stage))
    for file in sorted(OUT.iterdir()):
        print(f"{file}: {file.stat().st_size:,} bytes")
