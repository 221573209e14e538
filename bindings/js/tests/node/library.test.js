// What makes the package pleasant, and safe with any argument.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as merels from "merels";

const { Analyst, Bot, Game, GameRecord, Ladder, MerelsError, Position, Session } = merels;
await merels.init();

function run(code) {
  const options = { cwd: import.meta.dirname, encoding: "utf8" };
  return execFileSync(process.execPath, ["--input-type=module", "-e", code], options).trim();
}

test("it imports without a DOM, and says when init was forgotten", () => {
  const code = `import "merels/board"; import { Game, POINTS } from "merels";
    try { new Game(); } catch (error) { console.log(POINTS.length, error.code); }`;
  assert.equal(run(code), "25 not_loaded");
});

test("a long loop that frees nothing stays small, and old objects live on", () => {
  const [game, session, bot] = [
    Game.parse("standard; d6 | f4"),
    new Session(),
    new Bot("random", 1),
  ];
  const twin = new Bot("random", 1);
  for (const point of ["a7", "b6", "d7", "d6", "g7"]) session.tap(point);
  const expected = [twin.choose(game), twin.choose(game)];
  const [first, before] = [bot.choose(game), process.memoryUsage().external];
  for (let i = 0; i < 50_000; i++) new Session().tap("d6");
  for (let i = 0; i < 100; i++) new Bot("search:depth=2").choose(game);
  assert.ok(process.memoryUsage().external - before < 150e6);
  assert.deepEqual([first, bot.choose(game)], expected);
  assert.deepEqual([game.redo(), session.tap("b6").at(-1).move], ["f4", "g7xb6"]);
});

test("positions are immutable values", () => {
  const start = new Position("three");
  const next = start.after("D4");
  assert.deepEqual(
    [start.pieceAt("d4"), next.pieceAt("d4"), next.sideToMove],
    [null, "white", "black"],
  );
  assert.throws(() => next.pieces.white.push("c3"), TypeError);
  assert.deepEqual(Position.fromJSON(JSON.stringify(next)), next);
  assert.ok(new Game(next).position.equals(next));
  assert.equal(Position.withFirst("six", "black").sideToMove, "black");
  assert.equal(new Position("standard", new Position().after("d6").toFEN()).pieceAt("d6"), "white");
  assert.match(next.toSVG(), /^<svg/);
});

test("a position has patterns for either side", () => {
  const position = new Position("standard", "WWW/W.W/.../....../B../.B./B.B b 0 0 0");
  assert.deepEqual(position.twoInARow("white"), ["b6-d6-f6"]);
  assert.deepEqual([position.threats("white"), position.threats("black")], [["d6"], ["d1"]]);
  assert.deepEqual([position.doubleMills("white"), position.mobility("white")], [["d7-d6"], 7]);
});

test("a position has a key and bytes, and judges a move", () => {
  const position = new Position("six").after("d6");
  assert.ok(Position.fromBytes("six", position.toBytes()).equals(position));
  assert.throws(() => Position.fromBytes("three", position.toBytes()), { code: "other_rules" });
  assert.throws(() => Position.fromBytes("six", [1]), TypeError);
  assert.notEqual(position.key, new Position("six").key);
  assert.deepEqual([position.isLegal("d6"), position.isLegal("d5")], [false, true]);
  assert.equal(position.isOver, false);
  assert.equal(new Position("three", "WW./.../BBB w 0 0 0").isOver, true);
  assert.equal(new Game(position).sideToMove, "black");
});

test("a bot says how far it has come, and a ladder which titles it has", () => {
  const bot = new Bot("level:10");
  bot.start(new Game());
  bot.think(0);
  assert.ok(bot.progress > 0 && bot.progress < 1);
  assert.deepEqual(new merels.Ladder().titles, { mill: merels.MILL });
});

test("a session goes back to a side's turn", () => {
  const session = new Session();
  session.play("d6");
  assert.deepEqual(session.undoToTurn("black"), []);
  session.play("f4");
  const moves = session.undoToTurn("white").map((event) => event.move);
  assert.deepEqual(moves, ["f4", "d6"]);
});

test("rules and moves are text", () => {
  assert.equal(
    merels.makeRules("Tabletop, flying=off", { pieces: 8 }),
    "tabletop,pieces=8,flying=false",
  );
  assert.equal(merels.ruleOptions("six").board, "six");
});

test("errors carry the core's codes", () => {
  for (const [call, code] of [
    [() => new Game().play("d6-d5"), "must_place"],
    [() => new Game("standard,pieces=2"), "bad_value"],
    [() => new Game("three", "W../.../... w 3 3 0"), "too_many_pieces"],
    [() => new Game("six", new Position()), "other_rules"],
    [() => Game.fromJSON({}), "corrupt"],
    [() => new Session().playAs("black", 1, "d6"), "out_of_turn"],
    [() => new Bot("level:11"), "bad_bot_option"],
    [() => new Analyst().review(new Game(), "d4"), "off_board"],
    [() => GameRecord.parse("d6\nd6"), "occupied"],
  ]) {
    assert.throws(call, (error) => error instanceof MerelsError && error.code === code, `${call}`);
  }
});

