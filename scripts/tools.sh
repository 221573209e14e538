# What scripts/test and scripts/bench share. Tools are installed under target/.

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

need() {
    command -v "$1" >/dev/null || { echo "$0 needs $1: $2" >&2; exit 1; }
}

# Makes sure of a program. Root on Debian gets its packages installed, and anyone else their names.
need_debian() {
    local program=$1
    shift
    if ! command -v "$program" >/dev/null && command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
        step apt-get update -qq
        step apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
    need "$program" "install Debian's $*, or your system's like"
}

# Makes sure of a program, if need be from conda-forge.
need_conda() {
    local prefix=$PWD/target/conda/$1
    PATH=$PATH:$prefix/bin
    if ! command -v "$1" >/dev/null && command -v micromamba >/dev/null; then
        step micromamba create --yes --quiet --prefix "$prefix" -c conda-forge "$2"
    fi
    need "$1" "install it, or micromamba to have conda-forge's $2 fetched"
}

need_rust() {
    need cargo "install Rust from https://rustup.rs"
    need c++ "install a C and C++ compiler, such as Debian's build-essential"
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
}

check_surface() {
    need python3 "install Python 3.10 or later"
    step python3 scripts/surface "$@"
}

# Prints a page's example in some language, by its number from 1.
example() {
    awk -v fence="\`\`\`$2" -v wanted="$3" '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "docs/$1.md"
}

python_tools() {
    need python3 "install Python 3.10 or later, with its venv module"
    [ -x target/venv/bin/uv ] || { python3 -m venv target/venv && target/venv/bin/pip install --quiet uv; }
    export VIRTUAL_ENV=$PWD/target/venv PATH=$PWD/target/venv/bin:$PATH
    uv pip install --quiet --group dev numpy tqdm
}

# Sets $wheel. It has a target folder of its own, or it and cargo would rebuild pyo3 in turns.
build_wheel() {
    rm -rf target/dist
    step maturin build --release --locked --target-dir target/python --out target/dist
    wheel=$(echo "$PWD"/target/dist/merels-*.whl)
}

# Sets $python to one that has the wheel, PyTorch and Dask.
install_frameworks() {
    python_tools
    build_wheel
    python=$PWD/target/frameworks/bin/python
    if [ ! -x "$python" ] && command -v micromamba >/dev/null; then
        # PyPI's PyTorch for Linux brings gigabytes of CUDA with it.
        step micromamba create --yes --quiet --prefix "$PWD/target/frameworks" -c conda-forge python=3.11 pytorch-cpu
    elif [ ! -x "$python" ]; then
        step python3 -m venv target/frameworks
    fi
    step uv pip install --quiet --python "$python" --reinstall-package merels "merels[examples] @ file://$wheel" pytest
}

# Builds and installs as a user would, and sets $prefix and $libdir.
install_c_library() {
    python_tools
    command -v cmake >/dev/null || uv pip install --quiet cmake
    prefix=$PWD/target/c/installed libdir=$PWD/target/c/installed/lib
    step cmake -S bindings/c -B target/c/build -DCMAKE_INSTALL_LIBDIR=lib -DMERELS_CARGO_DIR="$PWD/target/c-cargo"
    step cmake --build target/c/build
    step cmake --install target/c/build --prefix "$prefix"
}

# Builds the npm package as a user would, and sets $tarball.
pack_js() {
    rm -rf target/npm && mkdir -p target/npm
    (cd bindings/js && step npm pack --loglevel warn --pack-destination ../../target/npm)
    tarball=$(echo "$PWD"/target/npm/merels-*.tgz)
}

# Calls the function SCRIPT_PART for each part, once all are known to exist.
run_parts() {
    local script=$1 part
    shift
    for part; do
        declare -F "${script}_$part" >/dev/null && continue
        echo "unknown part \"$part\". $(sed -n 's/^# Usage/Usage/p' "scripts/$script")" >&2
        exit 2
    done
    need_rust
    for part; do
        "${script}_$part"
    done
}
