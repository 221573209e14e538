# The part "js" of scripts/test.

# Installs the tarball in a project outside the checkout, and uses it from Node, TypeScript and each bundler.
check_tarball() (
    local js=$PWD/bindings/js folder
    folder=$(mktemp -d)
    trap 'rm -r "$folder"' EXIT
    export TESTDATA=$PWD/testdata
    cp -r "$js"/tests/{node,typed.ts,bundlers/package*.json} "$folder"
    cd "$folder"
    step npm install --no-audit --no-fund "$1"
    step cmp "$js/../../crates/merels-api/schema.json" node_modules/merels/dist/schema.json
    step npx publint run --strict "$1"
    step npx attw --profile esm-only "$1"
    step node --test --test-reporter=spec node/*.test.js
    step "$js/node_modules/.bin/tsc" --strict --noEmit --module nodenext typed.ts
    # A server's program has no DOM.
    echo 'export * from "merels";' >server.ts
    step "$js/node_modules/.bin/tsc" --strict --noEmit --module nodenext --lib es2022 --types node server.ts
    step node --test --test-reporter=spec "$js/tests/bundlers/bundlers.test.js"
)

# It uses the package's linter and type checker, and the browser tests use its server.
check_online_example() (
    PATH=$PWD/bindings/js/node_modules/.bin:$PATH
    cd examples/online
    step npm ci --no-audit --no-fund
    step biome ci --error-on-warnings
    step tsc
    step node --test --test-reporter=spec tests/server.test.js
)

test_js() {
    need npm "install Node 20.19 or later"
    [ -n "${CHROMIUM:-}" ] || need_debian chromium chromium fonts-dejavu-core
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
