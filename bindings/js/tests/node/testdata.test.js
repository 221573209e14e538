// Replays the shared test data.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Bot, Game, GameRecord, init, Ladder, Position, Session, settle } from "merels";

await init();

const folder = process.env.TESTDATA ?? join(import.meta.dirname, "../../../../testdata");
const read = (name) => readFileSync(join(folder, name), "utf8");
const words = (text) => text.split(" ").filter(Boolean);
const fiveFields = (position) => words(`${position}`).slice(0, 5).join(" ");

function rows(name) {
  const found = read(name).trim().split("\n").map(JSON.parse);
  assert.ok(found.length > 0);
  return found;
}

function assertEnd(game, row) {
  const end = [fiveFields(game.position), game.result, game.outcome?.reason ?? null];
  assert.deepEqual(end, [row.end, row.result, row.reason]);
}

test("cases", () => {
  for (const row of rows("cases.jsonl")) {
    const game = new Game(row.rules, row.position);
    for (const move of words(row.moves)) game.play(move);
    assertEnd(game, row);
    assert.deepEqual(game.legalMoves().sort(), row.legal.sort(), row.name);
  }
});

test("games", () => {
  for (const row of rows("games.jsonl")) {
    const game = new Game(row.rules);
    const counts = words(row.moves).map((move) => {
      const count = game.legalMoves().length;
      game.play(move);
      return count;
    });
    assert.equal(counts.join(" "), row.legal_counts);
    assertEnd(game, row);
  }
});

test("perft, to depth 3", () => {
  const perft = (position, depth) =>
    depth === 1
      ? position.legalMoves().length
      : position
          .legalMoves()
          .reduce((sum, move) => sum + perft(position.after(move), depth - 1), 0);
  for (const line of read("perft.tsv").trim().split("\n").slice(1)) {
    const [rules, text, counts] = line.split("\t");
    for (const [index, count] of words(counts).slice(0, 3).entries()) {
      assert.equal(perft(new Position(rules, text), index + 1), Number(count), line);
    }
  }
});

function act(session, call) {
  const [name, ...rest] = words(call);
  if (name.endsWith("lock")) return session.setLocked(rest[0], name === "lock") ?? [];
  if (name === "adopt") return session.adopt(Game.parse(rest.join(" ")));
  const given = rest.map((word) => (word === "hand" ? null : Number(word) || word));
  return session[name.replace(/_./, (pair) => pair[1].toUpperCase())](...given);
}

test("taps, through plain JSON after each call", () => {
  for (const row of rows("taps.jsonl")) {
    let session = new Session(row.rules, row.position);
    for (const { call, error, events, view } of row.calls) {
      if (error) assert.throws(() => act(session, call), { code: error });
      else
        assert.deepEqual(
          act(session, call).map(({ message: _, ...event }) => event),
          events,
          call,
        );
      assert.deepEqual(session.view(), view);
      session = Session.fromJSON(JSON.parse(JSON.stringify(session)));
    }
  }
});

test("settlements", () => {
  const rounded = (value) =>
    JSON.stringify(value, (_, it) => (typeof it === "number" ? it.toFixed(3) : it));
  for (const { title, rating_system: ratings, before, match, error, settled } of rows(
    "settlements.jsonl",
  )) {
    const call = () => settle(before, match, { title, ratings });
    if (error) assert.throws(call, { code: error });
    else assert.deepEqual(JSON.parse(rounded(call())), JSON.parse(rounded(settled)));
  }
});

test("bots play the same games as on other platforms", () => {
  for (const { bot: name, seed, rules, moves } of rows("bots.jsonl")) {
    const [game, bot] = [new Game(rules), new Bot(name, seed)];
    for (const move of words(moves)) assert.equal(game.play(bot.choose(game)), move, name);
  }
});

test("stored forms open whole", () => {
  for (const [kind, name] of [
    [Game, "game-v1"],
    [Session, "session-v1"],
    [Ladder, "ladder-v2"],
    [GameRecord, "record-v1"],
  ]) {
    const text = read(`formats/${name}.json`);
    assert.deepEqual(kind.fromJSON(text).toJSON(), JSON.parse(text));
  }
  // A badge of version 1 takes its name for its id, and nothing else changes.
  const ladder = JSON.parse(read("formats/ladder-v1.json"));
  const titles = ladder.titles.map(({ badge, ...title }) => ({
    ...title,
    badge: badge && { id: badge.name, ...badge },
  }));
  assert.deepEqual(Ladder.fromJSON(ladder).toJSON(), { ...ladder, titles, version: 2 });
  assert.deepEqual(
    Game.parse(read("formats/game-v1.txt")).toJSON(),
    JSON.parse(read("formats/game-v1.json")),
  );
  const pgn = read("formats/record-v1.pgn");
  assert.equal(GameRecord.parse(pgn).toPGN(), pgn);
});
