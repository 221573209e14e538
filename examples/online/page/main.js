// The page's connection. The client keeps the game and the clocks, and the board draws it.

import "merels/board";
import { Client, init, PRESETS } from "merels";
import { byId, drawStatus, drawTable } from "./draw.js";

/** @import { TableEvent } from "./draw.js" */

/** The server closes with this code if to come back would not help. */
const POLICY = 1008;

const board = /** @type {import("merels/board").MerelsBoard} */ (
  document.querySelector("merels-board")
);
const lobby = /** @type {HTMLFormElement} */ (byId("lobby"));
/** @type {Client | undefined} */
let client;
/** @type {WebSocket | undefined} */
let socket;
let problem = "";
/** @type {TableEvent | undefined} */
let table;

function update() {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  for (const message of isOpen ? (client?.outgoing(Date.now()) ?? []) : [])
    socket?.send(JSON.stringify(message));
  drawStatus(client, table, problem);
}

function sit(/** @type {TableEvent} */ event) {
  if (event.rematch) return location.replace(`#${event.rematch}`);
  table = event;
  history.replaceState(null, "", `#${event.id}`);
  drawTable(event);
  if (client || !event.players) return;
  client = new Client(event.side);
  client.subscribe(update);
  board.source = client;
}

/** @param {object} [terms] Those of a new match, unless the address names one. */
function connect(terms) {
  const opened = new WebSocket(location.origin.replace("http", "ws"));
  opened.onopen = () => {
    const [token, name] = [localStorage.getItem("token"), localStorage.getItem("name")];
    opened.send(JSON.stringify({ token, name, match: location.hash.slice(1), terms }));
    [socket, problem] = [opened, ""];
    client?.reconnect();
  };
  opened.onmessage = ({ data }) => {
    const events = JSON.parse(data);
    for (const event of events) {
      if (event.kind === "token") localStorage.setItem("token", event.token);
      if (event.kind === "table") sit(event);
    }
    client?.receive(events, Date.now());
  };
  opened.onclose = ({ code, reason }) => {
    problem =
      code === POLICY ? `The server refuses: ${reason}.` : "The connection is lost. Trying again…";
    if (code !== POLICY) setTimeout(() => connect(terms), 500 + 1000 * Math.random());
  };
}

// Without this, the board would start a game of its own.
board.view = null;
// Nothing can arrive too early, since it connects only once it can take it, and then asks for the state.
await init();
setInterval(update, 100);
addEventListener("hashchange", () => location.reload());

const fields = /** @type {any} */ (lobby.elements);
fields.rules.append(...PRESETS.map(({ name, description }) => new Option(description, name)));
fields.player.value = localStorage.getItem("name") ?? "";
byId("terms").hidden = location.hash !== "";
lobby.onsubmit = (event) => {
  event.preventDefault();
  lobby.hidden = true;
  localStorage.setItem("name", fields.player.value);
  connect({
    rules: fields.rules.value,
    clock: JSON.parse(fields.clock.value),
    rated: fields.rated.checked,
  });
};
if (location.hash && fields.player.value) connect();
else lobby.hidden = false;
