// The regional games, on the board and the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Bot, Game, GameRecord, Session } from "merels";
import {
  assertAccessible,
  assertShows,
  DESKTOP,
  importGame,
  listed,
  newGame,
  open,
  PHONE,
  playThrough,
  point,
  press,
  reload,
  resume,
  tap,
  viewOf,
} from "./harness.js";

const THREE_LINES = "da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0;";
/** Black places last. White then has two removals running, and Black one. */
const COUNTING = "el_filja; WWW/.../W.B/....../B.B/W../BB. b 0 1 0;";
const NO_MILLS = "el_filja; WW./.../W../.....W/B.B/W../BB. b 0 1 0;";
const HAND = "dooz; a7 b6 d7 d6";

const status = (page) => page.locator(".status").innerText();
const news = (page) => page.locator(".news").textContent();
const spoken = (page) => page.locator("merels-board").getByRole("status").textContent();
const waitForPrompt = (page, prompt) =>
  page.waitForFunction((it) => document.querySelector("merels-board").view?.prompt === it, prompt);

for (const [preset, seed, device, moments] of [
  ["da_san_qi", 2, PHONE, ["marks_changed", "passed"]],
  ["el_filja", 6, DESKTOP, ["remove_for_counted_mills", "passed"]],
  ["dooz", 3, PHONE, ["captured_from_hand"]],
  ["mul_mulan", 23, DESKTOP, ["intervention"]],
]) {
  test(`a whole game of ${preset}`, async (context) => {
    const page = await open(context, device);
    await newGame(page, { preset });
    const bots = { white: new Bot("greedy", seed), black: new Bot("random", seed) };
    const met = await playThrough(page, preset, { tap: (name) => tap(page, name), bots });
    for (const moment of moments) assert.ok(met.has(moment), moment);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, device.viewport.width);
  });
}

test("marks and a pass are shown and spoken, and undone with their move", async (context) => {
  const page = await open(context);
  await resume(page, THREE_LINES);
  await tap(page, "g7 a1 b2");
  const prompt = "A third mill! White: remove a piece";
  assert.equal(await spoken(page), `White takes b2. b2 is marked. Black had to pass. ${prompt}`);
  assert.deepEqual([await status(page), await news(page)], [prompt, "Black had to pass."]);
  assert.equal(await point(page, "a1").getAttribute("aria-label"), "a1, marked");
  assert.deepEqual(await listed(page), ["g7xa1xb2", "pass"]);
  await assertAccessible(page);
  await page.evaluate(() => document.body.style.setProperty("--merels-mark", "rgb(1, 2, 3)"));
  const colour = (mark) => getComputedStyle(mark, "::before").borderTopColor;
  assert.equal(await page.locator(".mark").first().evaluate(colour), "rgb(1, 2, 3)");

  await tap(page, "d3 a1");
  assert.deepEqual(
    [await status(page), await news(page)],
    ["That point is marked until placing ends", ""],
  );
  await press(page, "Undo");
  assert.equal(await spoken(page), `A move is taken back. Black had to pass. ${prompt}`);
  await press(page, "Undo");
  assert.deepEqual([await listed(page), await news(page)], [[], ""]);
  await assertShows(page, new Session(Game.parse(THREE_LINES)).view());
});

test("each reason to take a piece has its own words", async (context) => {
  const page = await open(context);
  for (const [line, names, said] of [
    [COUNTING, "f6", "Black places on f6. Mills are counted. White: remove a piece"],
    [
      NO_MILLS,
      "f6 a7",
      "White removes its own piece from a7. No mills. Black: remove a piece of your own",
    ],
    [
      "zhi_qi; BWB/B.W/WBB/WWBWBW/BWB/WWB/WBW b 0 1 0;",
      "d6",
      "Black places on d6. The board is full. White: remove a piece",
    ],
    [
      "standard,blocked=remove; BWB/.../.../W....W/.W./.../WBB w 0 0 0;",
      "d3 d2",
      "White moves from d3 to d2. Blocked! Black: remove a piece next to yours",
    ],
    ["mul_mulan; c3 a7 e3 g7", "d7", "White places on d7. Between two! White: take a piece"],
    [
      "cheng_san_qi; WW./Bx./B../W...W./..B/B../W.. b 0 1 0;",
      "g1",
      "Black places on g1. The marks are cleared. White: pick a piece to move",
    ],
    [
      "el_filja; WW./.../.../.....W/..B/.../B.. b 0 1 0;",
      "f6",
      "Black places on f6. White had to pass. Black had to pass. White: pick a piece to move",
    ],
  ]) {
    await resume(page, line);
    await tap(page, names);
    assert.equal(await spoken(page), said);
    await assertShows(page, await viewOf(page));
  }
});

test("a capture from the hand is announced and animated, and so is its undoing", async (context) => {
  const page = await open(context, { reducedMotion: "no-preference" });
  await resume(page, HAND);
  const animated = (method, ...given) =>
    page.locator("merels-board").evaluate(
      (board, [method, given]) => {
        for (const it of board.shadowRoot.getAnimations()) it.finish();
        board.session[method](...given);
        const hand = board.shadowRoot.querySelector("[data-side=black] .hand");
        return hand.getAnimations({ subtree: true }).map((it) => it.animationName);
      },
      [method, given],
    );
  assert.deepEqual(await animated("tap", "g7"), ["lift"]);
  const lost = "Black lost a piece from the hand.";
  assert.equal(await spoken(page), `White places on g7. ${lost} Black: place a piece`);
  assert.equal(await news(page), lost);
  await page.locator(".leaving").first().waitFor({ state: "detached" });
  await assertShows(page, await viewOf(page));
  assert.deepEqual(await animated("undo"), ["arrive"]);
  assert.equal(await news(page), "Black's hand is restored.");
  await page.locator(".leaving").first().waitFor({ state: "detached" });
  await assertShows(page, new Session(Game.parse(HAND)).view());
});

