# The part of scripts/test that needs other toolchains and emulators.

test_platforms() {
    local lanes=(test --locked --release -p merels -p merels-learn --test lanes)
    step cargo "${lanes[@]}"
    on_arm "${lanes[@]}"
    test_browsers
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

# Runs cargo for ARM64 Linux, whose programs run under qemu.
on_arm() {
    local target=aarch64-unknown-linux-gnu path=$PATH
    local packages="install Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user"
    need aarch64-linux-gnu-gcc "$packages"
    need qemu-aarch64 "$packages"
    if [ ! -d target/arm-rust ] && ! rustup target add $target 2>/dev/null; then
        need micromamba "install it, or run: rustup target add $target"
        step micromamba create --yes --quiet --prefix "$PWD/target/arm-rust" -c conda-forge rust=1.94.0 rust-std-$target=1.94.0
    fi
    [ ! -d target/arm-rust ] || path=$PWD/target/arm-rust/bin:$PATH
    step env PATH="$path" \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
        cargo "$@" --target $target --target-dir target/arm
}
