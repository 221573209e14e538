// How many live matches examples/online holds. The players run here too, on the same cores.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Bot, Game } from "../bindings/js/dist/node.js";
import { Server } from "../examples/online/tests/harness.js";

const { WebSocket } = createRequire(new URL("../examples/online/", import.meta.url))("ws");

/** Each match makes a move this often on average, as in a game of a minute a side. */
const PACE_MS = 2000;
const SECONDS = 30;
const TERMS = { clock: { initial_ms: 600_000, increment_ms: 2000 } };

const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Whole games, so that the players need no rules while they are timed. */
const scripts = Array.from({ length: 50 }, (_, seed) => {
  const [game, bot] = [new Game(), new Bot("level:2", seed)];
  while (!game.outcome) game.play(bot.choose(game));
  return game.moves;
});

/** Gives a connection and its `table` event. */
function connect(url, hello) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url).on("error", reject);
    socket.on("open", () => socket.send(JSON.stringify({ name: "Player", ...hello })));
    socket.on("message", function greeted(data) {
      const [table] = JSON.parse(data);
      if (table.kind === "table") resolve([socket.off("message", greeted), table]);
    });
  });
}

/** Plays matches one after another. Until `run` is timing, it hurries to some way into the first. */
async function keepPlaying(url, run, onReady) {
  for (let hurried = Math.random() * 40; !run.isOver; hurried = 0) {
    const [host, { id }] = await connect(url, { terms: TERMS });
    const [guest, { side }] = await connect(url, { match: id });
    const sockets = side === "white" ? [guest, host] : [host, guest];
    // A client asks for the state after ten seconds without one, which this pace never reaches.
    for (const [revision, move] of scripts[Math.floor(Math.random() * scripts.length)].entries()) {
      if (revision >= hurried) {
        onReady();
        await sleep(PACE_MS * 2 * Math.random());
      }
      if (run.isOver) break;
      const [socket, began] = [sockets[revision % 2], performance.now()];
      socket.send(JSON.stringify({ kind: "move", move, revision }));
      await new Promise((resume, reject) => {
        socket.on("message", function heard(data) {
          if (data.includes('"refused"')) reject(new Error(`${data}`));
          else if (data.includes(`"number":${revision + 1}}`)) resume(socket.off("message", heard));
        });
      });
      run.times?.push(performance.now() - began);
    }
    for (const socket of sockets) socket.close();
  }
}

for (const matches of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2000, 4000]) {
  const [server, run, all] = [await new Server().start(), {}, []];
  while (all.length < matches) {
    const start = () => new Promise((ready) => all.push(keepPlaying(server.url, run, ready)));
    await Promise.all(Array.from({ length: 20 }, start));
  }
  await sleep(2 * PACE_MS);
  run.times = [];
  await sleep(1000 * SECONDS);
  const times = run.times.toSorted((a, b) => a - b);
  const memory = readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(
    /VmHWM:\s+(\d+)/,
  )[1];
  run.isOver = true;
  await Promise.all(all);
  await server.close();
  const [median, usual, longest] = [0.5, 0.99, 1].map((share) =>
    times[Math.ceil(share * times.length) - 1].toFixed(1),
  );
  console.log(
    `${matches} matches, ${Math.round(times.length / SECONDS)} moves a second, ${Math.round(memory / 1024)} MiB: ` +
      `median ${median} ms, 99 in 100 within ${usual} (target 50), longest ${longest}.`,
  );
}
