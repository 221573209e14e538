// Every screen and dialog, on each device and in each language.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { course, REASONS } from "merels";
import { runnerImport } from "vite";
import {
  assertAccessible,
  DESKTOP,
  hit,
  open,
  PHONE,
  PHONE_ON_ITS_SIDE,
  resume,
  tap,
  WIDER_PHONE,
} from "./harness.js";

const words = {};
for (const code of ["en", "de", "ar"]) {
  const path = join(import.meta.dirname, `../../page/words/${code}.ts`);
  words[code] = (await runnerImport(path)).module.default;
}

/** What of `selector` is shown but lies off the screen, or is cut short. */
function hiddenParts(selector) {
  const [root, board] = [document, document.querySelector("merels-board").shadowRoot];
  return [root, board]
    .flatMap((it) => [...it.querySelectorAll(selector)])
    .filter((it) => {
      const { left, top, right, bottom } = it.getBoundingClientRect();
      const isCut =
        it.matches("#said, .bar button") &&
        (it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth);
      const isOff = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      return it.checkVisibility() && (isCut || isOff);
    })
    .map((it) => it.outerHTML.slice(0, 200));
}

function places() {
  const box = (element) => JSON.stringify(element.getBoundingClientRect());
  const field = document.querySelector("merels-board").shadowRoot.querySelector(".field");
  return [
    field,
    document.querySelector(".bar:not([hidden])"),
    ...document.querySelectorAll("header button"),
  ].map(box);
}

for (const [name, device, colorScheme, locale] of [
  ["a narrow phone", PHONE, "dark", "de-AT"],
  ["a short phone", { ...PHONE, viewport: { width: 320, height: 568 } }, "light", "en-US"],
  ["a phone", WIDER_PHONE, "light", "en-GB"],
  ["a phone on its side", PHONE_ON_ITS_SIDE, "light", "ar-EG"],
  ["a desktop", DESKTOP, "dark", "en-US"],
]) {
  test(`on ${name} in ${locale}, all is in sight, nothing moves, and axe finds nothing`, async (context) => {
    const page = await open(context, { ...device, colorScheme, locale });
    const { direction, page: said, board } = words[locale.slice(0, 2)];
    assert.deepEqual(await page.locator("html").evaluate((it) => [it.lang, it.dir]), [
      locale.slice(0, 2),
      direction,
    ]);
    assert.equal(
      await page.locator(".status").innerText(),
      board.prompt_place.replace("{side}", board.white),
    );
    const first = await page.evaluate(places);
    const push = async (...ids) => {
      for (const id of ids) await hit(page.locator(id));
    };
    async function check(awaited) {
      await page.locator(awaited).waitFor();
      const parts = ".field, .tray, .status, .news, #said, :is(header, .talk, .bar) button";
      assert.deepEqual(await page.evaluate(hiddenParts, parts), []);
      assert.deepEqual(await page.evaluate(places), first);
      await assertAccessible(page);
    }

    await resume(page, "standard; a7 b6 d7 a1");
    await push("#hint");
    await check("button.hinted >> nth=0");
    await tap(page, "g7 b6");
    await push("#draw");
    await check("#offer");
    await push("#accept");
    await check("#ending");
    await push("#review-ended");
    await check("#better");
    await push("#show-menu", "#show-learn", "#lessons li:nth-child(5) button");
    await check("#task");
    await push("#end-practice", "#undo");

    for (const ids of [
      ["#show-rules"],
      ["#show-setup", "#setup summary"],
      ["#resign"],
      ["#show-menu"],
      ...["learn", "past", "share", "import", "export"].map((it) => ["#show-menu", `#show-${it}`]),
    ]) {
      await push(...ids);
      await page.locator("dialog[open]").waitFor();
      assert.deepEqual(await page.evaluate(hiddenParts, "dialog[open] footer button"), []);
      await assertAccessible(page);
      await page.keyboard.press("Escape");
    }
    assert.equal(await page.title(), said.title);
  });
}

test("each translation has every reason and lesson, and fills in the same names", () => {
  const blanks = (texts) =>
    Object.entries(texts)
      .map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()])
      .sort();
  const shape = ({ steps }) => steps.map((step) => Boolean(step.capture_text));
  for (const { page, board, reasons, lessons } of [words.de, words.ar]) {
    assert.deepEqual(
      [page, board, reasons].map(blanks),
      [words.en.page, words.en.board, REASONS].map(blanks),
    );
    assert.deepEqual(
      Object.entries(lessons).map(([id, lesson]) => [id, shape(lesson)]),
      course().map((lesson) => [lesson.id, shape(lesson)]),
    );
  }
});
