// What a caller gives is read rightly or refused, and what goes wrong is heard of.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as merels from "merels";

const { Game, GameRecord, Ladder, MILL, makeRules, matchOf, readRecords, Session, settle } = merels;
await merels.init();

const MATCH = { result: "1-0", mode: "online" };
const NEWCOMERS = { white: {}, black: {} };

class Row {
  #rating = 1900;
  get rating() {
    return this.#rating;
  }
  save() {}
}

class Secretive {
  #rating = 1900;
  rating() {
    return this.#rating;
  }
}

test("a standing is read through getters, classes and prototypes", () => {
  const expected = settle({ white: { rating: 1900 }, black: {} }, MATCH);
  for (const row of [
    new Row(),
    Object.create({ rating: 1900 }),
    Object.defineProperty({}, "rating", { value: 1900 }),
    Object.assign(Object.create(null), { rating: 1900 }),
    Object.assign(new (class {})(), { rating: 1900 }),
    runInNewContext("({ rating: 1900, badges: [] })"),
  ]) {
    assert.deepEqual(settle({ white: row, black: runInNewContext("({})") }, MATCH), expected);
    const ladder = new Ladder();
    ladder.setStanding("ada", row);
    assert.equal(ladder.standing("ada").rating, 1900);
  }
});

test("what hides its fields is refused wherever keys have defaults", () => {
  const ladder = new Ladder();
  ladder.setStanding("ada", { rating: 1900 });
  const edited = (mainLine) => Object.assign(new GameRecord(), { mainLine });
  for (const call of [
    (odd) => ladder.setStanding("ada", odd),
    (odd) => settle({ white: odd, black: {} }, MATCH),
    (odd) => settle(odd, MATCH),
    (odd) => settle(NEWCOMERS, odd),
    (odd) => settle(NEWCOMERS, MATCH, odd),
    (odd) => settle(NEWCOMERS, MATCH, { title: { ...MILL, badge: odd } }),
    (odd) => new Ladder(odd),
    (odd) => ladder.addTitle(odd),
    (odd) => ladder.leaderboard(odd),
    (odd) => readRecords("d6 *", odd),
    (odd) => makeRules("six", odd),
    (odd) => GameRecord.fromGame(new Game(), odd),
    (odd) => edited(odd).toPGN(),
  ]) {
    for (const odd of [
      Promise.resolve({ rating: 1900 }),
      new Map([["rating", 1900]]),
      new Set(),
      new Date(),
      new Secretive(),
      () => ({}),
      [],
      [{}, {}],
    ]) {
      assert.throws(() => call(odd), TypeError, `${call} with ${odd}`);
    }
  }
  assert.equal(ladder.standing("ada").rating, 1900);
});

test("what JSON would change is refused, and named", () => {
  const circular = {};
  circular.rating = circular;
  for (const [white, message] of [
    [Promise.resolve({}), /before.white must be an object of fields, not Promise/],
    [{ rating: undefined }, /before.white.rating must be .*, not undefined/],
    [{ rating: () => 1900 }, /before.white.rating must be .*, not function/],
    [{ last_played: NaN }, /before.white.last_played must be .*, not NaN/],
    [{ last_played: Infinity }, /not Infinity/],
    [{ points: 5n }, /before.white.points must be .*, not bigint/],
    [{ badges: [undefined] }, /before.white.badges\[0\]/],
    [{ rating: 1900, toJSON: () => ({}) }, /before.white has a toJSON method/],
    [circular, /before is circular/],
  ]) {
    assert.throws(() => settle({ white, black: {} }, MATCH), { name: "TypeError", message });
  }
  const tags = { White: undefined };
  assert.throws(() => GameRecord.fromGame(new Game(), tags), /tags.White must be a string/);
});

test("JSON text is held to the same shape", () => {
  assert.throws(() => new Ladder().setStanding("ada", "[]"), /standing must not be an array/);
  assert.throws(() => settle('{"white": [], "black": {}}', MATCH), /before.white must not be/);
  assert.throws(() => settle("{", MATCH), { code: "corrupt" });
  assert.deepEqual(settle(JSON.stringify(NEWCOMERS), MATCH), settle(NEWCOMERS, MATCH));
});

test("an option that is undefined has its default", () => {
  const match = { ...MATCH, time: undefined, abandoned: undefined };
  const options = { title: { ...MILL, badge: undefined }, ratings: undefined };
  assert.deepEqual(settle(NEWCOMERS, match, options), settle(NEWCOMERS, MATCH));
  assert.equal(makeRules("six", { flying: undefined }), "six");
  assert.equal(makeRules("standard", Object.create({ pieces: 8 })), "standard,pieces=8");
});

test("a match needs its mode", () => {
  const game = Game.parse("standard; resignation:white");
  assert.throws(() => matchOf(game), /mode must be a string, not undefined/);
  assert.equal(matchOf(game, "computer").mode, "computer");
});

test("a record's warnings go to the console, unless they are taken", (t) => {
  const { mock } = t.mock.method(console, "warn", () => {});
  const [untidy, taken] = ['[Variant "Custom"]\n\n1. d6 *', []];
  readRecords(untidy, { onWarning: (message, line) => taken.push(`line ${line}: ${message}`) });
  assert.deepEqual([taken.length, mock.callCount()], [1, 0]);
  readRecords(untidy);
  GameRecord.parse(untidy);
  const expected = [`merels: ${taken[0]}`];
  assert.deepEqual(
    mock.calls.map((call) => call.arguments),
    [expected, expected],
  );
});

test("a listener that throws is reported, and the rest go on", (t) => {
  const { mock } = t.mock.method(console, "error", () => {});
  const [session, heard, error] = [new Session(), [], new Error("a bug")];
  session.subscribe((events) => {
    if (events.at(-1).side === "white") session.play("f4");
    throw error;
  });
  session.subscribe((events) => heard.push(events.at(-1).move));
  assert.equal(session.play("d6").at(-1).move, "d6");
  assert.deepEqual(heard, ["d6", "f4"]);
  assert.deepEqual(
    mock.calls.map((call) => call.arguments),
    [[error], [error]],
  );
});

test("a time in milliseconds is refused", () => {
  const match = { result: "1-0", mode: "online", time: Date.now() };
  assert.throws(() => settle({ white: {}, black: {} }, match), { code: "out_of_range" });
});

test("a translated badge is not awarded again", () => {
  const title = { ...MILL, badge: { ...MILL.badge, name: "Drei in einer Reihe" } };
  const win = (white) => settle({ white, black: {} }, { result: "1-0", mode: "online" }, { title });
  const fifth = win({ wins: 4 });
  assert.deepEqual(fifth.standings.white.badges, ["Three in a Row"]);
  assert.equal(fifth.awards.find(({ kind }) => kind === "badge").name, "Drei in einer Reihe");
  assert.ok(win(fifth.standings.white).awards.every(({ kind }) => kind !== "badge"));
});

test("a later version's save is not called corrupt", () => {
  for (const kind of [Game, Session, Ladder]) {
    const saved = new kind().toJSON();
    const later = { a_new_field: 0, ...saved, version: saved.version + 1 };
    assert.throws(() => kind.fromJSON(later), { code: "unknown_version" });
  }
});

test("variations nest as deep in an edited record as in a file", () => {
  const record = GameRecord.parse(`d6 ${"(d6 ".repeat(100)}${")".repeat(100)} *`);
  assert.deepEqual(GameRecord.parse(record.toPGN()), record);
});
