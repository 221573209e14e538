// All that is around the board. Names go in as text, and never as markup.

/** @import { Award, BySide, Client, MatchStatus, MessageKind, Side, Terms } from "merels" */
/** @import { Player } from "../store.js" */
/**
 * @typedef {object} TableEvent The server's own event, which says who plays.
 * @property {string} id
 * @property {Terms} terms
 * @property {Side | null} side
 * @property {BySide<Player>} [players]
 * @property {Award[]} awards
 * @property {string | null} rematch
 */

/** @type {Side[]} */
const SIDES = ["white", "black"];
/** @type {[MessageKind, string][]} */
const ACTIONS = [
  ["abort", "Abort"],
  ["resign", "Resign"],
  ["offer_draw", "Offer a draw"],
  ["ask_takeback", "Ask for a takeback"],
  ["accept_draw", "Accept the draw"],
  ["decline_draw", "Decline the draw"],
  ["grant_takeback", "Grant the takeback"],
  ["refuse_takeback", "Refuse the takeback"],
  ["rematch", "Rematch"],
];

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

const make = (/** @type {string} */ tag, /** @type {string} */ text) =>
  Object.assign(document.createElement(tag), { textContent: text });

const buttons = new Map(
  ACTIONS.map(([kind, label]) => [kind, Object.assign(make("button", label), { hidden: true })]),
);
byId("actions").append(...buttons.values());

function shown(/** @type {number | null} */ ms) {
  if (ms === null) return "";
  const seconds = Math.ceil(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .map((part) => `${part}`.padStart(2, "0"))
    .join(":")
    .replace(/^00:0?/, "");
}

export function drawTable(/** @type {TableEvent} */ { terms, players, side: own, awards }) {
  Object.assign(byId("link"), { value: location.href });
  byId("invitation").hidden = Boolean(players);
  byId("summary").textContent =
    `${terms.rated ? "Rated" : "Casual"}, under the rules ${terms.rules}.`;
  if (!players) return;
  const lines = SIDES.map((side) => {
    const { name, standing } = players[side];
    byId(side).textContent = side === own ? `${name} (you)` : name;
    const gained = awards.flatMap((it) =>
      it.side === side && it.kind === "points" ? ` (+${it.points})` : [],
    );
    const rating =
      standing.rating === undefined ? "unrated" : `rating ${Math.round(standing.rating)}`;
    const facts = [`${standing.points ?? 0} points${gained}`, rating, ...(standing.badges ?? [])];
    return make("li", `${name}: ${facts.join(", ")}`);
  });
  byId("standings").replaceChildren(...lines);
}

function notices(/** @type {MatchStatus} */ status, /** @type {BySide<Player>} */ players) {
  const about = (/** @type {Side} */ side) => [
    status.is_away[side] && !status.outcome && `is away. ${shown(status.grace_ms[side])}`,
    status.takeback_request === side && "asks for a takeback.",
    status.wants_rematch[side] && "would like a rematch.",
  ];
  return [
    status.stage === "aborted" && "The match was aborted, and does not count.",
    status.first_move_ms !== null && `Time for the first move: ${shown(status.first_move_ms)}.`,
    ...SIDES.flatMap((side) => about(side).map((text) => text && `${players[side].name} ${text}`)),
  ];
}

/**
 * @param {Client | undefined} client
 * @param {TableEvent | undefined} table
 * @param {string} problem
 */
export function drawStatus(client, table, problem) {
  const status = client?.status(Date.now());
  const all = [problem, ...(status && table?.players ? notices(status, table.players) : [])];
  const notice = all.filter(Boolean).join(" ");
  // A screen reader would read it again each time that it was set.
  if (byId("notice").textContent !== notice) byId("notice").textContent = notice;
  byId("match").hidden = !status;
  if (!status) return;
  for (const side of SIDES) {
    byId(`${side}-clock`).textContent = shown(status.remaining_ms[side]);
    byId(`${side}-clock`).classList.toggle("running", status.running === side);
  }
  for (const [kind, button] of buttons) {
    const isAnswered = kind === "offer_draw" && status.draw_offer !== null;
    button.hidden = !table?.side || !status.allowed[table.side].includes(kind) || isAnswered;
    button.onclick = () =>
      (kind !== "resign" || confirm("Resign this match?")) && client?.send(kind);
  }
}
