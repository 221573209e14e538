# The part "js" of scripts/test.

# Installs the tarball in an empty folder, and runs the Node tests and a typed program there.
check_tarball() {
    local folder
    folder=$(mktemp -d)
    cp -r bindings/js/tests/node bindings/js/tests/typed.ts "$folder"
    echo '{"type": "module"}' >"$folder/package.json"
    step npm install --prefix "$folder" --offline --no-audit --no-fund "$1"
    step cmp crates/merels-api/schema.json "$folder/node_modules/merels/dist/schema.json"
    step env TESTDATA="$PWD/testdata" node --test --test-reporter=spec "$folder"/node/*.test.js
    (cd "$folder" && step "$OLDPWD/bindings/js/node_modules/.bin/tsc" --strict --noEmit --module nodenext typed.ts)
    rm -r "$folder"
}

# It uses the package's linter and type checker, and the browser tests use its server.
check_online_example() (
    PATH=$PWD/bindings/js/node_modules/.bin:$PATH
    cd examples/online
    step npm ci --no-audit --no-fund
    step biome ci --error-on-warnings
    step tsc
    step node --test --test-reporter=spec tests/server.test.js
)

need_chromium() {
    [ -z "${CHROMIUM:-}" ] || return 0
    if ! command -v chromium >/dev/null && command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
        step apt-get update -qq
        step apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
    fi
    need chromium "install it from your system's packages, or set CHROMIUM to the path of Chrome"
}

test_js() {
    need npm "install Node 20.19 or later"
    need_chromium
    step npm ci --prefix bindings/js --no-audit --no-fund
    step python3 scripts/generate --check typescript
    pack_js
    step npm run --prefix bindings/js check
    (cd benches && step ../bindings/js/node_modules/.bin/biome ci --error-on-warnings --indent-style=space --line-width=100 ./*.mjs)
    check_surface typescript
    check_tarball "$tarball"
    check_online_example
    (cd bindings/js && step npx vite build page && step node --test --test-reporter=spec tests/browser/*.test.js)
}
