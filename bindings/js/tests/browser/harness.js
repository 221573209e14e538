// Chromium, a server on loopback for the built page, and ways to play.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { Bot, Game, GameRecord, init, parseMove, Session } from "merels";
import { chromium } from "playwright-core";
import { preview } from "vite";

await init();

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
export const WIDER_PHONE = { ...PHONE, viewport: { width: 390, height: 664 } };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 667, height: 375 } };
export const DESKTOP = { viewport: { width: 1200, height: 820 } };

const here = join(import.meta.dirname, "../..");
const server = await preview({ root: join(here, "page"), preview: { port: 0 } });
export const [SITE] = server.resolvedUrls.local;
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking"],
});
after(() => Promise.all([browser.close(), server.close()]));

/** A page in a browser profile of its own. An error in it fails the test. */
export async function blank(context, options = DESKTOP) {
  const tabs = await browser.newContext({
    reducedMotion: "reduce",
    serviceWorkers: "block",
    ...options,
  });
  const [page, errors] = [await tabs.newPage(), []];
  tabs.on("weberror", (failure) => errors.push(failure.error()));
  context.after(() => tabs.close().then(() => assert.deepEqual(errors, [])));
  return page;
}

/** Goes to some `html` that has the package's plain files at /merels/. */
export async function show(page, html) {
  await page.route("**/plain", (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.route("**/merels/**", (route) =>
    route.fulfill({ path: join(here, route.request().url().split("/merels/")[1]) }),
  );
  await page.goto(`${SITE}plain`);
}

/** The board is drawn once the WebAssembly has loaded, which can be after the load event. */
const started = (page) => page.locator("merels-board button").first().waitFor();

export async function reload(page) {
  await page.reload();
  await started(page);
}

/** Opens the game's page, or else some `html`, and waits for its board. */
export async function open(context, options = DESKTOP, html = undefined) {
  const page = await blank(context, options);
  await (html ? show(page, html) : page.goto(SITE));
  await started(page);
  return page;
}

export const point = (page, name) => page.locator(`button[data-point=${name}]`);
export const viewOf = (page) => page.locator("merels-board").evaluate((board) => board.view);

export const listed = (page) => page.locator("#moves .move").allTextContents();
export const notice = (page) => page.locator("#notice").innerText();
export const button = (page, name) => page.getByRole("button", { name, exact: true }).last();

/** By finger on a phone, and otherwise by mouse. */
export async function hit(locator) {
  const page = locator.page();
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? locator.tap() : locator.click());
  // A test is quicker than a person, and its next tap must not count as half of a double one.
  await page.evaluate(() => document.body.dispatchEvent(new MouseEvent("click", { detail: 1 })));
}

/** Presses buttons in turn. */
export async function press(page, ...names) {
  for (const name of names) await hit(button(page, name));
}

/** Another tab of the same browser. */
export async function openTab(page, url = SITE) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await started(tab);
  return tab;
}

/** What the list of past games says of each. */
export async function pastGames(page) {
  await press(page, "Menu", "Past games");
  const rows = await page.locator("#games li > :first-child").allInnerTexts();
  await press(page, "Close");
  return rows;
}

/** Has the page resume a game, as if the first release had saved it. */
export async function resume(page, line, computer = null, level = 1) {
  const session = new Session(Game.parse(line));
  if (computer) session.setLocked(computer, true);
  const choices = {
    mode: computer ? "computer" : "local",
    level,
    side: "white",
    rules: session.game.rules,
  };
  const record = GameRecord.fromGame(new Game(session.game.start));
  await plant(page, JSON.stringify({ version: 1, choices, computer, session, record }));
}

/** Reloads with this text as the only save. */
export async function plant(page, saved) {
  await page.evaluate((text) => {
    localStorage.clear();
    localStorage.setItem("merels.game", text);
  }, saved);
  await reload(page);
}

