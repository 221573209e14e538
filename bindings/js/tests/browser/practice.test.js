// Lessons and puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { course, Exercise, parseMove, puzzles } from "merels";
import {
  assertShows,
  listed,
  notice,
  open,
  PHONE,
  point,
  press,
  reload,
  resume,
  tap,
  viewOf,
  WIDER_PHONE,
} from "./harness.js";

/** Makes a move on the page and in `model`, and waits until the page shows the same reply. */
async function play(page, model, move, touch = (name) => tap(page, name)) {
  const { from, to, captures } = parseMove(move);
  for (const name of [from, to, ...captures].filter(Boolean)) await touch(name);
  model.play(move);
  model.reply();
  await page.waitForFunction(
    (state) => JSON.stringify(document.querySelector("merels-board").source.state()) === state,
    JSON.stringify(model.state()),
  );
  await assertShows(page, model.view());
}

test("the course is played by touch, is remembered, and leaves the game alone", async (context) => {
  const page = await open(context, PHONE);
  await resume(page, "standard; d6 f4");
  await press(page, "Menu", "Lessons and puzzles", "Placing");
  for (const lesson of course()) {
    const model = Exercise.fromLesson(lesson);
    while (model.state().status !== "solved") {
      assert.equal(await notice(page), model.state().text);
      await play(page, model, model.hint());
    }
    assert.equal(await notice(page), lesson.conclusion);
    await press(page, "Next");
  }
  await page.getByText("An easy puzzle").waitFor();
  await press(page, "To the game");
  assert.deepEqual(await listed(page), ["d6", "f4"]);
  await reload(page);
  await press(page, "Menu", "Lessons and puzzles");
  assert.equal(await page.locator("#lessons").getByText("Done").count(), course().length);
});

test("today's puzzle is the library's for the date, and is solved by keyboard", async (context) => {
  const page = await open(context);
  await page.clock.setFixedTime(new Date(2027, 0, 1, 8));
  await press(page, "Menu", "Lessons and puzzles", "Today's puzzle");
  await page.getByText("plays, and wins in").waitFor();
  const [puzzle] = puzzles({ count: 1, seed: 20270101 });
  const model = Exercise.fromPuzzle(puzzle);
  const type = (name) => page.keyboard.type(`${name}\n`);
  await point(page, "a7").focus();
  await play(
    page,
    model,
    model.game.legalMoves().find((move) => move !== puzzle.solution[0]),
    type,
  );
  assert.match(await notice(page), /^That does not win in time/);
  while (model.state().status !== "solved") await play(page, model, model.hint(), type);
  assert.match(await notice(page), /^Solved!/);
});

test("each difficulty gives a puzzle, with a hint", async (context) => {
  const page = await open(context, WIDER_PHONE);
  for (const kind of ["Easy", "Medium", "Hard"]) {
    await press(page, "Menu", "Lessons and puzzles", kind);
    await page.getByRole("heading", { name: `${kind} puzzle` }).waitFor();
    await press(page, "Hint");
    const hinted = await page
      .locator("button.hinted")
      .evaluateAll((all) => all.map((it) => it.dataset.point));
    const { targets, movable } = await viewOf(page);
    assert.ok(hinted.some((name) => [...targets, ...movable].includes(name)));
  }
});

test("a lesson goes on in another language", async (context) => {
  const page = await open(context);
  await press(page, "Menu", "Lessons and puzzles", "Blocking");
  await tap(page, "g7");
  await page.getByText("Black threatens again").waitFor();
  await press(page, "Menu");
  await page.getByLabel("Language").selectOption("de");
  await page.getByText("Schwarz droht wieder").waitFor();
  assert.equal(await page.locator("#task-title").innerText(), "Verhindern");
});