test("no argument causes a trap", () => {
  const odd = [
    undefined,
    null,
    -1,
    0,
    3,
    NaN,
    2n,
    "",
    "d4",
    "white",
    "\ud800",
    "{}",
    {},
    [],
    Symbol(),
  ];
  odd.push(new Game("three"), new Position("three"));
  const owners = [
    merels,
    Game,
    Position,
    Session,
    GameRecord,
    Ladder,
    new Position(),
    new Game("three"),
  ];
  owners.push(
    new Session("three"),
    new Bot("level:1"),
    new Analyst("level:1"),
    new Ladder(),
    new GameRecord(),
  );
  let refused = 0;
  for (const owner of owners) {
    const names = Object.getOwnPropertyNames(
      owner.constructor === Function || owner === merels ? owner : owner.constructor.prototype,
    );
    for (const name of names.filter(
      (it) => typeof owner[it] === "function" && !/^init$|Async/.test(it),
    )) {
      const call = (...given) =>
        /^[A-Z]/.test(name) ? new owner[name](...given) : owner[name](...given);
      for (const given of odd.flatMap((a) => odd.map((b) => [a, b]))) {
        try {
          call(...given);
        } catch (error) {
          assert.ok(
            error instanceof MerelsError || error instanceof TypeError,
            `${name}: ${error}`,
          );
          refused++;
        }
      }
    }
  }
  assert.ok(refused > 5000);
});

test("listeners hear of actions in order, even when one of them acts", () => {
  const [session, heard] = [new Session(), []];
  session.subscribe((events) => events.at(-1).side === "white" && session.play("f4"));
  const unsubscribe = session.subscribe((events) => heard.push(events.at(-1).move));
  session.tap("d6");
  unsubscribe();
  session.undo();
  assert.deepEqual(heard, ["d6", "f4"]);
  assert.equal(session.view(), session.view());
  assert.match(session.tap("d6")[0].message, /d6/);
});

test("bots think in slices, side by side, and stop when told", async () => {
  const game = new Game();
  const bots = Array.from({ length: 8 }, (_, seed) => new Bot("level:7", seed));
  for (const bot of bots) bot.start(game);
  while (bots.filter((bot) => !bot.think(0)).length > 0);
  for (const [seed, bot] of bots.entries()) {
    assert.equal(bot.bestMove, await new Bot("level:7", seed).chooseAsync(game));
  }
  const stop = AbortSignal.timeout(20);
  assert.ok(game.isLegal(await new Bot("search:depth=60").chooseAsync(game, stop)));
  assert.equal((await new Analyst("search:depth=60").analyseAsync(game, 3, stop)).hints.length, 3);
  await assert.rejects(new Bot("level:1").chooseAsync(game, { signal: stop }), TypeError);
  assert.ok(game.isLegal(new Bot("search:ms=5").choose(game)));
});

test("hints and reviews", () => {
  const [{ move, evaluation, line }] = new Analyst().analyse(new Position("three")).hints;
  assert.deepEqual([move, evaluation.text, line.length], ["d4", "win in 9", 9]);
  const reviews = [...new Analyst().reviewGame(Game.parse("three; c5 c4 d5 d4 c3"))];
  assert.deepEqual([reviews[4].slip, reviews[4].best.evaluation.text], ["blunder", "win in 1"]);
});

test("a ladder settles a game once", () => {
  const ladder = new Ladder({ kind: "elo", k: 10 });
  const match = merels.matchOf(Game.parse("standard; abandonment:white"), "online");
  for (const _ of [1, 2]) ladder.record("m", { white: "a", black: "b" }, match);
  const board = ladder.leaderboard().map(([name, { rating, points }]) => [name, rating, points]);
  assert.deepEqual(board, [
    ["b", 1505, 18],
    ["a", 1495, 0],
  ]);
});

test("reading goes on past a bad game, and an edited record is checked", () => {
  const [text, lines] = [
    '\ufeff[White "Zoë"]\r\n1. d6 {hm} *\r\n\r\n1. d6 d6 *\r\n\r\n1. f4 *',
    [],
  ];
  const [record, last] = merels.readRecords(text, { onError: (error) => lines.push(error.line) });
  assert.deepEqual([record.tag("white"), last.toGame().moves, lines], ["Zoë", ["f4"], [4]]);
  assert.throws(() => merels.readRecords(text), { code: "occupied" });
  assert.match(record.following(Game.parse("standard; d6 a1")).toPGN(), /d6 \{hm\} .*a1/);
  record.mainLine.moves[0].move = "d4";
  assert.throws(() => record.toPGN(), { code: "off_board" });
});

test("a likely mistake is named", () => {
  const [before, match] = [
    { white: {}, black: {} },
    { result: "1-0", mode: "online" },
  ];
  for (const [call, message] of [
    [() => merels.settle(before, match, merels.ELO), /unknown option "k": expected title, ratings/],
    [() => merels.settle(before, { ...match, time: 1.5 }), /time must be whole seconds/],
    [() => new Ladder().leaderboard({ top: 3 }), /unknown option "top"/],
    [() => merels.readRecords("d6 *", "six"), /options must be an object/],
    [() => Session.fromJSON(null), /saved must be JSON, not null/],
  ]) {
    assert.throws(call, { name: "TypeError", message });
  }
});
