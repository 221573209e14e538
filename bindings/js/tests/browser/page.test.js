// The page around the board.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { GameRecord } from "merels";
import {
  assertAccessible,
  assertShows,
  DESKTOP,
  importGame,
  listed,
  newGame,
  open,
  PHONE,
  point,
  press,
  tap,
  viewOf,
} from "./harness.js";

test("a reload resumes with a capture pending, or a piece held", async (context) => {
  const page = await open(context);
  await newGame(page, { preset: "lasker" });
  for (const [names, prompt] of [
    ["a7 b6 d7 d6 g7", "capture"],
    ["d6 b6", "destination"],
  ]) {
    await tap(page, names);
    const before = await viewOf(page);
    await page.reload();
    await point(page, "a7").waitFor();
    assert.deepEqual([await viewOf(page), before.prompt], [before, prompt]);
    await assertShows(page, before);
  }
});

test("a save that cannot be read is kept, and said so", async (context) => {
  const page = await open(context);
  await page.evaluate(() => localStorage.setItem("merels.game", '{"version":2}'));
  await page.reload();
  await page.getByText("could not be opened").waitFor();
  await tap(page, "d6");
  assert.equal(await page.evaluate(() => localStorage["merels.game.unreadable"]), '{"version":2}');
});

test("a game that version 1 saved opens", async (context) => {
  const page = await open(context);
  const saved = await readFile(
    new URL("../../../../testdata/formats/page-v1.json", import.meta.url),
    "utf8",
  );
  await page.evaluate((text) => localStorage.setItem("merels.game", text), saved);
  await page.reload();
  await page.getByText("Level 4", { exact: true }).waitFor();
  assert.equal((await viewOf(page)).partial_move, "g7");
});

test("undo, hints, draws and resigning against the computer", async (context) => {
  const page = await open(context);
  await tap(page, "a7");
  await page.locator("#moves .move").nth(1).waitFor();
  await press(page, "Undo");
  assert.deepEqual(await listed(page), []);
  await press(page, "Hint");
  const hinted = await page.locator("button.hinted").getAttribute("data-point");
  const reason = `It takes the midpoint ${hinted}, which has room to move.`;
  assert.equal(await page.locator("#notice").innerText(), `Try ${hinted}. ${reason}`);
  await press(page, "Draw");
  await page.getByText("The computer declines the draw.").waitFor();
  await press(page, "Resign");
  await press(page, "Resign");
  assert.match(await page.locator("#ending").innerText(), /The computer wins\s+White resigned/);
});

test("two people agree a draw under house rules", async (context) => {
  const page = await open(context);
  await press(page, "New game");
  await page.getByLabel("Two players").check();
  await page.getByText("House rules", { exact: true }).click();
  await page.locator("[name=board]").selectOption("three");
  await press(page, "Start");
  assert.match(await page.locator("#setup-error").innerText(), /pieces/);
  await page.locator("[name=pieces]").fill("4");
  await press(page, "Start");
  await press(page, "Draw");
  await press(page, "Accept");
  assert.match(await page.locator("#ending").innerText(), /A draw\s+The players agreed/);
  await press(page, "Rules");
  assert.match(await page.locator("#rule-list").innerText(), /Each side has 4 pieces/);
});

test("the lot gives either side", async (context) => {
  const page = await open(context);
  for (const [chance, side] of [
    [0.1, "White"],
    [0.9, "Black"],
  ]) {
    await page.evaluate((value) => Object.assign(Math, { random: () => value }), chance);
    await newGame(page, { mode: "Computer", side: "By lot" });
    assert.equal(await page.locator(`#${side.toLowerCase()}-name`).innerText(), "You");
  }
});

test("markup in a record is shown as text, and exported as it came", async (context) => {
  const page = await open(context);
  const [name, comment] = ["<img src=x onerror=alert(1)>", "<script>alert(2)</script><b>&amp;</b>"];
  await importGame(page, `[White "${name}"]\n\n1. d6! {${comment}} f4 *`);
  await tap(page, "b4");
  await page.reload();
  assert.equal(await page.locator("#moves .comment").innerText(), comment);
  assert.equal(await page.locator("#white-name").textContent(), name);
  assert.equal(await page.locator("main :is(img, script), #moves b").count(), 0);
  await press(page, "Export PGN");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  const record = GameRecord.parse(await readFile(await download.path(), "utf8"));
  const kept = [record.tag("White"), record.mainLine.moves[0].comments, record.toGame().moves];
  assert.deepEqual(kept, [name, [comment], ["d6", "f4", "b4"]]);
});

test("a bad record changes nothing, and a file of several offers a choice", async (context) => {
  const page = await open(context);
  await importGame(page, "1. a1 *");
  await importGame(page, "1. d6 d6 *");
  assert.match(await page.locator("#import-error").innerText(), /Line 1.*d6/);
  assert.deepEqual(await listed(page), ["a1"]);
  const buffer = Buffer.from("\ufeff1. d6 *\r\n\r\n1. f4 *\r\n");
  await page
    .getByLabel("Or open a file")
    .setInputFiles({ name: "two.pgn", mimeType: "text/plain", buffer });
  await page.getByLabel("Which game").selectOption({ index: 1 });
  await press(page, "Import");
  assert.deepEqual(await listed(page), ["f4"]);
});

for (const [colorScheme, device] of [
  ["light", DESKTOP],
  ["dark", PHONE],
]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async (context) => {
    const page = await open(context, { ...device, colorScheme });
    await importGame(page, "1. a7 b6 {a comment} 2. d7 d6 *");
    await tap(page, "g7");
    await press(page, "Draw");
    await assertAccessible(page);
    for (const name of ["New game", "Rules", "Resign", "Import PGN", "Export PGN"]) {
      await press(page, name);
      if (name === "New game") await page.getByText("House rules", { exact: true }).click();
      await assertAccessible(page);
      await page.keyboard.press("Escape");
    }
    await press(page, "Accept");
    await assertAccessible(page);
  });
}
