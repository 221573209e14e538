// What is in use stays in the module, and what is dropped does not, though no loop here yields.

import assert from "node:assert/strict";
import { test } from "node:test";

const native = await import(new URL("generated/merels.js", import.meta.resolve("merels")));
let loads = 0;
for (const kind of [native.RawGame, native.RawSession, native.RawBot]) {
  const { load } = kind;
  kind.load = (...saved) => {
    loads++;
    return load(...saved);
  };
}
const { Analyst, Bot, Game, init, Session } = await import("merels");
await init();
const { memory } = await native.default();

function loadsDuring(work) {
  const before = loads;
  work();
  return loads - before;
}

function assertBounded(megabytes, work) {
  const before = memory.buffer.byteLength;
  work();
  const grown = (memory.buffer.byteLength - before) / 1e6;
  assert.ok(grown < megabytes, `the module grew by ${grown} MB`);
}

const MOVES = "a7 b6 d7 d6 g4 f6xg4".split(" ");

test("games that are dropped stay in bounded memory, however they were used", () => {
  assertBounded(80, () => {
    for (let batch = 0; batch < 30; batch++) {
      const games = Array.from({ length: 2000 }, () => new Game());
      for (const move of MOVES) for (const game of games) game.play(move);
    }
    const long = new Game("standard,quiet_limit=0", "WW./BB./.../W....W/.../..B/..B w 0 0 0");
    for (let i = 0; i < 500; i++) {
      for (const move of ["a4-a1", "g1-d1", "a1-a4", "d1-g1"]) long.play(move);
    }
    const session = new Session(long);
    for (let i = 0; i < 1000; i++) session.game;
  });
});

test("bots and analysts that are dropped in mid-thought stay in bounded memory", () => {
  const game = new Game();
  assertBounded(120, () => {
    for (let i = 0; i < 30; i++) {
      for (const thinker of [new Bot("search"), new Analyst()]) {
        thinker.start(game);
        assert.equal(thinker.think(0), false);
      }
    }
  });
});

test("a thought that was put away goes on as if it had not been", () => {
  for (const make of [
    () => new Bot("search:nodes=9000", 3),
    () => new Bot("level:3", 3),
    () => new Bot("mcts:simulations=60", 3),
    () => new Analyst("search:nodes=9000"),
  ]) {
    const thoughts = (disturb) => {
      const [thinker, seen] = [make(), []];
      // The first is left unfinished.
      for (const slices of [2, Infinity, Infinity]) {
        const game = Game.parse("standard; d6 f4");
        thinker.start(game);
        game.play("b4");
        for (let slice = 0, isDone = false; slice < slices && !isDone; slice++) {
          disturb();
          isDone = thinker.think(0);
          seen.push(thinker.bestMove ?? thinker.analysis);
        }
        disturb();
      }
      return seen;
    };
    // This crowd is itself come back to, and so pushes out even a thinker that is in use.
    const disturb = () => {
      const bots = Array.from({ length: 5 }, () => new Bot("random"));
      for (const bot of bots) bot.start(new Game());
      for (const bot of bots) bot.think(0);
    };
    assert.deepEqual(
      thoughts(disturb),
      thoughts(() => {}),
    );
  }
});

test("bots that take slices in turn stay in the module", () => {
  const bots = Array.from({ length: 30 }, () => new Bot("search:nodes=50000"));
  for (const bot of bots) bot.start(new Game());
  const round = () => bots.map((bot) => bot.think(0));
  const rounds = () => assert.ok(![round(), round(), round()].flat().includes(true));
  rounds();
  assert.equal(loadsDuring(rounds), 0);
});

test("20,000 games or sessions that move in turn stay in the module", () => {
  for (const [Table, alongside] of [
    [Game, () => new Game()],
    [Session, (session) => session.game],
  ]) {
    const tables = Array.from({ length: 20_000 }, () => new Table());
    for (const table of tables) table.play(MOVES[0]);
    const playOn = () => {
      for (const move of MOVES.slice(1)) {
        for (const table of tables) {
          table.play(move);
          alongside(table);
        }
      }
    };
    assert.equal(loadsDuring(playOn), 0);
    assert.deepEqual((tables[0].game ?? tables[0]).moves, MOVES);
  }
});
