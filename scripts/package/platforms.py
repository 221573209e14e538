"""The platforms that packages are built for."""

import platform
from dataclasses import dataclass

ANDROID_API = 24


@dataclass(frozen=True)
class Platform:
    name: str
    targets: tuple[str, ...]
    """Rust's. Several are joined in one file."""
    android_abi: str = ""

    @property
    def system(self) -> str:
        return self.name.partition("-")[0]

    def shared_library(self, stem: str) -> str:
        suffix = {"macos": "dylib", "ios": "dylib"}.get(self.system, "so")
        return f"{stem}.dll" if self.system == "windows" else f"lib{stem}.{suffix}"

    @property
    def plugin(self) -> str:
        """The file of the C library that an engine takes, below its prefix."""
        special = {"windows": "bin/libmerels.dll", "ios": "lib/libmerels.a"}
        return special.get(self.system) or f"lib/{self.shared_library('merels')}"


PLATFORMS = {
    it.name: it
    for it in [
        Platform("linux-x86_64", ("x86_64-unknown-linux-gnu",)),
        Platform("linux-arm64", ("aarch64-unknown-linux-gnu",)),
        Platform("windows-x86_64", ("x86_64-pc-windows-msvc",)),
        Platform("macos", ("aarch64-apple-darwin", "x86_64-apple-darwin")),
        Platform("ios", ("aarch64-apple-ios",)),
        Platform("ios-simulator", ("aarch64-apple-ios-sim",)),
        Platform("android-arm64", ("aarch64-linux-android",), "arm64-v8a"),
        Platform("android-armv7", ("armv7-linux-androideabi",), "armeabi-v7a"),
        Platform("android-x86_64", ("x86_64-linux-android",), "x86_64"),
    ]
}


def host() -> str:
    processor = "arm64" if platform.machine().lower() in ("aarch64", "arm64") else "x86_64"
    system = platform.system().lower()
    return "macos" if system == "darwin" else f"{system}-{processor}"
