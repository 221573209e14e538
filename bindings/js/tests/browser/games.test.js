// No game is lost.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  button,
  centre,
  hit,
  importGame,
  listed,
  newGame,
  notice,
  open,
  openTab,
  PHONE,
  pastGames,
  plant,
  press,
  reload,
  resume,
  tap,
  viewOf,
} from "./harness.js";

const stored = (name) =>
  readFile(new URL(`../../../../testdata/formats/${name}`, import.meta.url), "utf8");
const outlines = async (page) =>
  (await pastGames(page)).map((row) => row.split("\n")[1].split(" · ").slice(0, 2).join(", "));

async function openPast(page, text) {
  await press(page, "Menu", "Past games");
  await hit(page.locator("#games li > :first-child", { hasText: text }));
}

test("a new game and an import leave the others in the list, with dates and results", async (context) => {
  const page = await open(context, PHONE);
  await page.clock.setFixedTime(new Date(2027, 0, 2, 15, 4));
  await newGame(page);
  await tap(page, "d6 f4 b4");
  await press(page, "Resign", "Resign");
  await page.clock.setFixedTime(new Date(2027, 0, 3, 9, 30));
  await press(page, "Play again");
  await importGame(page, '[White "Ada"]\n\n1. a1 a4 2. a7');
  assert.deepEqual(
    (await pastGames(page)).map((row) => row.replaceAll(/\s/g, " ")),
    [
      "Ada v Black Unfinished · Moves: 2 · Nine Men's Morris · Jan 3, 2027, 9:30 AM",
      "White v Black White wins · Moves: 2 · Nine Men's Morris · Jan 2, 2027, 3:04 PM",
    ],
  );
  await openPast(page, "White wins");
  await reload(page);
  assert.deepEqual(await listed(page), ["d6", "f4", "b4"]);
});

test("a game is deleted only when that is confirmed", async (context) => {
  const page = await open(context);
  await importGame(page, '[White "Ada"]\n\n1. a1 *');
  await importGame(page, "1. d6 *");
  await press(page, "Menu", "Past games", "Delete: Ada v Black", "Cancel", "Close");
  assert.equal((await pastGames(page)).length, 2);
  await press(page, "Menu", "Past games", "Delete: Ada v Black", "Delete", "Close");
  assert.match((await pastGames(page)).join(), /^White v Black[^\n]*\n[^\n]*$/);
});

test("the second half of a double tap does not reach what has come under the finger", async (context) => {
  const page = await open(context, PHONE);
  await newGame(page);
  await tap(page, "d6");
  await press(page, "Resign", "Resign");
  const { x, y } = await centre(button(page, "Play again"));
  await press(page, "Undo");
  const device = await page.context().newCDPSession(page);
  const touch = (type, timestamp, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, timestamp, touchPoints });
  // Hint stands where Play again will, and the game ends between the two taps.
  await page
    .locator("#hint")
    .evaluate((hint) =>
      hint.addEventListener("click", () =>
        document.querySelector("merels-board").session.resign("black"),
      ),
    );
  await page.evaluate(() =>
    document.addEventListener("pointerup", () => (globalThis.taps = (globalThis.taps ?? 0) + 1)),
  );
  const now = Date.now() / 1000;
  for (const at of [now, now + 0.2]) {
    await touch("touchStart", at, { x, y });
    await touch("touchEnd", at + 0.05);
    await button(page, "Play again").waitFor();
  }
  await page.waitForFunction("taps === 2");
  await press(page, "Rules");
  assert.deepEqual([await listed(page), (await viewOf(page)).outcome.winner], [["d6"], "white"]);
});

test("playing on after an ending or an import leaves that game as it was", async (context) => {
  const page = await open(context);
  await importGame(page, "1. d6 {keep me} f4 *");
  await press(page, "Undo", "Undo");
  await tap(page, "a1");
  await press(page, "Resign", "Resign", "Undo");
  await tap(page, "a4 a7");
  assert.deepEqual(await outlines(page), [
    "Unfinished, Moves: 2",
    "White wins, Moves: 1",
    "Unfinished, Moves: 1",
  ]);
  await openPast(page, "Unfinished · Moves: 1");
  assert.equal(await page.locator(".comment").innerText(), "keep me");
});

