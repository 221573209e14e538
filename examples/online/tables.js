// The matches that are being played or watched. The referees rule, and this stores and tells.

import { MerelsError, Referee } from "merels";
import { unguessable } from "./store.js";

/** @import { MatchEvent, Side, Terms } from "merels" */
/** @import { Row } from "./store.js" */
/** @typedef {{ send(text: string): void, player: string }} Guest A connection. */
/** @typedef {{ row: Row, referee: Referee | null, guests: Set<Guest>, timer?: NodeJS.Timeout }} Table */

/** @type {Side[]} */
const SIDES = ["white", "black"];
/** The longest wait that a timer takes. An early tick does no harm. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Tables {
  #store;
  /** @type {Map<string, Table>} */
  #open = new Map();
  /** What is to be sent once the open transaction is committed. @type {(() => void)[] | null} */
  #outbox = null;

  /** @param {ReturnType<typeof import("./store.js").openStore>} store */
  constructor(store) {
    this.#store = store;
    // Nobody is charged for the time that the server was down, and nobody is connected yet.
    const [stopped, now] = [store.lastBeat(), Date.now()];
    for (const id of store.liveMatches()) {
      this.#change(this.#find(id), (referee) => [
        ...referee.pause(stopped),
        ...SIDES.flatMap((side) => referee.leave(side, now)),
        ...referee.resume(now),
      ]);
    }
    // Each commit notes the time.
    setInterval(() => this.#afterCommit(() => {}), 1000).unref();
  }

  /**
   * Opens a transaction if none is open, and does `send` once that is on disk. All that arrives
   * together shares one commit. If that fails the process ends, and starts again from what was stored.
   * @param {() => void} send
   */
  #afterCommit(send) {
    if (!this.#outbox) {
      const outbox = /** @type {(() => void)[]} */ ([]);
      this.#outbox = outbox;
      this.#store.begin();
      setImmediate(() => {
        this.#store.commit();
        this.#outbox = null;
        for (const send of outbox) send();
      });
    }
    this.#outbox.push(send);
  }

  /**
   * @param {string} token
   * @param {string} name
   * @param {Guest["send"]} send
   * @returns {Guest}
   */
  signIn(token, name, send) {
    this.#afterCommit(() => send(JSON.stringify([{ kind: "token", token: player.token }])));
    const player = this.#store.signIn(token, name);
    return { player: player.id, send };
  }

  /** Opens a match, and gives its id. */
  create(/** @type {Guest} */ { player: host }, /** @type {Terms} */ given) {
    const terms = JSON.stringify(given);
    const row = { id: unguessable(), host, terms, referee: null, awards: null, rematch: null };
    this.#store.putMatch(row, false);
    return row.id;
  }

  /** Brings `guest` to a match. The first after its host gets the other seat, and the rest watch. */
  join(/** @type {Guest} */ guest, /** @type {string} */ id) {
    const table = this.#find(id);
    table.guests.add(guest);
    if (!table.referee && guest.player !== table.row.host) {
      const [{ rules, ...terms }, pair] = [
        JSON.parse(table.row.terms),
        [table.row.host, guest.player],
      ];
      const [white, black] = Math.random() < 0.5 ? pair : pair.reverse();
      table.referee = new Referee(rules, {
        ...terms,
        players: { white, black },
        now_ms: Date.now(),
      });
      this.#save(table);
    }
    this.#describe(table);
    this.#notePresence(table);
    return table;
  }

  part(/** @type {Guest} */ guest, /** @type {Table} */ table) {
    table.guests.delete(guest);
    this.#notePresence(table);
  }

  /** Gives the referee a message. The side comes from the guest's token, and never from the message. */
  receive(/** @type {Guest} */ guest, /** @type {Table} */ table, /** @type {string} */ text) {
    const reply = this.#change(table, (referee) => {
      try {
        return referee.receive(sideOf(guest, table), text, Date.now());
      } catch (error) {
        if (!(error instanceof MerelsError)) throw error;
        return [{ kind: "refused", code: error.code, sent: text }];
      }
    });
    if (reply.length > 0) this.#send([guest], reply);
  }

  #find(/** @type {string} */ id) {
    const row = this.#open.has(id) ? undefined : this.#store.match(id);
    const referee = row?.referee ? Referee.fromJSON(row.referee) : null;
    if (row) this.#open.set(id, { row, referee, guests: new Set() });
    return /** @type {Table} */ (this.#open.get(id));
  }

  #notePresence(/** @type {Table} */ table) {
    const present = [...table.guests].map((guest) => sideOf(guest, table));
    this.#change(table, (referee) =>
      SIDES.flatMap((side) =>
        referee[present.includes(side) ? "comeBack" : "leave"](side, Date.now()),
      ),
    );
  }

  /**
   * Calls the referee. If that changes the match, it is stored and everyone is told. Otherwise the
   * events are returned, for whoever asked.
   * @param {Table} table
   * @param {(referee: Referee) => MatchEvent[]} call
   */
  #change(table, call) {
    const { referee } = table;
    const revision = referee?.revision;
    const events = referee ? call(referee) : [];
    const hasChanged = referee?.revision !== revision;
    if (hasChanged) {
      this.#send(table.guests, events);
      if (events.some(({ kind }) => kind === "rematch_agreed")) this.#beginRematch(table);
      this.#save(table);
      if (table.row.awards || table.row.rematch) this.#describe(table);
    }
    this.#setTimer(table);
    return hasChanged ? [] : events;
  }

  /** Stores a match, and settles it in the same transaction if it has ended. */
  #save(/** @type {Table} */ { row, referee }) {
    const saved = /** @type {Referee} */ (referee).toJSON();
    const [match, players] = [row.awards ? null : referee?.match, saved.terms.players];
    if (match && players) row.awards = JSON.stringify(this.#store.pay(players, match));
    row.referee = JSON.stringify(saved);
    this.#store.putMatch(row, saved.stage === "starting" || saved.stage === "playing");
  }

  #beginRematch(/** @type {Table} */ { row, referee }) {
    const next = { ...row, id: unguessable(), awards: null, rematch: null };
    this.#save({ row: next, referee: referee?.rematch() ?? null, guests: new Set() });
    row.rematch = next.id;
  }

  /** One timer serves a match. One that has neither a deadline nor a guest need not stay in memory. */
  #setTimer(/** @type {Table} */ table) {
    clearTimeout(table.timer);
    const deadline = table.referee?.deadlineMs ?? null;
    const tick = () => this.#change(table, (referee) => referee.tick(Date.now()));
    if (deadline !== null)
      table.timer = setTimeout(tick, Math.min(deadline - Date.now(), LONGEST_TIMER_MS));
    else if (table.guests.size === 0) this.#open.delete(table.row.id);
  }

  /** Tells each guest who plays, how they stand, and which side is the guest's own. */
  #describe(/** @type {Table} */ table) {
    const ids = table.referee?.terms.players;
    const players = ids && {
      white: this.#store.player(ids.white),
      black: this.#store.player(ids.black),
    };
    const { id, rematch } = table.row;
    const [terms, awards] = [JSON.parse(table.row.terms), JSON.parse(table.row.awards ?? "[]")];
    const facts = { kind: "table", id, terms, players, awards, rematch };
    for (const guest of table.guests)
      this.#send([guest], [{ ...facts, side: sideOf(guest, table) }]);
  }

  #send(/** @type {Iterable<Guest>} */ guests, /** @type {object[]} */ events) {
    const [text, all] = [JSON.stringify(events), [...guests]];
    this.#afterCommit(() => {
      for (const guest of all) guest.send(text);
    });
  }
}

function sideOf(/** @type {Guest} */ { player }, /** @type {Table} */ { referee }) {
  const players = referee?.terms.players;
  return SIDES.find((side) => players?.[side] === player) ?? null;
}
