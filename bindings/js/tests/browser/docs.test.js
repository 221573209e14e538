// The manual's examples that need a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { DESKTOP, open, point, viewOf } from "./harness.js";

const manual = readFileSync(join(import.meta.dirname, "../../../../docs/javascript.md"), "utf8");
const example = (language) => manual.match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];
const PAGE = `<!doctype html><meta charset="utf-8">${example("html")}`;

test("the plain page and the online client work", async (context) => {
  const page = await open(context, DESKTOP, PAGE);
  await page.evaluate(`
    var board = document.querySelector("merels-board"), sent = [];
    var socket = { send: (text) => sent.push(JSON.parse(text)) };
    ${example("ts")}`);
  await point(page, "d6").click();
  await page.evaluate(`socket.onmessage({ data: '{"side": "black", "number": 2, "move": "f4"}' })`);
  const sent = await page.evaluate("sent");
  assert.deepEqual(sent, [{ side: "white", move: "d6", number: 1, local: true }]);
  assert.equal((await viewOf(page)).last_move, "f4");
});

test("the React component works", async (context) => {
  const source = `
    import { useSyncExternalStore } from "react";
    import { createRoot } from "react-dom/client";
    ${example("jsx")}
    const root = document.body.appendChild(document.createElement("main"));
    globalThis.show = (session) => createRoot(root).render(<Board session={session} />);`;
  const input = join(import.meta.dirname, "component.jsx");
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    plugins: [
      {
        name: "component",
        resolveId: (id) => (id === input ? id : null),
        load: (id) => (id === input ? source : null),
      },
    ],
    build: { write: false, rolldownOptions: { input } },
  });
  const page = await open(context, DESKTOP, PAGE);
  await page.addScriptTag({ type: "module", content: output[0].code });
  await page.waitForFunction("globalThis.show");
  await page.locator("merels-board").evaluate((board) => {
    board.remove();
    globalThis.show(board.session);
  });
  await point(page, "d6").click();
  await point(page, "d6").click();
  assert.equal((await viewOf(page)).last_move, "d6");
  assert.match(await page.getByRole("status").textContent(), /taken|occupied/);
});
