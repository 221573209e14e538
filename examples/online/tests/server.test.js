import assert from "node:assert/strict";
import { test } from "node:test";
import Database from "libsql";
import { meet, Player, Server, until } from "./harness.js";

const BLITZ = { clock: { initial_ms: 300_000 } };

async function started(context, ...names) {
  const server = await new Server().start();
  context.after(() => server.close());
  return [server, ...names.map((name) => new Player(server, name))];
}

async function play(pair, moves) {
  for (const [index, move] of moves.split(" ").entries()) {
    pair[index % 2].client.play(move);
    pair[index % 2].flush();
    await until(() => pair.every((it) => it.heard.state.state.game.moves.length > index));
  }
}

async function send(player, kind, answer) {
  player.client.send(kind);
  player.flush();
  await until(() => player.heard[answer]);
}

test("a flag falls by the server's own timer, pays once, and a rematch swaps the colours", async (context) => {
  const [, ...players] = await started(context, "Ada", "Bo");
  const [white, black] = await meet(players, { clock: { initial_ms: 200 } });
  await play([white, black], "d6 f4");
  await until(() => black.heard.table.awards.length > 0);
  assert.deepEqual(black.heard.ended.outcome, { winner: "black", reason: "timeout" });

  await send(white, "rematch", "rematch_asked");
  await send(black, "rematch", "rematch_agreed");
  await until(() => black.heard.table.rematch);
  await black.connect({ match: black.heard.table.rematch });
  const { side, players: seated } = black.heard.table;
  assert.deepEqual(
    [side, seated.white.standing.points, seated.black.standing.points],
    ["white", 18, 3],
  );
});

test("the fifth win earns the badge, and an aborted match nothing", async (context) => {
  const [, ada, bo] = await started(context, "Ada", "Bo");
  await meet([ada, bo], BLITZ);
  await send(bo, "resign", "aborted");
  for (let wins = 0; wins < 5; wins++) {
    await play(await meet([ada, bo], BLITZ), "d6 f4");
    await send(bo, "resign", "ended");
  }
  await until(() => ada.heard.table.awards.length > 0);
  const { points, badges } = ada.heard.table.players[ada.heard.table.side].standing;
  assert.deepEqual([points, badges], [90, ["Three in a Row"]]);
});

test("only its token holds a seat, and the server's downtime is nobody's", async (context) => {
  const [server, ada, bo, namesake] = await started(context, "Ada", "Bo", "Ada");
  const [white, black] = await meet([ada, bo], { clock: { initial_ms: 3000 } });
  const match = ada.heard.table.id;
  await namesake.connect({ match, token: ada.heard.table.players.white.id });
  namesake.socket.send('{"kind": "resign", "revision": 0}');
  await until(() => namesake.heard.refused);
  assert.deepEqual([namesake.heard.table.side, namesake.heard.refused.code], [null, "not_seated"]);

  await play([white, black], "d6 f4");
  await server.kill();
  await new Promise((resume) => setTimeout(resume, 3000));
  await server.start();
  await white.connect({ match });
  await until(() => white.heard.state);
  const { stage, is_away } = white.client.status(Date.now());
  assert.deepEqual(
    [white.heard.table.side, stage, is_away],
    ["white", "playing", { white: false, black: true }],
  );
});

test("what is past a limit or makes no sense closes only its own connection", async (context) => {
  const [server, ada, bo, other] = await started(context, "Ada", "Bo", "Cy");
  await meet([ada, bo], BLITZ);
  for (const [hello, reason] of [
    [{ match: "nowhere" }, /no such match/],
    [{ terms: { rules: "chess♟" } }, /chess/],
    [{ terms: { clock: { initial_ms: -1 } } }, /clock/],
    [{ terms: {} }, /needs a clock/],
    [{ terms: { ...BLITZ, takebacks: 1 } }, /the terms are/],
    [{ terms: {}, name: "x".repeat(25) }, /1 to 24/],
    [{ terms: {}, token: { toString: 1 } }, /primitive/],
  ]) {
    await other.connect(hello);
    assert.match(other.heard.close.reason, reason);
  }
  for (const [texts, code] of [
    [["x".repeat(1025)], 1009],
    [Array(100).fill("{}"), 1008],
  ]) {
    await other.connect({ match: ada.heard.table.id });
    for (const text of texts) other.socket.send(text);
    await until(() => other.heard.close);
    assert.equal(other.heard.close.code, code);
  }
  assert.equal((await fetch(`${server.url}merels/..%2f..%2fpackage.json`)).status, 404);
  await send(ada, "abort", "aborted");
});

const KILLS = Number(process.env.KILLS ?? 12);

test(`killed ${KILLS} times in mid-play, it loses no acknowledged move and pays each match once`, async (context) => {
  const [server, ...players] = await started(context, ..."abcdefghijklmnop");
  const pairs = Array.from({ length: 8 }, (_, index) => players.slice(2 * index, 2 * index + 2));
  /** For each match, the longest game that any player has been told of. */
  const acknowledged = new Map();
  let isPlaying = false;
  for (const player of players) {
    player.listener = (events) => {
      const [id, state] = [player.heard.table?.id, events.findLast((it) => it.state)?.state];
      if (state?.game.moves.length > (acknowledged.get(id)?.length ?? 0))
        acknowledged.set(id, state.game.moves);
      if (isPlaying) player.move();
    };
  }
  const total = () => [...acknowledged.values()].flat().length;
  let unanswered = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const seat = async (pair) => {
      const [match, isOver] = [pair[0].heard.table?.id, pair[0].client?.view().outcome];
      if (!match || (isOver && pair[0].heard.state.state.stage === "finished"))
        return meet(pair, { rules: "six", clock: { initial_ms: 600_000 } });
      const before = acknowledged.get(match) ?? [];
      await Promise.all(pair.map((player) => player.connect({ match })));
      await until(() => pair.every((player) => player.heard.state));
      assert.deepEqual(pair[0].heard.state.state.game.moves.slice(0, before.length), before);
    };
    await Promise.all(pairs.map(seat));
    const goal = total() + 40 + Math.random() * 120;
    isPlaying = true;
    for (const player of players) player.move();
    await until(
      () => total() >= goal || players.every((it) => it.heard.ended || it.client.view().outcome),
    );
    await server.kill();
    isPlaying = false;
    await until(() => players.every((player) => player.heard.close));
    unanswered += players.filter(
      (it) => it.client.game.moves.length > it.heard.state.state.game.moves.length,
    ).length;
    if (kill < KILLS - 1) await server.start();
  }

  const db = new Database(server.database);
  const expected = new Map();
  let finished = 0;
  for (const { id, referee, awards } of db
    .prepare("SELECT * FROM matches WHERE referee NOT NULL")
    .all()) {
    const [saved, told] = [JSON.parse(referee), acknowledged.get(id) ?? []];
    assert.deepEqual(saved.game.moves.slice(0, told.length), told);
    assert.equal(awards !== null, saved.stage === "finished");
    finished += Number(awards !== null);
    for (const { side, points } of JSON.parse(awards ?? "[]").filter(
      (it) => it.kind === "points",
    )) {
      const player = saved.terms.players[side];
      expected.set(player, (expected.get(player) ?? 0) + points);
    }
  }
  for (const { id, standing } of db.prepare("SELECT * FROM players").all())
    assert.equal(JSON.parse(standing).points, expected.get(id));
  assert.ok(unanswered > 0 && finished > 0);
  context.diagnostic(
    `${total()} moves acknowledged, ${unanswered} in flight at a kill, ${finished} matches paid`,
  );
});
