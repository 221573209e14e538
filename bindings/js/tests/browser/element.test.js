// <merels-board> in a plain page, with no bundler.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "merels";
import { assertShows, blank, DESKTOP, open, point, show, viewOf } from "./harness.js";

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

test("it has a width where its parent has none, and does not lengthen a page that scrolls it", async (context) => {
  const page = await open(context, DESKTOP, html("<merels-board></merels-board>"));
  for (const parent of [
    "<dialog open><div id=into></div></dialog>",
    '<div style="display: flex; justify-content: center"><div id=into></div></div>',
  ]) {
    await page.evaluate(`document.body.innerHTML = ${JSON.stringify(parent)}; into.append(board)`);
    assert.equal(await page.evaluate("board.offsetWidth"), 480, parent);
  }
  await page.evaluate(`
    document.body.innerHTML = '<div id=into style="height: 99px; overflow: auto"><p style="height: 2000px"></div>';
    into.append(board)`);
  assert.equal(
    await page.evaluate("document.documentElement.scrollHeight"),
    DESKTOP.viewport.height,
  );
});

test("when it is moved it keeps its styles and its session's locks, and takes new rules", async (context) => {
  const page = await open(
    context,
    DESKTOP,
    html('<merels-board locked="black"></merels-board><iframe></iframe>'),
  );
  await page.evaluate(`
    board.session.setLocked("black", false);
    document.querySelector("iframe").contentDocument.body.append(board)`);
  assert.equal(await page.evaluate('board.session.isLocked("black")'), false);
  const style = 'getComputedStyle(board.shadowRoot.querySelector("button")).position';
  assert.equal(await page.evaluate(style), "absolute");

  await page.evaluate(
    'board.remove(); board.rules = "six"; document.body.append(board); board.ready',
  );
  await page.getByRole("group", { name: "Six Men's Morris board" }).waitFor();
});

test("a hint may come early, is announced, and goes when another mill is closed", async (context) => {
  const page = await open(
    context,
    DESKTOP,
    html("<merels-board></merels-board>", 'board.hint = "d6"'),
  );
  assert.match(await point(page, "d6").getAttribute("aria-label"), /suggested/);
  await page.evaluate('for (const move of ["a7", "b6", "d7", "d6"]) board.play(move)');
  for (const [hint, left] of [
    ["f6", null],
    ["g7xb6", "g7xb6"],
  ]) {
    await page.evaluate(`board.hint = "${hint}"`);
    assert.equal(await spoken(page), `Suggested: ${hint}.`);
    await point(page, "g7").click();
    assert.equal(await page.evaluate("board.hint"), left);
    await page.evaluate("board.session.undo()");
  }
});

test("an offer is shown, and its refusal is announced", async (context) => {
  const page = await open(context, DESKTOP, html("<merels-board></merels-board>"));
  await page.evaluate('board.session.offerDraw("white")');
  assert.equal(await page.locator(".news").innerText(), "White offers a draw.");
  await page.evaluate('board.session.declineDraw("black")');
  assert.equal(await spoken(page), "Black declines the draw. White: place a piece");
  assert.ok(await page.locator(".news").isHidden());
});

test("a point can be typed with Shift, or on a keyboard that is not Latin", async (context) => {
  const page = await open(context, DESKTOP, html("<merels-board></merels-board>"));
  for (const [keys, expected] of [
    [
      [
        ["d", "KeyD"],
        ["Shift", "ShiftLeft"],
        ["6", "Digit6"],
      ],
      "d6",
    ],
    [
      [
        ["a", "KeyQ"],
        ["&", "Digit1"],
      ],
      "a1",
    ],
    [
      [
        ["ب", "KeyF"],
        ["٤", "Digit4"],
      ],
      "f4",
    ],
  ]) {
    await point(page, "a7").focus();
    for (const [key, code] of keys) await point(page, "a7").dispatchEvent("keydown", { key, code });
    assert.equal(await page.evaluate("board.shadowRoot.activeElement.dataset.point"), expected);
  }
});

test("the status has the page's colour in either theme, and a flying side keeps its name", async (context) => {
  const page = await open(
    context,
    DESKTOP,
    html('<merels-board theme="dark" style="width: 304px"></merels-board>'),
  );
  const colour = (selector) => page.locator(selector).evaluate((it) => getComputedStyle(it).color);
  assert.equal(await colour(".status"), await colour("body"));
  const flying = new Session("standard", "WW./.../.B./B...../..W/..B/..B w 0 0 0").view();
  await page.evaluate(`board.view = ${JSON.stringify(flying)}`);
  assert.ok(
    await page
      .locator("[data-side=white] .name")
      .evaluate((it) => it.scrollWidth <= it.clientWidth),
  );
});

for (const [cause, head, rules, reason] of [
  ["bad rules", "", "chess", /unknown preset "chess"/],
  [
    "a strict policy",
    `<meta http-equiv="Content-Security-Policy" content="script-src 'self'">`,
    "six",
    /Content Security Policy/,
  ],
]) {
  test(`it says why it is blank: ${cause}`, async (context) => {
    const page = await blank(context);
    page.context().removeAllListeners("weberror");
    const script = '<script type="module" src="/merels/dist/board/element.js"></script>';
    await show(
      page,
      `<!doctype html>${head}<merels-board rules="${rules}"></merels-board>${script}`,
    );
    assert.match(await page.getByRole("alert").innerText(), reason);
  });
}
