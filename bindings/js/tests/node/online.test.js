// Online matches as JavaScript has them. Their own crate tests the rulings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client, init, Referee } from "merels";

await init();

const testdata = process.env.TESTDATA ?? join(import.meta.dirname, "../../../../testdata");

test("the vectors hold", () => {
  for (const line of readFileSync(join(testdata, "referee.jsonl"), "utf8").trim().split("\n")) {
    const { name, new: opening, calls } = JSON.parse(line);
    const { kind: _, rules, ...terms } = opening;
    const referee = new Referee(rules, terms);
    for (const { request, events, reply, error } of calls) {
      const { kind, ...given } = request;
      const member = kind.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
      const call = () =>
        "now_ms" in given ? referee[member](...Object.values(given)) : referee[member];
      if (error) assert.throws(call, { code: error }, name);
      else if (events)
        assert.deepEqual(
          call().filter((it) => it.kind !== "state"),
          events,
          name,
        );
      else assert.deepEqual(call(), reply, name);
    }
  }
});

test("whatever a peer sends is refused with a code, and a host's mistake is a TypeError", () => {
  const referee = new Referee();
  for (const sent of [undefined, null, 5, [], "\ud800", new Uint8Array([255]), { kind: "\ud800" }])
    assert.throws(() => referee.receive("white", sent, 0), { code: "bad_message" });
  for (const call of [
    () => referee.tick(),
    () => referee.tick(Number.NaN),
    () => new Referee("six", { graceMs: 1 }),
    () => new Referee("six", { grace_ms: Number.NaN }),
    () => new Referee("six", { clock: { initialMs: 1 } }),
    () => new Client(),
  ])
    assert.throws(call, (error) => error instanceof TypeError || error.code === "corrupt");
});

test("a referee that was put away goes on, and gives a record and a rematch", () => {
  const referee = new Referee("six", {
    clock: { days_per_move: 1 },
    players: { white: "ada", black: "bo" },
  });
  const sent = new TextEncoder().encode('{"kind": "move", "move": "d6", "revision": 0}');
  referee.receive("white", sent, 0.5);
  for (let i = 0; i < 5000; i++) new Referee();
  assert.match(referee.record().toPGN(), /\[White "ada"\].*d6 \{\[%clk 24:00:00\]\}/s);
  assert.equal(Referee.fromJSON(JSON.stringify(referee)).rematch().terms.players.white, "bo");
});
