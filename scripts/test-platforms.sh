# The parts of scripts/test that need other toolchains and emulators. "platforms" runs them all.

test_platforms() {
    local part
    for part in lanes arm windows phones godot dart swift unity browsers; do
        ("test_$part")
    done
}

# Puts a Rust on the PATH that can build for a target: rustup's, or else conda-forge's at this version.
need_target() {
    local prefix=$PWD/target/conda/$1
    if [ ! -d "$prefix" ] && ! rustup target add "$1" 2>/dev/null; then
        need micromamba "install it, or run: rustup target add $1"
        step micromamba create --yes --quiet --prefix "$prefix" -c conda-forge "rust=$2" "rust-std-$1=$2"
    fi
    [ ! -d "$prefix" ] || PATH=$prefix/bin:$PATH
}

# Builds and packs a library as a release does, and sets $built to its folder.
package() {
    python_tools
    command -v cmake >/dev/null || uv pip install --quiet cmake
    step python3 scripts/package --only "$@"
    built=$PWD/target/package/native/${2:-$(PYTHONPATH=scripts/package python3 -c 'import platforms; print(platforms.host())')}/$1
}

# Unpacks one of the packages into $unpacked, outside the checkout, until the part ends.
unpack() {
    unpacked=$(mktemp -d)
    trap 'rm -r "$unpacked"' EXIT
    python3 -c 'import shutil, sys; shutil.unpack_archive(*sys.argv[1:])' target/package/out/$1 "$unpacked"
}

random_taps() {
    shuf --repeat --head-count 50000 --echo {b,c,d,e,f}{2,3,4,5,6}
}

need_arm() {
    need_debian aarch64-linux-gnu-g++ g++-aarch64-linux-gnu libc6-dev-arm64-cross
    need_debian qemu-aarch64 qemu-user
    need_target aarch64-unknown-linux-gnu 1.94.0
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
}

# Only an optimised build has real vectors.
test_lanes() {
    local lanes=(test --locked --release -p merels -p merels-learn --test lanes)
    step cargo "${lanes[@]}"
    need_arm
    step cargo "${lanes[@]}" --target aarch64-unknown-linux-gnu --target-dir target/arm
}

# Usage: check_emulated TARGET PLATFORM COMPILERS RUNNER LINKED [FLAG...]
check_emulated() {
    local target=$1 platform=$2 tools=$3 runner=$4 linked=$5 folder=target/$2 source
    shift 5
    step cargo test --locked --tests -p merels -p merels-bots --target "$target" --target-dir "$folder"
    package c "$platform"
    local flags=(-I"$built/include" -L"$built/lib" -l"$linked" -pthread "$@")
    for source in tests/driver tests/contract examples/tap_game; do
        step "$tools-gcc" -std=c99 "bindings/c/$source.c" "${flags[@]}" -o "$folder/${source#*/}.exe"
    done
    step "$tools-g++" -std=c++17 bindings/c/tests/wrapper.cpp "${flags[@]}" -o "$folder/wrapper.exe"
    step "$tools-g++" -std=c++17 -fno-exceptions bindings/c/tests/unthrowing.cpp "${flags[@]}" -o "$folder/unthrowing.exe"
    step python3 bindings/c/tests/replay.py "$runner" "$folder/driver.exe"
    step "$runner" "$folder/contract.exe" testdata/formats
    step "$runner" "$folder/wrapper.exe"
    step "$runner" "$folder/unthrowing.exe"
    step "$runner" "$folder/tap_game.exe" six < <(random_taps) | grep '^Game over'
}

test_arm() {
    need_arm
    check_emulated aarch64-unknown-linux-gnu linux-arm64 aarch64-linux-gnu qemu-aarch64 merels \
        -Wl,-rpath,"$PWD/target/package/native/linux-arm64/c/lib"
}

test_windows() {
    local target=x86_64-pc-windows-gnu folder=$PWD/target/windows-x86_64
    need_debian x86_64-w64-mingw32-g++ g++-mingw-w64-x86-64
    need_debian wine wine wine64
    step rustup target add $target
    mkdir -p "$folder"
    step x86_64-w64-mingw32-gcc -shared bindings/c/tests/prng.c -ladvapi32 -o "$folder/bcryptprimitives.dll"
    export WINEPREFIX=$folder/wine WINEDEBUG=-all CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    export WINEPATH="$folder;$PWD/target/package/native/windows-x86_64/c/bin"
    check_emulated $target windows-x86_64 x86_64-w64-mingw32 wine :libmerels_c.dll.a -static
    step cmp "$built"/bin/{merels_c,libmerels}.dll
}

