// A server of one's own on loopback, and players that need no browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, init } from "merels";
import { WebSocket } from "ws";

await init();

export class Server {
  folder = mkdtempSync(join(tmpdir(), "merels-online-"));
  database = join(this.folder, "matches.db");
  port = 0;

  /** After a kill, it comes back on the same port. */
  async start() {
    const flags = ["--port", `${this.port}`, "--database", this.database];
    const script = join(import.meta.dirname, "../server.js");
    this.process = spawn(process.execPath, [script, ...flags], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.exit = once(this.process, "exit");
    const [line] = await Promise.race([once(this.process.stdout, "data"), this.exit]);
    this.url = `${line}`.match(/http\S+/)[0];
    this.port = Number(new URL(this.url).port);
    return this;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.exit;
  }

  async close() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

export async function until(holds, ms = 20_000) {
  for (const began = Date.now(); !holds(); await new Promise((resume) => setTimeout(resume, 2))) {
    if (Date.now() - began > ms) throw new Error(`still waiting for ${holds}`);
  }
}

export class Player {
  /** The latest event of each kind. */
  heard = {};
  /** Is told of each list of events. */
  listener = () => {};

  constructor(server, name) {
    Object.assign(this, { server, name });
  }

  /** Joins a match by its id, or opens one by its terms, and waits to hear of it or to be refused. */
  async connect(where) {
    if (where.match !== this.heard.table?.id || where.terms) this.client = undefined;
    this.heard = { token: this.heard.token };
    const socket = new WebSocket(this.server.url);
    this.socket
      ?.removeAllListeners()
      .on("error", () => {})
      .close();
    this.socket = socket;
    socket.on("error", () => {});
    socket.on("close", (code, reason) => {
      this.heard.close = { code, reason: `${reason}` };
    });
    socket.on("message", (data) => this.#hear(`${data}`));
    await once(socket, "open");
    socket.send(JSON.stringify({ token: this.heard.token?.token, name: this.name, ...where }));
    this.client?.reconnect();
    await until(() => this.heard.table || this.heard.close);
    return this.heard.table?.id;
  }

  #hear(text) {
    const events = JSON.parse(text);
    for (const event of events) this.heard[event.kind] = event;
    if (this.heard.table?.players) this.client ??= new Client(this.heard.table.side);
    this.client?.receive(text, Date.now());
    this.listener(events);
    this.flush();
  }

  flush() {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    for (const message of this.client?.outgoing(Date.now()) ?? [])
      this.socket.send(JSON.stringify(message));
  }

  /** Plays a random move, if it is this player's turn. */
  move() {
    if (["wait", "game_over", undefined].includes(this.client?.view().prompt)) return false;
    const moves = this.client.game.legalMoves();
    this.client.play(moves[Math.floor(Math.random() * moves.length)]);
    this.flush();
    return true;
  }
}

/** Seats two players in a new match, and gives them as White and Black. */
export async function meet(pair, terms) {
  const match = await pair[0].connect({ terms });
  await pair[1].connect({ match });
  await until(() => pair.every((player) => player.heard.state));
  return pair[0].heard.table.side === "white" ? pair : pair.toReversed();
}
