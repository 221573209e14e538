// Passes, removals and marks.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as merels from "merels";
import { ENGLISH } from "merels/board";

const { Analyst, Bot, Game, GameRecord, parseMove, Position, Session } = merels;
await merels.init();

const THREE_LINES = "da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2";
const REGIONAL = merels.PRESETS.map(({ name }) => name).slice(7);

test("each move has a kind", () => {
  assert.deepEqual(["d6", "d6-d5xa1", "X A1", "Pass"].map(parseMove), [
    { kind: "place", from: null, to: "d6", captures: [] },
    { kind: "shift", from: "d6", to: "d5", captures: ["a1"] },
    { kind: "removal", from: null, to: null, captures: ["a1"] },
    { kind: "pass", from: null, to: null, captures: [] },
  ]);
  assert.throws(() => parseMove("x"), { code: "bad_move" });
});

test("a game passes only when it is told to, and a position says what is due", () => {
  const game = Game.parse(THREE_LINES);
  const due = ({ marks, mustPass, removalDue, removable }) => [
    marks,
    mustPass,
    removalDue,
    removable,
  ];
  assert.deepEqual(due(new Position()), [[], false, null, []]);
  assert.deepEqual(due(game.position), [["a1", "b2"], true, null, []]);
  assert.throws(() => game.play("xd3"), { code: "must_pass" });
  assert.deepEqual([game.makeForcedPasses(), game.makeForcedPasses()], [1, 0]);
  const expected = [["a1", "b2"], false, "third_line", ["c4", "d3", "d5"]];
  assert.deepEqual(due(game.position), expected);
  assert.deepEqual(due(Position.fromJSON(JSON.stringify(game.position))), expected);
  assert.deepEqual(game.position.after("xd3").marks, ["a1", "b2", "d3"]);
  const { hints } = new Analyst("search:depth=2").analyse(game, 9);
  assert.deepEqual(hints.map(({ move }) => move).sort(), ["xc4", "xd3", "xd5"]);
});

test("the regional options are read and set like the others", () => {
  const { placing_mill, board_full, fly_at } = merels.ruleOptions("dooz");
  assert.deepEqual([placing_mill, board_full, fly_at], ["hand", "remove", 3]);
  assert.equal(merels.makeRules("cham_gonu", { board_full: "both_remove" }), "zhi_qi");
  assert.equal(merels.makeRules("standard", { fly_at: 4 }), "standard,fly_at=4");
  assert.throws(() => merels.makeRules("standard", { fly_at: 5 }), { code: "bad_value" });
});

test("whole games reach a server as they were played, and survive as records", () => {
  const kinds = new Set();
  assert.equal(REGIONAL.length, 9);
  for (const rules of REGIONAL) {
    const [client, server, bot] = [new Session(rules), new Session(rules), new Bot("greedy", 1)];
    while (!client.view().outcome) {
      for (const { kind, side, number, move } of client.play(bot.choose(client.game))) {
        if (kind !== "turn_ended") continue;
        server.playAs(side, number, move);
        kinds.add(parseMove(move).kind);
      }
    }
    assert.deepEqual(server.view(), client.view(), rules);
    const read = GameRecord.parse(GameRecord.fromGame(client.game).toPGN()).toGame();
    assert.equal(`${read}`, `${client.game}`);
  }
  assert.deepEqual([...kinds].sort(), ["pass", "place", "removal", "shift"]);
});

test("the board has words for each regional refusal", () => {
  const flanked = "mul_mulan; .B./B.B/.B./....../.../.../W.B w 3 3 0;";
  for (const [game, move, code] of [
    ["cheng_san_qi; a7 b6 d7 d6 g7xd6", "d6", "marked"],
    [THREE_LINES, "a4", "must_pass"],
    [`${THREE_LINES} pass`, "a4", "removal_required"],
    ["dooz; d6", "pass", "cannot_pass"],
    ["dooz; a7 b6 d7 d6", "g7xd6", "not_from_board"],
    [flanked, "d6", "intervention_captures"],
    [flanked, "d6xg1", "not_flanking"],
    ["standard,blocked=remove; BWB/.../..W/W....W/.../.W./WBB b 0 0 0;", "xe5", "not_blocking"],
  ]) {
    assert.throws(() => Game.parse(game).play(move), { code });
    assert.ok(ENGLISH[`why_${code}`], code);
  }
});
