// Looking through a game, its review, and links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Bot, Game, GameRecord, review, Session } from "merels";
import {
  assertShows,
  blank,
  button,
  DESKTOP,
  hit,
  importGame,
  listed,
  notice,
  open,
  openTab,
  PHONE,
  point,
  press,
  resume,
  SITE,
  tap,
  viewOf,
  WIDER_PHONE,
} from "./harness.js";

const ANNOTATED = "{Before} 1. d6 {Centre} f4 {Reply} (1... d2 {Other} 2. b4 (2. a1)) 2. b4 b6 1-0";
const assertAt = (page, moves) =>
  assertShows(page, new Session(Game.parse(`standard; ${moves}`)).view());
const current = (page) => page.locator("#moves [aria-current]").innerText();

const game = new Game();
const bots = { white: new Bot("level:5", 1), black: new Bot("level:2", 2) };
while (!game.isOver) game.play(bots[game.position.sideToMove].choose(game));

test("buttons and the move list step through a game in play, which then goes on", async (context) => {
  const page = await open(context, PHONE);
  await resume(page, "standard; d6 f4 b4 b6");
  await press(page, "f4");
  await assertAt(page, "d6 f4");
  for (const [name, moves] of [
    ["Previous move", "d6"],
    ["First position", ""],
    ["Next move", "d6"],
    ["Last position", "d6 f4 b4 b6"],
  ]) {
    await press(page, name);
    await assertAt(page, moves);
  }
  await press(page, "f4");
  await tap(page, "a1 a4");
  assert.equal(await notice(page), "2… a4. You are trying other moves.");
  await press(page, "Return");
  await assertAt(page, "d6 f4");
  await press(page, "To the game");
  await tap(page, "g7");
  assert.deepEqual(await listed(page), ["d6", "f4", "b4", "b6", "g7"]);
});

test("the keys step through it too, and reach a variation", async (context) => {
  const page = await open(context);
  await resume(page, "standard; d6 f4 b4");
  await page.keyboard.press("ArrowLeft");
  await assertAt(page, "d6 f4");
  await importGame(page, ANNOTATED);
  await page.locator("#scroller").focus();
  for (const [keys, moves] of [
    ["Home", ""],
    ["ArrowRight", "d6"],
    ["End", "d6 f4 b4 b6"],
    ["ArrowLeft", "d6 f4 b4"],
    ["Tab Enter ArrowRight", "d6 d2 b4"],
  ]) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await assertAt(page, moves);
  }
});

test("each comment and variation shows by its own move", async (context) => {
  const page = await open(context);
  await importGame(page, ANNOTATED);
  const rows = await page.locator("#moves > li").allTextContents();
  assert.deepEqual(rows, [
    "Before",
    "1.d6",
    "Centre",
    "1.…f4",
    "Reply1… d2Other2. b42. a1",
    "2.b4b6",
  ]);
  await press(page, "2. a1");
  await assertAt(page, "d6 d2 a1");
  await press(page, "Return");
  assert.deepEqual([await current(page), await notice(page)], ["1… d2", "1… d2. Other"]);
});