test("news outlasts the computer's reply", async (context) => {
  const page = await open(context);
  await resume(page, "dooz; a7 c3 d7 f2", "black");
  await tap(page, "g7");
  await waitForPrompt(page, "place");
  assert.equal(await news(page), "Black lost a piece from the hand.");
});

test("views alone show marks and passes, and one without marks is drawn", async (context) => {
  const page = await open(context);
  const show = (view) =>
    page.locator("merels-board").evaluate((board, view) => Object.assign(board, { view }), view);
  const session = new Session(Game.parse(THREE_LINES));
  await show(new Session("twelve").view());
  await show(new Session("six").view());
  assert.equal(await news(page), "");
  await show(session.view());
  await assertShows(page, session.view());
  session.play("g7xa1xb2");
  await show(session.view());
  await assertShows(page, session.view());
  assert.match(await spoken(page), /^White places on g7\. .* Black had to pass\. A third mill!/);
});

test("the computer takes two turns running, and undo goes back past both", async (context) => {
  const page = await open(context);
  await resume(page, COUNTING, "white");
  await tap(page, "f6");
  await waitForPrompt(page, "remove_for_counted_mills");
  assert.match((await listed(page)).join(" "), /^f6 x\w\d pass x\w\d$/);
  assert.equal(await news(page), "Black had to pass.");
  await press(page, "Undo");
  assert.deepEqual([await listed(page), (await viewOf(page)).prompt], [[], "place"]);
  assert.ok(await page.locator("#undo").isDisabled());
});

test("a person takes two turns running, with a hint, and undoes them singly", async (context) => {
  const page = await open(context);
  await resume(page, `${COUNTING} f6`, "black");
  assert.ok(await page.locator("#undo").isDisabled());
  await press(page, "Hint");
  const hinted = await page.locator("button.hinted.capturable").getAttribute("data-point");
  assert.match(await page.locator("#notice").innerText(), new RegExp(`^Try removing ${hinted}\\.`));
  await tap(page, "a1 d1");
  await waitForPrompt(page, "pick_up");
  await press(page, "Undo");
  assert.deepEqual(await listed(page), ["f6", "xa1", "pass"]);
  await press(page, "Undo");
  assert.deepEqual(await listed(page), ["f6"]);
});

test("a removal that is due survives a reload, an export and an import", async (context) => {
  const page = await open(context);
  await resume(page, COUNTING);
  await tap(page, "f6 a1");
  const before = await viewOf(page);
  await reload(page);
  assert.deepEqual([await viewOf(page), await news(page)], [before, "Black had to pass."]);
  await press(page, "Menu", "Export PGN");
  const pgn = await page.locator("#export textarea").inputValue();
  await page.keyboard.press("Escape");
  await newGame(page);
  await importGame(page, pgn);
  assert.deepEqual([await viewOf(page), before.prompt], [before, "remove_for_counted_mills"]);
  await assertShows(page, before);
});

test("a record that stops before a forced pass keeps its result", async (context) => {
  const page = await open(context);
  const record = GameRecord.fromGame(Game.parse(`${THREE_LINES} g7xa1xb2`));
  await importGame(page, Object.assign(record, { result: "1-0" }).toPGN());
  assert.equal(await page.locator("#summary").innerText(), "Da San Qi. Recorded as 1-0.");
  assert.equal((await viewOf(page)).prompt, "remove_for_third_line");
});

test("the computer does not pass for ever in a deadlock, and agrees a draw", async (context) => {
  const page = await open(context);
  const rules = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0";
  await resume(page, `${rules}; WWW/BBB/WBBW/BBB/WWW w 0 0 0;`, "white");
  await page.getByText("the computer will agree").waitFor();
  assert.equal(await status(page), "Neither side can move, and no rule ends the game");
  assert.ok(await page.locator("#hint").isDisabled());
  await press(page, "Draw");
  await page.locator("#ending").waitFor();
  assert.match(await page.locator("#ending").innerText(), /A draw\s+The players agreed/);
  assert.deepEqual(await listed(page), []);
});

test("the form names each game, and the brief tells its options", async (context) => {
  const page = await open(context, PHONE);
  await press(page, "New game");
  const names = await page.locator("[name=preset] option").allTextContents();
  assert.equal(
    names.slice(7).join(", "),
    "Russian Mill, Cheng San Qi, El Filja, Dooz, Nerenchi, Mul-Mulan, Cham Gonu, Zhi Qi, Da San Qi",
  );
  await page.getByLabel("Two players").check();
  await page.locator("[name=preset]").selectOption("da_san_qi");
  await page.getByText("House rules", { exact: true }).click();
  await page.locator("[name=flying]").check();
  await page.locator("[name=fly_at]").fill("4");
  await page.locator("[name=intervention]").check();
  await page.locator("[name=blocked]").selectOption({ label: "It removes a piece, and moves" });
  await press(page, "Start");
  await press(page, "Rules");
  const brief = await page.locator("#rule-list").innerText();
  for (const words of [
    "places last also makes the next move",
    "three take three",
    "leaves its point marked",
    "between two enemy pieces",
    "down to four pieces may fly",
    "fills up, the side to move loses",
    "next to one of its own, and then moves",
  ])
    assert.ok(brief.includes(words), words);
});
