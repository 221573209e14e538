import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const root = join(process.env.TESTDATA ?? join(import.meta.dirname, "../../../../testdata"), "..");

for (const page of [
  "docs/javascript.md",
  "docs/coaching.md",
  "docs/online.md",
  "bindings/js/README.md",
]) {
  test(`the examples of ${page} run`, () => {
    const blocks = [...readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.ok(blocks.length > 0);
    const input = blocks.map(([, code]) => code).join("\n");
    execFileSync(process.execPath, ["--input-type=module"], { cwd: import.meta.dirname, input });
  });
}
