// Serves the page, and takes each connection to its match.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { init, Referee } from "merels";
import { WebSocketServer } from "ws";
import { openStore } from "./store.js";
import { Tables } from "./tables.js";

/** @import { WebSocket } from "ws" */

const MESSAGE_BYTES = 1024;
/** A connection may send this many messages at once, and then ten a second. */
const BURST = 40;
const REFILL_MS = 100;
const NAME = /^[^\p{Cc}\p{Cs}]{1,24}$/u;
/** One that reads so slowly that this much is waiting for it is dropped. */
const BACKLOG_BYTES = 1_000_000;
/** One that has not said hello or answered a ping after this long is dropped. */
const PING_MS = 15_000;
/** The close code of WebSockets for a broken rule. The page does not come back after one. */
const POLICY = 1008;

const { values: options } = parseArgs({
  options: {
    host: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "8080" },
    database: { type: "string", default: "matches.db" },
  },
});

/** The files are listed at the start, so that no request's path ever reaches the disk. */
const files = new Map();
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
for (const [prefix, url] of [
  ["/", "./page/"],
  ["/merels/", import.meta.resolve("merels")],
]) {
  const folder = fileURLToPath(new URL(".", new URL(url, import.meta.url)));
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const [type, path] = [TYPES[extname(name)], prefix + name.replaceAll(sep, "/")];
    if (type)
      files.set(path.replace("index.html", ""), { type, body: readFileSync(join(folder, name)) });
  }
}

await init();
const store = openStore(options.database);
const tables = new Tables(store);

/**
 * Reads a connection's first message: `{ token, name }`, with a `match` to join or the `terms` of a
 * new one. It changes nothing, so whatever it throws is the sender's fault.
 * @param {string} text
 */
function readHello(text) {
  const { token, name, match, terms } = JSON.parse(text) ?? {};
  if (typeof name !== "string" || !NAME.test(name.trim()))
    throw new Error("a name has 1 to 24 characters");
  const hello = { token: String(token), name: name.trim(), match: String(match ?? "") };
  if (hello.match && !store.match(hello.match)) throw new Error("there is no such match");
  if (hello.match) return hello;
  const { rules, clock, rated, ...others } = terms;
  const checked = new Referee(rules, { clock, rated }).terms;
  if (Object.keys(others).length > 0) throw new Error("the terms are rules, clock and rated");
  // Otherwise a loser could wait until the winner leaves.
  if (checked.rated && !checked.clock) throw new Error("a rated match needs a clock");
  return { ...hello, terms: checked };
}

/**
 * @param {WebSocket} socket
 * @param {{ token: string, name: string, match: string, terms?: import("merels").Terms }} hello
 */
function greet(socket, { token, name, match, terms }) {
  const send = (/** @type {string} */ text) =>
    socket.bufferedAmount > BACKLOG_BYTES ? socket.terminate() : socket.send(text);
  const guest = tables.signIn(token, name, send);
  return { guest, table: tables.join(guest, terms ? tables.create(guest, terms) : match) };
}

function serve(/** @type {WebSocket} */ socket) {
  /** @type {ReturnType<typeof greet> | undefined} */
  let seat;
  let [allowance, lastMs, isAlive] = [BURST, performance.now(), true];
  const pings = setInterval(() => {
    if (isAlive && seat) socket.ping();
    else socket.terminate();
    isAlive = false;
  }, PING_MS);
  socket.on("pong", () => {
    isAlive = true;
  });
  socket.on("message", (data) => {
    const now = performance.now();
    [allowance, lastMs] = [Math.min(BURST, allowance + (now - lastMs) / REFILL_MS) - 1, now];
    if (allowance < 0) socket.close(POLICY, "too many messages");
    if (socket.readyState !== socket.OPEN) return;
    if (seat) return tables.receive(seat.guest, seat.table, String(data));
    let hello;
    try {
      hello = readHello(String(data));
    } catch (error) {
      // A reason may have 123 bytes.
      const reason = /** @type {Error} */ (error).message.replace(/[^ -~]/g, "?").slice(0, 123);
      return socket.close(POLICY, reason);
    }
    seat = greet(socket, hello);
  });
  // An error, such as a message that is too long, closes the connection by itself.
  socket.on("error", () => {});
  socket.on("close", () => {
    clearInterval(pings);
    if (seat) tables.part(seat.guest, seat.table);
  });
}

const server = createServer((request, response) => {
  const file = files.get(request.url?.split("?")[0]);
  response.writeHead(file ? 200 : 404, { "content-type": file?.type ?? "text/plain" });
  response.end(file?.body ?? "Not found");
});
new WebSocketServer({ server, maxPayload: MESSAGE_BYTES }).on("connection", serve);
server.listen(Number(options.port), options.host, () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Open http://${options.host}:${port}/`);
});
