// The page around the board.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { GameRecord } from "merels";
import {
  assertShows,
  button,
  importGame,
  listed,
  newGame,
  notice,
  open,
  PHONE,
  press,
  reload,
  resume,
  SITE,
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
    await reload(page);
    assert.deepEqual([await viewOf(page), before.prompt], [before, prompt]);
    await assertShows(page, before);
  }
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
  await reload(page);
  assert.equal(await page.locator("#moves .comment").innerText(), comment);
  assert.equal(await page.locator("#white-name").textContent(), name);
  assert.equal(await page.locator("main :is(img, script), #moves b").count(), 0);
  await press(page, "Menu", "Export PGN");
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

test("an error comes before any warning, which is no refusal, and games differ in the list", async (context) => {
  const page = await open(context);
  await press(page, "Menu", "Import PGN");
  const untidy = (first) => `[Round "${first}"] [Variant "Custom"]\n\n1. ${first} f4 *\n\n`;
  await page
    .getByLabel("Paste PGN")
    .fill(`${["a1", "a4", "a7", "b2"].map(untidy).join("")}1. d6 d6 *`);
  assert.match(
    await page.locator("#import-error").innerText(),
    /^A game is left out\. Line 17.*d6[^\n]*$/,
  );
  assert.match(
    await page.locator("#import-notes").innerText(),
    /^This game can be imported.*\n[^\n]+$/,
  );
  assert.deepEqual((await page.locator("#which option").allTextContents()).slice(0, 2), [
    "1. White v Black · Unfinished · Moves: 1 · a1 · a1 f4",
    "2. White v Black · Unfinished · Moves: 1 · a4 · a4 f4",
  ]);
});

test("a hint comes though a piece is picked up, and none outlasts another move", async (context) => {
  const page = await open(context);
  await resume(page, "lasker; a7 b6 d7 d6");
  await press(page, "Hint");
  await tap(page, "a7");
  await page.getByText(/^Try \w\d/).waitFor();
  await tap(page, "a7");
  await resume(page, "standard; a7 b6 d7 d6 a1 c3 d1 e5");
  await press(page, "Hint");
  const mill = (await page.getByText(/^Try \w\d/).innerText()).includes("Try g7") ? "g1" : "g7";
  await tap(page, mill);
  assert.deepEqual([await notice(page), await page.locator("button.hinted").count()], ["", 0]);
});

test("an offer is answered though its maker moves at once", async (context) => {
  const page = await open(context);
  await page.locator("merels-board").evaluate(({ session }) => {
    document.getElementById("draw").click();
    session.tap("d6");
  });
  await page.locator("#moves .move").nth(1).waitFor();
  assert.equal(await notice(page), "The computer declines the draw.");
});

test("house rules keep the game's name", async (context) => {
  const page = await open(context);
  await press(page, "New game");
  await page.getByText("House rules", { exact: true }).click();
  await page.locator("[name=pieces]").fill("10");
  await page.locator("[name=repetition]").fill("3");
  await press(page, "Start");
  await reload(page);
  assert.equal(await page.locator("#summary").innerText(), "Nine Men's Morris, with house rules.");
  await press(page, "New game");
  assert.equal(await page.locator("[name=preset]").inputValue(), "standard");
});

test("the rules tell of the full board, the diagonals and the first mill", async (context) => {
  const page = await open(context);
  for (const [preset, told] of [
    ["twelve", /diagonals are lines too.*board fills up, it is a draw/s],
    ["three", /The first mill wins.*both diagonals are lines/s],
  ]) {
    await newGame(page, { preset });
    await press(page, "Rules");
    assert.match(await page.locator("#rule-list").innerText(), told);
    await press(page, "Close");
  }
});

test("threats show once they are switched on, and the switch is remembered", async (context) => {
  const page = await open(context);
  await resume(page, "standard; a7 b6 d7");
  const threatened = () =>
    page.locator("button.threat").evaluateAll((all) => all.map((it) => it.ariaLabel));
  assert.deepEqual(await threatened(), []);
  await press(page, "Menu");
  await page.getByLabel("Show threats").check();
  await reload(page);
  assert.deepEqual(await threatened(), ["g7, empty, available, a threat"]);
  await tap(page, "d6");
  assert.deepEqual(await threatened(), ["f6, empty, available, a threat"]);
});

test("it can be installed, and plays, reviews and changes language offline", async (context) => {
  const page = await open(context, { ...PHONE, serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const device = await page.context().newCDPSession(page);
  const { errors, data } = await device.send("Page.getAppManifest");
  const { installabilityErrors } = await device.send("Page.getInstallabilityErrors");
  // A test's profile is a private one, which is all that stands in the way.
  const obstacles = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual([errors, obstacles, JSON.parse(data).display], [[], [], "standalone"]);
  await page.context().setOffline(true);
  await page.goto(`${SITE}?from=home`);
  await tap(page, "d6");
  await page.locator("#moves .move").nth(1).waitFor();
  await press(page, "Look back", "Review");
  await page.getByText("Accuracy").waitFor();
  await press(page, "Menu");
  await page.getByLabel("Language").selectOption("de");
  await button(page, "Schließen").waitFor();
});
