#!/usr/bin/env bash
# Configures the examples for systems that cannot be built for here, and reads what CMake would run.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

configure() {
    rm -rf "$folder/build"
    cmake -S "$(dirname "$0")/embedded" -B "$folder/build" -G "Unix Makefiles" -DCMAKE_C_COMPILER_FORCED=1 \
        -DCMAKE_CXX_COMPILER_FORCED=1 -DCMAKE_CXX_COMPILE_FEATURES=cxx_std_17 -DCMAKE_INSTALL_NAME_TOOL=true "$@" >"$folder/log" 2>&1
}

has() {
    grep -rqE -- "$1" "$folder" || { cat "$folder/log" && echo "CMake has nothing like: $1" && exit 1; }
}

refuses() {
    if configure "${@:2}"; then echo "CMake has accepted: ${*:2}" && exit 1; fi
    has "$1"
}

mac=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_VERSION=23.0)
configure "${mac[@]}" "-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64" -DCMAKE_OSX_DEPLOYMENT_TARGET=12.0 || has "a success"
has "MACOSX_DEPLOYMENT_TARGET=12.0 .*--target aarch64-apple-darwin"
has "lipo -create .*aarch64-apple-darwin/c/libmerels_c.a .*x86_64-apple-darwin/c/libmerels_c.a"
has "-rpath,$folder/build/merels/lib .*libmerels.dylib"
refuses "asks for" "${mac[@]}" -DCMAKE_OSX_ARCHITECTURES=x86_64 -DMERELS_RUST_TARGET=aarch64-apple-darwin
refuses "cannot tell the Rust target" "${mac[@]}" -DCMAKE_OSX_ARCHITECTURES=ppc
refuses "cannot tell the Rust target" -DCMAKE_SYSTEM_NAME=FreeBSD

# Version 1 tells CMake that a toolchain file has found the NDK.
configure -DCMAKE_SYSTEM_NAME=Android -DCMAKE_SYSTEM_VERSION=1 -DCMAKE_ANDROID_ARCH_ABI=arm64-v8a || has "a success"
has "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=.* --target aarch64-linux-android"
has "max-page-size=16384 .*libmerels.a -ldl -llog"
echo "CMake would build for macOS and Android as it should"