test("one button reviews a game, as the library does, and the page never stalls", async (context) => {
  const page = await open(context, WIDER_PHONE);
  await resume(page, `${game}`);
  const { moves, turning_point, accuracy } = review(game);
  const shown = page.evaluate(
    () =>
      new Promise((resolve) => {
        const [bar, values] = [document.getElementById("progress"), new Set()];
        new MutationObserver(() =>
          bar.hidden && values.size ? resolve([...values]) : values.add(bar.value),
        ).observe(bar, { attributes: true });
      }),
  );
  await press(page, "Review");
  // The page could not have drawn progress while it did the work itself.
  assert.ok((await shown).some((value) => value > 0 && value < 1));
  assert.equal(page.workers().length, 1);
  const shares = [accuracy.white, accuracy.black].map(Math.round);
  await page.getByText(`Accuracy: White ${shares[0]}%, Black ${shares[1]}%`).waitFor();
  const marks = { mistake: "?", blunder: "??" };
  assert.deepEqual(
    await listed(page),
    moves.map(({ played, slip }) => played.move + (marks[slip] ?? "")),
  );

  const { played, best, slip, reasons } = moves[turning_point - 1];
  assert.ok(
    (await notice(page)).endsWith(
      `${played.move} is a ${slip}. ${reasons[0].text} Better was ${best.move}.`,
    ),
  );
  assert.equal(await page.locator("button.hinted").getAttribute("data-point"), best.move);
  const dots = (
    await page
      .locator("#graph :is(.mistake, .blunder)")
      .evaluateAll((all) => all.map((it) => it.getAttribute("d")))
  ).join("");
  assert.equal(dots.match(/M/g).length, moves.filter((it) => it.slip).length);
  await press(page, "Try it");
  await assertAt(page, [...game.moves.slice(0, turning_point - 1), best.move].join(" "));
  await hit(page.locator("#graph"));
  assert.ok(Math.abs((await viewOf(page)).move_number - 1 - moves.length / 2) <= 1);
});

test("a review can be stopped, and the computer then plays on", async (context) => {
  const page = await open(context);
  await resume(page, `standard; ${game.moves.slice(0, 4).join(" ")}`, "black");
  await press(page, "Look back");
  await page.evaluate(() =>
    ["review", "stop-review"].map((id) => document.getElementById(id).click()),
  );
  await button(page, "Review").waitFor();
  await press(page, "To the game");
  await tap(page, (await viewOf(page)).targets[0]);
  await page.locator("#moves .move").nth(5).waitFor();
});

test("a link holds a game with its notes, or a position", async (context) => {
  const page = await open(context, {
    ...DESKTOP,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await importGame(page, `[White "Łukasz & #1"]\n\n${ANNOTATED}`);
  await press(page, "f4", "Menu", "Share a link");
  await hit(page.locator("#copy-game"));
  await page.getByText("The link is copied.").waitFor();
  const links = [
    await page.evaluate(() => navigator.clipboard.readText()),
    await page.getByLabel("This position").inputValue(),
  ];

  const friend = await blank(context);
  await friend.goto(links[0]);
  await friend.getByText("Recorded as 1-0").waitFor();
  assert.equal(
    await friend.locator("#moves").textContent(),
    await page.locator("#moves").textContent(),
  );
  assert.deepEqual(
    [await friend.locator("#white-name").innerText(), friend.url()],
    ["Łukasz & #1", SITE],
  );
  await friend.goto(links[1]);
  await button(friend, "Undo").waitFor();
  assert.deepEqual(await listed(friend), []);
  await assertAt(friend, "d6 f4");
});

test("a link of version 1 opens, and one that is cut short or too large is refused", async (context) => {
  const linkOf = (text) => `${SITE}#game1=${deflateSync(text).toString("base64url")}`;
  const page = await open(context);
  const link = linkOf(GameRecord.fromGame(game).toPGN());
  for (const [bad, said] of [
    [link.slice(0, -3), /cannot be read/],
    [`${link}!`, /cannot be read/],
    [linkOf(" ".repeat(30_000_000)), /over 1 MB/],
    [linkOf("1. d6 d6 *"), /Line 1.*d6/],
  ]) {
    const tab = await openTab(page, bad);
    await tab.getByText(said).waitFor();
    assert.deepEqual(await listed(tab), []);
  }
  await page.goto(link);
  await point(page, "d6").waitFor();
  await button(page, "Review").waitFor();
  assert.deepEqual(await listed(page), game.moves);
});

test("a jump is not animated as a capture, and a new language keeps the place", async (context) => {
  const page = await open(context, { reducedMotion: "no-preference" });
  await resume(page, `${game}`);
  await press(page, "Look back", "First position");
  assert.equal(await page.locator(".pip.leaving, .pip.arriving").count(), 0);
  await press(page, "Next move", "Menu");
  await page.getByLabel("Language").selectOption("de");
  await button(page, "Schließen").waitFor();
  assert.deepEqual([await current(page), (await viewOf(page)).move_number], [game.moves[0], 2]);
});