export async function tap(page, names) {
  for (const name of names.split(" ")) await hit(point(page, name));
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function newGame(
  page,
  { preset = "standard", mode = "Two players", side, level } = {},
) {
  await press(page, "New game");
  await page.getByLabel(mode, { exact: true }).check();
  if (side) await page.getByLabel(side, { exact: true }).check();
  if (level) await page.getByRole("slider").fill(`${level}`);
  await page.locator("[name=preset]").selectOption(preset);
  await press(page, "Start");
}

export async function importGame(page, text) {
  await press(page, "Menu", "Import PGN");
  await page.getByLabel("Paste PGN").fill(text);
  await press(page, "Import");
}

/** What is really painted, by computed style. */
function painted(board) {
  const style = (element, pseudo = "::before") => getComputedStyle(element, pseudo);
  const all = (selector) => [...board.shadowRoot.querySelectorAll(selector)];
  const points = (selector, test) =>
    all(selector)
      .filter(test)
      .map((it) => it.dataset.point)
      .sort();
  const ring = (kind, colour) => (it) =>
    style(it).borderTopStyle === kind && style(it).borderTopColor === colour;
  const covers = (piece) => {
    const [a, b] = [piece, all(`button[data-point=${piece.dataset.point}]`)[0]].map((it) =>
      it.getBoundingClientRect(),
    );
    return (
      Math.abs(a.x + a.width / 2 - b.x - b.width / 2) +
        Math.abs(a.y + a.height / 2 - b.y - b.height / 2) <
      1
    );
  };
  return {
    lit: points("button", (it) => style(it).backgroundImage.includes("rgb(18, 105, 63)")),
    ringed: points("button", ring("dashed", "rgb(20, 80, 180)")),
    held: points("button", ring("solid", "rgb(20, 80, 180)")),
    red: points("button", ring("solid", "rgb(200, 20, 31)")),
    crossed: points("button", (it) => style(it, "::after").clipPath !== "none"),
    gold: points(".piece[data-point]", (it) => style(it).boxShadow.includes("rgb(245, 179, 1)")),
    white: points(".piece.white[data-point]", covers),
    black: points(".piece.black[data-point]", covers),
    marks: points(".mark[data-point]", (it) => covers(it) && style(it).rotate === "45deg"),
    pips: all(".stack").map((stack) => stack.querySelectorAll(".pip").length),
  };
}

export async function assertShows(page, view) {
  const pieces = (side) =>
    view.pieces
      .filter((it) => it.side === side)
      .map((it) => it.point)
      .sort();
  assert.deepEqual(await page.locator("merels-board").evaluate(painted), {
    lit: view.targets,
    ringed: view.movable.filter((it) => it !== view.held),
    held: view.held ? [view.held] : [],
    red: view.capturable,
    crossed: view.capturable,
    gold: view.in_mill,
    white: pieces("white"),
    black: pieces("black"),
    marks: view.marks,
    pips: [view.hands.black, view.lost.white, view.hands.white, view.lost.black],
  });
}

const mismatch = () => ({ white: new Bot("level:5", 1), black: new Bot("level:1", 2) });

/**
 * Plays a whole game of two, and after each touch holds the screen to a session of its own.
 * Gives the prompts, phases and events that it met.
 */
export async function playThrough(page, rules, { tap, drag, bots = mismatch() }) {
  const [game, model, met] = [new Game(rules), new Session(rules), new Set()];
  model.subscribe((events) => events.map(({ kind }) => met.add(kind)));
  const check = async () => {
    const view = model.view();
    met.add(view.prompt).add(view.phases.black);
    await assertShows(page, view);
  };
  while (!game.isOver) {
    const { from, to, captures } = parseMove(
      game.play(bots[game.position.sideToMove].choose(game)),
    );
    game.makeForcedPasses();
    if (drag) {
      await drag(from, to, model.view().side_to_move);
      model.drag(from, to);
      await check();
    }
    const taps = drag ? captures : [from, to, ...captures].filter(Boolean);
    for (const name of taps) {
      await tap(name);
      model.tap(name);
      await check();
    }
  }
  assert.deepEqual(await viewOf(page), model.view());
  assert.deepEqual(await listed(page), game.moves);
  assert.match(await page.locator("#ending").innerText(), /Games on one device earn no points/);
  return met;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes.map((it) => it.html)]),
    [],
  );
}
