// <merels-board> in a plain page, with no bundler.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "merels";
import { assertShows, DESKTOP, open, point, viewOf } from "./harness.js";

function html(element, script = "") {
  return `<!doctype html><meta charset="utf-8"><body style="width: 500px">${element}<script>
    const board = document.querySelector("merels-board"), heard = [];
    for (const name of ["tap", "move", "end"]) {
      document.addEventListener("merels-" + name, ({ detail }) => heard.push([name, detail]));
    }
    ${script}
  </script><script type="module" src="/merels/dist/board/element.js"></script>`;
}

const spoken = (page) => page.getByRole("status").textContent();

test("it serves an online game: a locked side, moves from outside, and events", async (context) => {
  const page = await open(
    context,
    DESKTOP,
    html('<merels-board rules="three" locked="black"></merels-board>'),
  );
  await point(page, "c5").click();
  await point(page, "c4").click();
  assert.equal(await spoken(page), "It is not your turn");
  await page.evaluate('board.play("c4")');
  assert.equal(await spoken(page), "Black places on c4. White: place a piece");
  await point(page, "d5").click();
  await page.evaluate('board.play("d4")');
  await point(page, "e5").click();
  assert.equal(await point(page, "d4").getAttribute("aria-label"), "d4, black piece, can be taken");
  await point(page, "d4").click();
  assert.equal(await spoken(page), "White takes d4. White wins: Black has only two pieces");
  assert.deepEqual((await page.evaluate("heard")).filter(([name]) => name !== "tap").slice(-3), [
    ["move", { side: "black", move: "d4", number: 4, local: false }],
    ["move", { side: "white", move: "e5xd4", number: 5, local: true }],
    ["end", { winner: "white", reason: "two_pieces" }],
  ]);
});

test("a view alone drives it, in any language, and then it loads no WebAssembly", async (context) => {
  const session = new Session("six");
  const words = {
    white: "<i>Weiß</i>",
    prompt_place: "{side} setzt",
    point_empty: "{point}, leer",
  };
  const script = `board.view = ${JSON.stringify(session.view())}; board.words = ${JSON.stringify(words)};`;
  const page = await open(context, DESKTOP, html("<merels-board></merels-board>", script));
  assert.equal(await page.locator(".status").innerText(), "<i>Weiß</i> setzt");
  await page.getByRole("button", { name: "d6, leer" }).click();
  assert.deepEqual(await page.evaluate("heard"), [["tap", { point: "d6" }]]);
  assert.deepEqual((await viewOf(page)).pieces, []);
  session.tap("d6");
  await page
    .locator("merels-board")
    .evaluate((board, view) => Object.assign(board, { view }), session.view());
  await assertShows(page, session.view());
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.name),
  );
  assert.ok(
    loaded.some((name) => name.endsWith("field.js")) &&
      !loaded.some((name) => name.endsWith(".wasm")),
  );
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`pieces slide and fade, or do not: ${reducedMotion}`, async (context) => {
    const page = await open(
      context,
      { reducedMotion },
      html('<merels-board rules="lasker"></merels-board>'),
    );
    const moving = await page.locator("merels-board").evaluate((board) => {
      for (const move of ["a7", "b6", "d7", "d6", "g4", "a1"]) board.play(move);
      board.shadowRoot.getAnimations();
      board.play("g4-g7xb6");
      return board.shadowRoot.getAnimations().map((it) => it.transitionProperty);
    });
    const expected = reducedMotion !== "reduce";
    assert.deepEqual(
      [moving.includes("translate"), moving.includes("opacity")],
      [expected, expected],
    );
    await page.locator(".leaving").waitFor({ state: "detached" });
  });
}

test("its colours are variables, with a dark theme", async (context) => {
  const page = await open(context, DESKTOP, html("<merels-board></merels-board>"));
  const colour = () =>
    page.locator(".surface").evaluate((it) => getComputedStyle(it).backgroundColor);
  const light = await colour();
  await page.evaluate('board.setAttribute("theme", "dark")');
  assert.notEqual(await colour(), light);
  await page.evaluate('document.body.style.setProperty("--merels-board", "rgb(1, 2, 3)")');
  assert.equal(await colour(), "rgb(1, 2, 3)");
});

test("it has a width in any layout", async (context) => {
  const board = '<merels-board style="max-width: 480px"></merels-board>';
  const page = await open(context, DESKTOP, html(board));
  await point(page, "d6").waitFor();
  for (const layout of [
    "flex",
    "flex; flex-flow: column; align-items: center",
    "grid; place-items: center",
  ]) {
    await page.evaluate(`document.body.style = "display: ${layout}"`);
    assert.equal(await page.evaluate("board.offsetWidth"), 480, layout);
  }
});

test("a wrong property is refused, and changes nothing", async (context) => {
  const page = await open(context, DESKTOP, html('<merels-board locked="black"></merels-board>'));
  await point(page, "d6").waitFor();
  for (const [name, value] of [
    ["locked", '"blak"'],
    ["locked", "true"],
    ["hint", "{}"],
    ["session", "board.session.game"],
  ]) {
    await assert.rejects(
      page.evaluate(`board.${name} = ${value}`),
      new RegExp(`TypeError: ${name}`),
    );
  }
  assert.deepEqual(await page.evaluate("[board.locked, board.hint]"), ["black", null]);
  await page.evaluate('board.hint = "D6"');
  assert.match(await point(page, "d6").getAttribute("aria-label"), /suggested/);
});
