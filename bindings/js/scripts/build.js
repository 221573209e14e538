// Builds the package into dist/, from a fresh checkout too. It logs to standard error, since
// `npm pack` answers on standard output.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const here = resolve(import.meta.dirname, "..");
const root = resolve(here, "../..");
const logged = { cwd: here, stdio: ["ignore", 2, 2] };

function attempt(program, ...words) {
  try {
    return execFileSync(program, words, { encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    return null;
  }
}

/** The PATH of a Rust that can build for WebAssembly. */
function wasmPath() {
  const libraries = attempt("rustc", "--print", "target-libdir", "--target", TARGET);
  if (libraries === null)
    throw new Error("The build needs Rust: install it from https://rustup.rs");
  const spare = join(root, "target/wasm-rust");
  if (existsSync(libraries)) return process.env.PATH;
  if (!existsSync(join(spare, "lib/rustlib", TARGET))) {
    if (attempt("rustup", "target", "add", TARGET) !== null) return process.env.PATH;
    if (attempt("micromamba", "--version") === null) {
      throw new Error(`The build needs Rust's target: run "rustup target add ${TARGET}"`);
    }
    const packages = ["rust=1.96.0", `rust-std-${TARGET}=1.96.0`];
    execFileSync("micromamba", ["create", "-yqp", spare, "-c", "conda-forge", ...packages], logged);
  }
  return join(spare, "bin") + delimiter + process.env.PATH;
}

if (!existsSync(join(here, "node_modules/typescript"))) {
  execSync("npm ci --include=dev --no-dry-run --no-audit --no-fund", logged);
}
const [built, generated, dist] = [
  join(root, "target/wasm"),
  join(here, "src/generated"),
  join(here, "dist"),
];
for (const folder of [generated, dist]) rmSync(folder, { recursive: true, force: true });

const build = `build --locked -p merels-js --profile wasm --target ${TARGET} --target-dir`.split(
  " ",
);
// Panic messages name their source files, which must not give away the builder's folders.
const home = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
const flags = `--remap-path-prefix=${join(home, "registry/src")}=crates`;
execFileSync("cargo", [...build, built], {
  ...logged,
  env: { ...process.env, PATH: wasmPath(), CARGO_ENCODED_RUSTFLAGS: flags },
});
const wasm = join(built, TARGET, "wasm/merels_js.wasm");
execFileSync(
  "cargo",
  ["run", "--locked", "-qp", "merels-js-generate", "--", wasm, generated],
  logged,
);
// Editors show the comments of the types, so the code need not carry them too.
execSync("npx tsc --emitDeclarationOnly", logged);
execSync("npx tsc --removeComments --declaration false", logged);
cpSync(join(generated, "merels.js"), join(dist, "generated/merels.js"));
cpSync(join(generated, "merels_bg.wasm"), join(dist, "merels.wasm"));
cpSync(join(here, "src/wasm.d.ts"), join(dist, "wasm.d.ts"));
cpSync(join(root, "crates/merels-api/schema.json"), join(dist, "schema.json"));
for (const file of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(join(root, file), join(here, file));
