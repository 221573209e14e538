// Whole games by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, COORDINATES } from "merels";
import { centre, DESKTOP, newGame, open, PHONE, playThrough, point, viewOf } from "./harness.js";

const source = (page, from, side) =>
  from ? point(page, from) : page.locator(`[data-side=${side}] .hand`);

test("by mouse, through every phase", async (context) => {
  const page = await open(context);
  await newGame(page);
  const met = await playThrough(page, "standard", { tap: (name) => point(page, name).click() });
  for (const moment of ["place", "pick_up", "destination", "capture", "flying", "game_over"]) {
    assert.ok(met.has(moment), moment);
  }
});

test("by dragging the mouse, with moves while placing", async (context) => {
  const page = await open(context);
  await newGame(page, { preset: "lasker" });
  async function drag(from, to, side) {
    const [start, end] = [await centre(source(page, from, side)), await centre(point(page, to))];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 2 });
    await page.mouse.up();
  }
  const met = await playThrough(page, "lasker", { drag, tap: (name) => point(page, name).click() });
  assert.ok(met.has("place_or_pick_up"));
});

test("by touch on a 320-pixel phone", async (context) => {
  const page = await open(context, PHONE);
  await newGame(page, { preset: "twelve" });
  for (const button of await page.locator("button:visible").all()) {
    const { x, width, height } = await button.boundingBox();
    assert.ok(x >= 0 && x + width <= 320 && Math.round(Math.min(width, height)) >= 44);
  }
  await playThrough(page, "twelve", { tap: (name) => point(page, name).tap() });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("by dragging a finger", async (context) => {
  const page = await open(context, PHONE);
  await newGame(page, { preset: "six" });
  const device = await page.context().newCDPSession(page);
  const finger = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  async function drag(from, to, side) {
    await finger("touchStart", await centre(source(page, from, side)));
    await finger("touchMove", await centre(point(page, to)));
    await finger("touchEnd");
  }
  await playThrough(page, "six", { drag, tap: (name) => point(page, name).tap() });
});

const focused = (page) =>
  page.locator("merels-board").evaluate((it) => it.shadowRoot.activeElement?.dataset.point);

/** From New game, past the menu. */
async function tabToBoard(page) {
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
}

test("by the arrow keys alone", async (context) => {
  const page = await open(context);
  await newGame(page, { preset: "three" });
  await tabToBoard(page);
  async function tap(name) {
    for (const [axis, keys] of [
      [0, ["ArrowLeft", "ArrowRight"]],
      [1, ["ArrowUp", "ArrowDown"]],
    ]) {
      const gap = COORDINATES[name][axis] - COORDINATES[await focused(page)][axis];
      for (let step = 0; step < Math.abs(gap); step++)
        await page.keyboard.press(keys[Number(gap > 0)]);
    }
    await page.keyboard.press("Space");
  }
  await playThrough(page, "three", { tap });
});

test("by typing the points", async (context) => {
  const page = await open(context, DESKTOP);
  await newGame(page, { preset: "tabletop" });
  await tabToBoard(page);
  await playThrough(page, "tabletop", { tap: (name) => page.keyboard.type(`${name}\n`) });
});

test("the arrows reach every point of every board", async (context) => {
  const page = await open(context);
  for (const [board, preset] of [
    ["nine", "standard"],
    ["twelve", "twelve"],
    ["six", "six"],
    ["three", "three"],
  ]) {
    await newGame(page, { preset });
    const reached = new Set([BOARDS[board].points[0]]);
    for (const name of reached) {
      for (const key of ["ArrowRight", "ArrowDown", "ArrowLeft"]) {
        await point(page, name).press(key);
        reached.add(await focused(page));
      }
    }
    assert.equal(reached.size, BOARDS[board].points.length);
  }
});

test("against the computer, which thinks in a worker", async (context) => {
  const page = await open(context);
  await newGame(page, { preset: "three", mode: "Computer", side: "Black", level: 10 });
  for (;;) {
    await page.waitForFunction(() => document.querySelector("merels-board").view.prompt !== "wait");
    const view = await viewOf(page);
    if (view.outcome) break;
    await point(page, [...view.capturable, ...view.targets, ...view.movable][0]).click();
  }
  assert.equal(page.workers().length, 1);
  const ending =
    /The computer wins\s+Black has only two pieces.\s+Games against the computer earn no points/;
  assert.match(await page.locator("#ending").innerText(), ending);
});
