"""Building one platform's native libraries."""

import os
import platform as machine
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from platforms import ANDROID_API, Platform, host

BUILT = Path("target/package/native")
WORK = Path("target/package/work")


def run(*words: object) -> None:
    print("==", *words, flush=True)
    subprocess.run([str(it) for it in words], check=True)


def ndk() -> Path:
    return Path(os.environ.get("ANDROID_NDK_HOME") or sys.exit("Android needs ANDROID_NDK_HOME"))


def toolchain(platform: Platform) -> tuple[Platform, dict[str, object], str]:
    """The platform as this machine builds it, CMake's variables, and any cross linker."""
    if platform.android_abi:
        (tools,) = (ndk() / "toolchains/llvm/prebuilt").iterdir()
        clang = f"{platform.targets[0].replace('armv7', 'armv7a')}{ANDROID_API}-clang"
        variables: dict[str, object] = {
            "CMAKE_TOOLCHAIN_FILE": ndk() / "build/cmake/android.toolchain.cmake",
            "ANDROID_ABI": platform.android_abi,
            "ANDROID_PLATFORM": ANDROID_API,
        }
        return platform, variables, str(tools / "bin" / clang)
    if platform.system in ("macos", "ios"):
        if machine.system() != "Darwin":
            sys.exit(f"{platform.name} needs a Mac with Xcode")
        if platform.system == "macos":
            return platform, {"CMAKE_OSX_ARCHITECTURES": "arm64;x86_64"}, ""
        sdk = "iphoneos" if platform.name == "ios" else "iphonesimulator"
        variables = {"CMAKE_SYSTEM_NAME": "iOS", "CMAKE_OSX_SYSROOT": sdk}
        return platform, {**variables, "CMAKE_OSX_ARCHITECTURES": "arm64"}, ""
    if platform.name == host():
        return platform, {}, ""
    if platform.system == "windows":
        platform = replace(platform, targets=("x86_64-pc-windows-gnu",))
    gcc = {"windows": "x86_64-w64-mingw32"}.get(platform.system, platform.targets[0])
    gcc = f"{gcc.replace('-unknown', '')}-gcc"
    variables = {"CMAKE_SYSTEM_NAME": platform.system.title(), "CMAKE_C_COMPILER": gcc}
    return platform, {**variables, "MERELS_RUST_TARGET": platform.targets[0]}, gcc


def prepare(platform: Platform) -> tuple[Platform, dict[str, object]]:
    platform, variables, linker = toolchain(platform)
    for target in platform.targets:
        query = ["rustc", "--print", "target-libdir", "--target", target]
        if not Path(subprocess.check_output(query, text=True).strip()).exists():
            run("rustup", "target", "add", target)
        if linker:
            os.environ[f"CARGO_TARGET_{target.upper().replace('-', '_')}_LINKER"] = linker
    # Panic messages name their source files, which must not give away the builder's folders.
    registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"), "registry", "src")
    flags = [f"--remap-path-prefix={it}=" for it in (registry, Path.cwd())]
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)
    os.environ["CARGO_PROFILE_C_STRIP"] = "symbols"
    return platform, variables


def c_library(platform: Platform) -> None:
    _, variables = prepare(platform)
    folder, prefix = WORK / platform.name, BUILT / platform.name / "c"
    variables |= {"CMAKE_INSTALL_LIBDIR": "lib", "MERELS_CARGO_DIR": (WORK / "cargo").resolve()}
    run("cmake", "-S", "bindings/c", "-B", folder, *(f"-D{k}={v}" for k, v in variables.items()))
    run("cmake", "--build", folder, "--config", "Release")
    shutil.rmtree(prefix, ignore_errors=True)
    run("cmake", "--install", folder, "--config", "Release", "--prefix", prefix.resolve())


def godot_library(platform: Platform) -> None:
    platform, _ = prepare(platform)
    name, cargo = platform.shared_library("merels_godot"), WORK / "godot"
    options = ["--manifest-path", "bindings/godot/rust/Cargo.toml", "--target-dir", cargo]
    for target in platform.targets:
        run("cargo", "build", "--release", "--locked", *options, "--target", target)
    files = [cargo / target / "release" / name for target in platform.targets]
    folder = BUILT / platform.name / "godot"
    folder.mkdir(parents=True, exist_ok=True)
    if len(files) > 1:
        run("lipo", "-create", *files, "-output", folder / name)
    else:
        shutil.copy(files[0], folder)
