// The examples of the manual, and of each release's manual.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const root = join(process.env.TESTDATA ?? join(import.meta.dirname, "../../../../testdata"), "..");

const inside = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
const manuals = ["docs", ...inside("testdata/releases").map((release) => `${release}/manual`)];
const pages = [...manuals.flatMap(inside), "README.md", "bindings/js/README.md"];
const examples = pages
  .filter((page) => page.endsWith(".md"))
  .map((page) => [page, [...readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs)]])
  .filter(([, blocks]) => blocks.length > 0);
assert.ok(examples.length > 5);

for (const [page, blocks] of examples) {
  test(`the examples of ${page} run`, () => {
    const input = blocks.map(([, code]) => code).join("\n");
    execFileSync(process.execPath, ["--input-type=module"], { cwd: import.meta.dirname, input });
  });
}