# A static library needs no SDK.
test_phones() {
    local build=(rustc --locked -p merels-c --profile c --lib --target-dir target/phones) android=aarch64-linux-android
    (need_target aarch64-apple-ios 1.94.0 && step cargo "${build[@]}" --crate-type staticlib --target aarch64-apple-ios)

    # Linux's linker, with empty libraries for Android's own, shows how the shared one would be aligned.
    need_debian aarch64-linux-gnu-g++ g++-aarch64-linux-gnu libc6-dev-arm64-cross
    need_target $android 1.93.1
    mkdir -p target/phones/empty
    for library in log unwind; do ar crs "target/phones/empty/lib$library.a"; done
    step env CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=aarch64-linux-gnu-gcc \
        cargo "${build[@]}" --crate-type staticlib,cdylib --target $android -- -L "$PWD/target/phones/empty"
    step diff <(readelf --segments --wide target/phones/$android/c/libmerels_c.so | awk '$1 == "LOAD" { print $NF }' | sort -u) - <<<0x4000
    step wc -c target/phones/*/c/libmerels_c.a
}

# Runs a script of the Godot tests. The engine reports a script's error, and then goes on.
godot_test() {
    local log=$unpacked/log
    step timeout 300 "${@:3}" --path "$project" --script "tests/$1.gd" -- $2 2>&1 | tee "$log"
    ! grep -q 'ERROR' "$log"
}

test_godot() {
    local project
    need godot "install Godot 4.4 or later, under that name"
    need_debian xvfb-run xvfb xauth
    step cargo clippy --locked --manifest-path bindings/godot/rust/Cargo.toml --target-dir target/godot -- -D warnings
    package godot
    unpack 'merels-godot-*.zip'
    project=$unpacked/merels-godot
    export XDG_DATA_HOME=$unpacked XDG_CONFIG_HOME=$unpacked XDG_CACHE_HOME=$unpacked
    cp -r bindings/godot/tests "$project"
    # Without a delay, a headless editor crashes as it quits from its first look at any extension (Godot issue 111048).
    step godot --headless --path "$project" --import --frame-delay 1000 >/dev/null
    godot_test testdata "$PWD/testdata" godot --headless
    godot_test demo "" godot --headless
    for number in 1 2; do example godot gdscript $number >"$project/tests/manual$number.gd"; done
    godot_test manual "" godot --headless
    godot_test demo "$PWD/target/godot.png" xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24" godot --audio-driver Dummy

    step npm run --prefix bindings/js build
    step npm ci --prefix examples/online --no-audit --no-fund
    coproc server { exec node examples/online/server.js --port 0 --database "$unpacked/matches.db"; }
    trap 'kill "$server_PID"; rm -r "$unpacked"' EXIT
    read -r _ address <&"${server[0]}"
    godot_test online "${address/http/ws}" godot --headless
}

test_dart() {
    need_conda dart dart-sdk
    # The analyser reads this file, which conda-forge leaves out.
    [ ! -d target/conda/dart ] || dart --version | cut -d' ' -f4 >target/conda/dart/version
    local testdata=$PWD/testdata
    package c
    unpack 'merels-dart-*.zip'
    cp -r bindings/dart/test "$unpacked/merels"
    example platforms dart 1 >"$unpacked/manual.dart"
    cd "$unpacked/merels"
    step dart pub get --offline
    step dart format --set-exit-if-changed --output none $(find . -name '*.dart' ! -name '*.g.dart')
    step dart analyze --fatal-infos
    step dart test/testdata.dart "$testdata" "$built/lib/libmerels.so"
    export LD_LIBRARY_PATH=$PWD/native/linux-x86_64
    step dart --packages=.dart_tool/package_config.json ../manual.dart
    step dart example/tap_game.dart six < <(random_taps) | grep '^Game over'
}

test_swift() {
    need swift "install Swift 5.9 or later"
    package c
    unpack 'merels-swift-*.zip'
    export PKG_CONFIG_PATH=$built/lib/pkgconfig LD_LIBRARY_PATH=$built/lib TESTDATA=$PWD/testdata
    step swift test --package-path "$unpacked/Merels" -Xswiftc -warnings-as-errors
    step swift run --package-path "$unpacked/Merels" --skip-build TapGame six < <(random_taps) | grep '^Game over'
    example platforms swift 1 >"$unpacked/Merels/Sources/TapGame/main.swift"
    step swift run --package-path "$unpacked/Merels" TapGame | grep '"b6"'
}

# Unity cannot run here. This builds the package's sources with the .NET 10 SDK alone, and runs them on its plugin.
test_unity() {
    local sdk=$PWD/target/conda/dotnet10 testdata=$PWD/testdata
    if [ ! -d "$sdk" ] && command -v micromamba >/dev/null; then
        step micromamba create --yes --quiet --prefix "$sdk" -c conda-forge dotnet-sdk=10
    fi
    PATH=$sdk/lib/dotnet:$PATH
    need dotnet "install the .NET SDK, version 10"
    package c
    unpack 'org.merels.merels-*.tgz'
    step python3 bindings/c/tests/unity.py "$unpacked/package"
    mkdir "$unpacked"/{Merels,Tests}
    cp "$unpacked"/package/Runtime/*.cs bindings/c/csharp/Merels/Merels.csproj "$unpacked/Merels"
    cp bindings/c/csharp/Tests/{Program.cs,Tests.csproj} "$unpacked/Tests"
    cp bindings/c/csharp/nuget.config "$unpacked"
    cd "$unpacked"
    step dotnet --version | grep '^10\.'
    step dotnet build Tests --disable-build-servers --verbosity quiet --output out
    cp package/Runtime/Plugins/linux-x86_64/libmerels.so out
    step dotnet out/Tests.dll "$testdata"
}

test_browsers() {
    need npm "install Node 20.19 or later"
    need_debian firefox firefox-esr
    need_debian WebKitWebDriver webkit2gtk-driver
    need_debian xvfb-run xvfb xauth
    need_conda geckodriver geckodriver
    step npm run --prefix bindings/js site
    step xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24" \
        node --test --test-reporter=spec bindings/js/tests/platforms/browsers.test.js
}