test("a declared result stands, whatever is tried after it", async (context) => {
  const page = await open(context);
  await importGame(page, "1. d6 f4 1-0");
  assert.equal(await button(page, "Undo").count(), 0);
  await tap(page, "b4");
  await press(page, "Previous move");
  await reload(page);
  assert.equal(await page.locator("#summary").innerText(), "Nine Men's Morris. Recorded as 1-0.");
  await press(page, "Play from here");
  await tap(page, "b4");
  assert.deepEqual(await outlines(page), ["Unfinished, Moves: 2", "White wins, Moves: 1"]);
  await press(page, "Resign", "Resign", "Play again");
  assert.equal(await page.locator("#black-name").innerText(), "Black");
});

test("a new game in another tab leaves this one's alone", async (context) => {
  const page = await open(context);
  await newGame(page);
  await tap(page, "d6");
  const other = await openTab(page);
  assert.deepEqual(await listed(other), ["d6"]);
  await newGame(other);
  await tap(other, "a1");
  await tap(page, "f4");
  await Promise.all([reload(page), reload(other)]);
  assert.deepEqual([await listed(page), await listed(other)], [["d6", "f4"], ["a1"]]);
});

test("of two tabs, only the one that moved plays the computer's turn", async (context) => {
  const page = await open(context);
  await newGame(page, { mode: "Computer" });
  const other = await openTab(page);
  await tap(page, "d6");
  await other.locator("#moves .move").nth(1).waitFor();
  assert.deepEqual([other.workers().length, await listed(other)], [0, await listed(page)]);
});

test("a question about resigning lapses if another tab moves", async (context) => {
  const page = await open(context);
  await resume(page, "standard; d6");
  const other = await openTab(page);
  await press(page, "Resign");
  const question = page.getByText("Resign as Black?");
  await question.waitFor();
  await tap(other, "f4");
  await question.waitFor({ state: "hidden" });
  assert.deepEqual([await listed(page), (await viewOf(page)).outcome], [["d6", "f4"], null]);
});

test("a tab that has missed another's moves does not overwrite them", async (context) => {
  const page = await open(context);
  await resume(page, "standard; d6");
  const other = await openTab(page);
  await tap(other, "f4 b4");
  await page.locator("#moves .move").nth(2).waitFor();
  const ahead = await page.evaluate(() => localStorage["merels.game"]);
  await resume(page, "standard; d6");
  // A tab hears nothing of what it stores itself.
  await page.locator("merels-board").evaluate((board, text) => {
    localStorage["merels.game"] = text;
    board.session.tap("a1");
  }, ahead);
  assert.deepEqual(await outlines(page), ["Unfinished, Moves: 1", "Unfinished, Moves: 2"]);
});

test("a full storage is told of, and its games last as long as the tab", async (context) => {
  const page = await open(context);
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {}
    }
  });
  await newGame(page);
  await tap(page, "d6");
  assert.match(await notice(page), /cannot be saved/);
  await newGame(page);
  await openPast(page, "Moves: 1");
  assert.deepEqual(await listed(page), ["d6"]);
});

test("a save that cannot be read is kept, and said so", async (context) => {
  const page = await open(context);
  await plant(page, '{"version":3}');
  assert.match(await notice(page), /could not be opened.*version 3/);
  await tap(page, "d6");
  assert.equal((await pastGames(page))[1].trim(), "A game that cannot be opened");
  assert.equal(await page.evaluate(() => localStorage["merels.game"]), '{"version":3}');
});

for (const version of [1, 2]) {
  test(`a game that version ${version} saved opens, and is listed`, async (context) => {
    const page = await open(context);
    await plant(page, await stored(`page-v${version}.json`));
    assert.equal((await viewOf(page)).partial_move, "g7");
    await newGame(page);
    assert.match(
      (await pastGames(page))[1],
      /^You v Level 4\nUnfinished · Moves: 2 .* Dec 25, 2026/,
    );
  });
}
