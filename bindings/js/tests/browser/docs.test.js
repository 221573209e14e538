// The manual's examples that need a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Referee } from "merels";
import { DESKTOP, open, point } from "./harness.js";

const manual = readFileSync(join(import.meta.dirname, "../../../../docs/javascript.md"), "utf8");
const example = (language) => manual.match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];
const PAGE = `<!doctype html><meta charset="utf-8">${example("html")}`;

test("the plain page and the online client work", async (context) => {
  const [page, referee] = [await open(context, DESKTOP, PAGE), new Referee()];
  await page.exposeFunction("toServer", (text) =>
    JSON.stringify(referee.receive("white", text, 0)),
  );
  // These are made before the page listens.
  referee.receive("white", { kind: "move", move: "d6", revision: 0 }, 0);
  referee.receive("black", { kind: "move", move: "f4", revision: 1 }, 0);
  await page.evaluate(`import("/merels/dist/index.js").then(({ Client }) => {
    const board = document.querySelector("merels-board");
    const socket = { readyState: 1, send: (text) => toServer(text).then((data) => socket.onmessage({ data })) };
    ${example("ts")}
    globalThis.client = client;
  })`);
  await page.waitForFunction("client.status(0)");
  await point(page, "b4").click();
  await page.waitForFunction("client.status(0).revision === 3");
  assert.deepEqual(referee.game.moves, ["d6", "f4", "b4"]);
});
