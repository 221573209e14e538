# The part "c" of scripts/test: everything is built against an installed copy.

check_generated_files() {
    step cargo run --locked --quiet -p merels-c-generate -- target/c/generated
    for file in include/merels.h csharp/Merels/{Enums,NativeMethods}.g.cs; do
        step diff -u "bindings/c/$file" "target/c/generated/$file"
    done
}

check_symbols() {
    local declared
    declared=$(grep -v '^ *//' "$prefix/include/merels.h" | grep -oE 'merels_[a-z_]+\(' | tr -d '(' | sort)
    echo "== the library exports the header's functions and nothing else, and C# wraps them all"
    diff <(echo "$declared") <(nm --dynamic --defined-only --format=just-symbols "$libdir/libmerels.so" | sort)
    diff <(echo "$declared") <(grep -ohE 'merels_[a-z_]+\(' --exclude='*.g.cs' bindings/c/csharp/Merels/*.cs | tr -d '(' | sort -u)
}

check_with_sanitizers() {
    local strict=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
    local sanitized=(-g -fsanitize=address,undefined -fno-sanitize-recover=all)
    local merels=($(PKG_CONFIG_PATH="$libdir/pkgconfig" pkg-config --cflags --libs merels) "-Wl,-rpath,$libdir")
    for source in tests/driver tests/contract examples/tap_game; do
        step cc -std=c99 "${strict[@]}" "${sanitized[@]}" "bindings/c/$source.c" "${merels[@]}" -pthread -o "target/c/${source#*/}"
    done
    for source in examples/match tests/wrapper; do
        step c++ -std=c++17 "${strict[@]}" "${sanitized[@]}" "bindings/c/$source.cpp" "${merels[@]}" -o "target/c/${source#*/}"
    done
    step target/c/wrapper
    step c++ -std=c++17 -fno-exceptions -fno-rtti "${strict[@]}" "${sanitized[@]}" bindings/c/tests/unthrowing.cpp "${merels[@]}" -o target/c/unthrowing
    step target/c/unthrowing
    # The sanitizers need more addresses than a cap on memory leaves.
    step cc -std=c99 "${strict[@]}" bindings/c/tests/memory.c "${merels[@]}" -o target/c/memory
    (ulimit -v 500000 && step target/c/memory)
    step python3 bindings/c/tests/replay.py target/c/driver
    step target/c/contract testdata/formats
    run_examples target/c six el_filja

    for page in $(grep -lx '```c' docs/*.md); do
        run_page "$page" "${strict[@]}" "${sanitized[@]}" "${merels[@]}"
    done
    step python3 <(example porting py 1) "$libdir/libmerels.so"
}

# Runs the C program of a page, compiled with these flags.
run_page() {
    awk '/^```/ { inside = $0 == "```c"; next } inside' "$1" >target/c/manual.c
    step cc -std=c99 target/c/manual.c "${@:2}" -o target/c/manual
    step target/c/manual
}

# Each release's programs, with its own headers, on today's library.
check_releases() {
    local release page folder=target/c/released
    mkdir -p $folder
    for release in testdata/releases/*; do
        local flags=(-g -fsanitize=address,undefined -fno-sanitize-recover=all -I"$release/c" -L"$libdir" -lmerels "-Wl,-rpath,$libdir")
        step cc -std=c99 "$release/c/tap_game.c" "${flags[@]}" -o $folder/tap_game
        step c++ -std=c++17 "$release/c/match.cpp" "${flags[@]}" -o $folder/match
        run_examples $folder six
        for page in $(grep -lx '```c' "$release"/manual/*.md); do
            run_page "$page" "${flags[@]}"
        done
    done
}

# Usage: run_examples FOLDER RULES...    Of its random taps, enough land to finish a game.
run_examples() {
    local rules
    for rules in "${@:2}"; do
        step "$1/tap_game" "$rules" < <(shuf --repeat --head-count 200000 --echo {a..g}{1..7}) | grep '^Game over'
    done
    step "$1/match" | grep 'White earns 18 points'
}

check_cmake_projects() {
    step cmake -S bindings/c/examples -B target/c/examples -DCMAKE_PREFIX_PATH="$prefix"
    step cmake --build target/c/examples
    run_examples target/c/examples six
    for fetch in ON OFF; do
        step cmake -S bindings/c/tests/embedded -B "target/c/embedded-$fetch" -DFETCH=$fetch -DMERELS_CARGO_DIR="$PWD/target/c-cargo"
        step cmake --build "target/c/embedded-$fetch"
        run_examples "target/c/embedded-$fetch/examples" six
    done
    step bindings/c/tests/toolchains.sh
}

check_csharp() {
    export PATH=$PATH:$PWD/target/dotnet/lib/dotnet
    if ! command -v dotnet >/dev/null && command -v micromamba >/dev/null; then
        step micromamba create --yes --quiet --prefix target/dotnet -c conda-forge dotnet-sdk=8
    fi
    need dotnet "install the .NET SDK, version 8 or later"
    for project in Example Tests; do
        step dotnet build "bindings/c/csharp/$project" --disable-build-servers --verbosity quiet --output target/c/csharp
    done
    cp "$libdir/libmerels.so" target/c/csharp
    step dotnet target/c/csharp/Example.dll | grep '^Game over'
    step dotnet target/c/csharp/Example.dll da_san_qi | grep '^Game over'
    step dotnet target/c/csharp/Tests.dll testdata
}

test_c() {
    need pkg-config "install it from your system's packages"
    rm -rf target/c
    check_generated_files
    check_surface c
    install_c_library
    step cmp crates/merels-api/schema.json "$prefix/share/merels/schema.json"
    step diff <(ls "$prefix/share/licenses/merels") <(printf '%s\n' LICENSE-{APACHE,MIT} THIRD-PARTY-NOTICES.txt)
    check_symbols
    check_with_sanitizers
    check_releases
    check_cmake_projects
    check_csharp
}
