// The coach as JavaScript has it. Its own crate tests what it finds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as merels from "merels";

const { Analyst, Cursor, Exercise, Game, GameRecord, Opponent, PuzzleMaker, Reviewer, Session } =
  merels;
await merels.init();

const testdata = process.env.TESTDATA ?? join(import.meta.dirname, "../../../../testdata");
const GAME = Game.parse("three; c5 c4 d5 d4 c3 e4xc3");

test("a seed gives the recorded puzzles", () => {
  for (const line of readFileSync(join(testdata, "puzzles.jsonl"), "utf8").trim().split("\n")) {
    const { rules, seed, puzzles } = JSON.parse(line);
    assert.deepEqual(merels.puzzles({ count: puzzles.length, seed, rules }), puzzles);
  }
});

test("a hint in mid-capture finishes the move, in the host's words", () => {
  const session = new Session(Game.parse("standard; a7 b6 d7 d6"));
  session.tap("g7");
  const { hints } = new Analyst("level:3", { words: { closes_mill: "Zu: {points}" } }).analyse(
    session,
    99,
  );
  assert.deepEqual(hints.map((hint) => hint.move).sort(), ["g7xb6", "g7xd6"]);
  const points = ["a7", "d7", "g7"];
  assert.deepEqual(hints[0].reasons[0], { code: "closes_mill", points, text: "Zu: a7, d7, g7" });
  assert.match(merels.REASONS.closes_mill, /\{points\}/);
});

test("tasks give the same in slices, though they are put away between them", async () => {
  const disturb = () => {
    const crowd = Array.from({ length: 5 }, () => new PuzzleMaker());
    for (const maker of crowd) maker.think(0);
  };
  const options = { count: 2, seed: 1, rules: "six" };
  const [reviewer, maker] = [new Reviewer(GAME), new PuzzleMaker(options)];
  for (const task of [reviewer, maker]) {
    assert.equal(task.progress, 0);
    for (let slice = 0; slice < 5; slice++) {
      task.think(0);
      disturb();
    }
    await task.finish();
    disturb();
    assert.equal(task.progress, 1);
  }
  assert.deepEqual(reviewer.review, merels.review(GAME));
  assert.equal(reviewer.review.turning_point, 5);
  assert.deepEqual(maker.puzzles, merels.puzzles(options));
  assert.ok((await new PuzzleMaker({ count: 1000 }).finish(AbortSignal.abort())).length < 1000);
});

test("a cursor and an exercise stand where they did after they were put away", () => {
  const cursor = new Cursor(GameRecord.parse("1. d6 f4 (1... d2 {Also.}) 2. b4 *"));
  const [exercise, heard] = [Exercise.fromLesson(merels.course()[0]), []];
  cursor.subscribe((events) => heard.push(events[0].kind));
  cursor.goTo(2, [{ number: 2, variation: 0 }]);
  cursor.tap("a1");
  exercise.tap("d6");
  exercise.reply();
  const lesson = JSON.stringify(merels.course()[1]);
  for (let i = 0; i < 1000; i++) Exercise.fromLesson(lesson);
  assert.deepEqual(cursor.game.moves, ["d6", "d2", "a1"]);
  cursor.leave();
  assert.deepEqual(cursor.place().comments, ["Also."]);
  assert.deepEqual(heard, ["placed", "placed", "undone"]);
  assert.deepEqual([exercise.state().step, exercise.view().last_move], [1, "f4"]);
});

test("an opponent answers an offer before it moves", async () => {
  const session = new Session(Game.parse("standard; d6 offer:white"));
  const [opponent, kinds] = [new Opponent("level:2", "black", { seed: 1 }), []];
  for (
    let action = opponent.decide(session);
    action;
    action = await opponent.decideAsync(session)
  ) {
    session.act(action);
    kinds.push(action.kind);
  }
  assert.deepEqual(kinds, ["decline_draw", "play"]);
});

test("bad arguments are refused by name", () => {
  for (const [call, expected] of [
    [() => merels.puzzles({ cuont: 1 }), /unknown option "cuont"/],
    [() => merels.puzzles({ seed: Number.NaN }), /seed must be/],
    [() => merels.puzzles({ turns: Number.NaN }), /turns must be/],
    [() => merels.puzzles({ turns: 4 }), { code: "out_of_range" }],
    [() => merels.review(GAME, { words: new Map() }), /words must be/],
    [() => new Cursor("d6"), /a Game or a GameRecord/],
    [() => new Cursor(GAME).goTo(7), { code: "no_such_move" }],
    [
      () => Exercise.fromPuzzle({ position: ".../.../... w 3 3 0", turns: 3, rules: "three" }),
      { code: "bad_puzzle" },
    ],
  ]) {
    assert.throws(call, expected);
  }
});
