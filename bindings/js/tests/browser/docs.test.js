// The manual's examples that need a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Referee } from "merels";
import { DESKTOP, open, point } from "./harness.js";

const MANUAL = "docs/board.md";
const FIRST_MANUAL = "testdata/releases/0.1.0/manual/javascript.md";

function example(manual, language) {
  const text = readFileSync(join(import.meta.dirname, "../../../..", manual), "utf8");
  return text.match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];
}

const openPage = (context, manual) =>
  open(context, DESKTOP, `<!doctype html><meta charset="utf-8">${example(manual, "html")}`);

test("the first release's plain page and online client work", async (context) => {
  const page = await openPage(context, FIRST_MANUAL);
  await page.evaluate(`{
    const board = document.querySelector("merels-board");
    globalThis.socket = { sent: [], send: (text) => socket.sent.push(JSON.parse(text).move) };
    ${example(FIRST_MANUAL, "ts")}
  }`);
  await point(page, "d6").click();
  await page.evaluate(`socket.onmessage({ data: '{"side": "black", "number": 2, "move": "f4"}' })`);
  await point(page, "b4").click();
  assert.deepEqual(await page.evaluate("socket.sent"), ["d6", "b4"]);
});

test("the plain page and the online client work", async (context) => {
  const [page, referee] = [await openPage(context, MANUAL), new Referee()];
  await page.exposeFunction("toServer", (text) =>
    JSON.stringify(referee.receive("white", text, 0)),
  );
  // These are made before the page listens.
  referee.receive("white", { kind: "move", move: "d6", revision: 0 }, 0);
  referee.receive("black", { kind: "move", move: "f4", revision: 1 }, 0);
  await page.evaluate(`import("/merels/dist/index.js").then(({ Client }) => {
    const board = document.querySelector("merels-board");
    const socket = { readyState: 1, send: (text) => toServer(text).then((data) => socket.onmessage({ data })) };
    ${example(MANUAL, "ts")}
    globalThis.client = client;
  })`);
  await page.waitForFunction("client.status(0)");
  await point(page, "b4").click();
  await page.waitForFunction("client.status(0).revision === 3");
  assert.deepEqual(referee.game.moves, ["d6", "f4", "b4"]);
});
