// Two browsers finish a match through examples/online.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server } from "../../../../examples/online/tests/harness.js";
import { blank, PHONE, press, tap } from "./harness.js";

test("two people meet by a link, and finish though one loads slowly and the server dies", async (context) => {
  const server = await new Server().start();
  context.after(() => server.close());
  const pages = [await blank(context), await blank(context, PHONE)];
  const NAMES = ["<b>Ada</b>", "Bo"];
  await pages[0].goto(server.url);
  await pages[0].getByLabel("Your name").fill(NAMES[0]);
  await pages[0].getByLabel("Rules").selectOption("three");
  await press(pages[0], "Play");
  await pages[0].getByLabel("Send this link").waitFor();
  await pages[1].goto(await pages[0].getByLabel("Send this link").inputValue());
  await pages[1].getByLabel("Your name").fill(NAMES[1]);
  await press(pages[1], "Play");

  await pages[0].getByText("(you)").waitFor();
  const isHostWhite = (await pages[0].locator("#white").innerText()).includes("(you)");
  const [white, black] = isHostWhite ? pages : pages.toReversed();
  const shows = (page, move) =>
    page.waitForFunction(
      (move) => document.querySelector("merels-board").view?.last_move === move,
      move,
    );
  await black.getByText("(you)").waitFor();

  // White moves while Black's page is waiting for its module.
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await black.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await black.reload({ waitUntil: "commit" });
  await white.getByText("is away").waitFor();
  await tap(white, "d4");
  release();
  await black.getByText("(you)").waitFor();
  await shows(black, "d4");
  await tap(black, "d5");
  await shows(white, "d5");
  await white.locator("#white-clock", { hasText: "4:59" }).waitFor();

  await server.kill();
  await white.getByText("The connection is lost").waitFor();
  await tap(white, "c5");
  await server.start();
  await shows(black, "c5");
  await press(black, "Offer a draw");
  await press(white, "Decline the draw");
  await tap(black, "e5");
  await shows(white, "e5");
  await tap(white, "e3 d5");
  const winner = NAMES[isHostWhite ? 0 : 1];
  for (const page of pages) {
    await page.getByText(`${winner}: 18 points (+18), rating 1662`).waitFor();
    assert.equal(await page.locator("#standings b, bdi b").count(), 0);
  }

  for (const page of pages) await press(page, "Rematch");
  await black.locator("#white", { hasText: "(you)" }).waitFor();
});
