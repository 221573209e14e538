import { received, text } from "./arguments.js";
import { caller, open, type Reply, type Request } from "./call.js";
import { checked, json, known } from "./data.js";
import { Game } from "./game.js";
import { RawObject } from "./generated/merels.js";
import { GameRecord } from "./records.js";
import { type Slot, savedSlot } from "./slot.js";
import type {
  BySide,
  Clock,
  Match,
  MatchEvent,
  MatchStatus,
  Message,
  SavedReferee,
  Side,
  Terms,
} from "./types.js";

const call = caller<"Referee">();

/** About what one takes in the module in mid-game. */
const BYTES = 20_000;
const OPTIONS = [
  "clock",
  "rated",
  "players",
  "first_move_ms",
  "grace_ms",
  "draw_offers",
  "takebacks",
  "now_ms",
];
const storage = {
  save: (raw: RawObject) => raw.call('{"kind":"save"}'),
  load: (saved: string) => open({ kind: "saved_referee", saved }),
};

/** A match's terms. What is left out has its usual value. */
export interface RefereeOptions {
  clock?: Clock | null;
  rated?: boolean;
  /** The host's names for the players, which everyone who watches is sent. */
  players?: BySide<string> | null;
  first_move_ms?: number;
  grace_ms?: number;
  draw_offers?: number;
  takebacks?: number;
  /** When the wait for the first move begins. By default, when it is first told the time. */
  now_ms?: number;
}

/**
 * Rules on one match. It has no timer, socket or clock: give it messages and the time. After a call
 * that changes its `revision`, store it, send the events to everyone, and set a timer for `deadlineMs`.
 */
export class Referee {
  readonly #slot: Slot<RawObject>;

  constructor(rules?: string, options?: RefereeOptions);
  /** @internal */
  constructor(raw: RawObject);
  constructor(from: string | RawObject = "standard", options: RefereeOptions = {}) {
    const terms = checked(known(options, ...OPTIONS), "options", { lists: [], optional: OPTIONS });
    const raw =
      from instanceof RawObject
        ? from
        : open({ kind: "referee", rules: text(from, "rules"), ...terms });
    this.#slot = savedSlot(raw, BYTES, storage);
    Object.freeze(this);
  }

  /** Takes what `toJSON` gave, or its text. */
  static fromJSON(saved: SavedReferee | string): Referee {
    return new Referee(storage.load(json(saved, "saved")));
  }

  #call<Made extends Request<"Referee">>(request: Made): Reply<"Referee", Made> {
    return call(this.#slot.raw, request);
  }

  /** Takes a message from a side, or with null from a spectator. A retry has no events. */
  receive(side: Side | null, message: Message | string | Uint8Array, nowMs: number): MatchEvent[] {
    return this.#call({ kind: "receive", side, message: received(message), now_ms: nowMs });
  }

  /** Tells it the time. There are no events unless its deadline has come. */
  tick(nowMs: number): MatchEvent[] {
    return this.#call({ kind: "tick", now_ms: nowMs });
  }

  /** A side has left, and its grace period begins. */
  leave(side: Side, nowMs: number): MatchEvent[] {
    return this.#call({ kind: "leave", side, now_ms: nowMs });
  }

  comeBack(side: Side, nowMs: number): MatchEvent[] {
    return this.#call({ kind: "come_back", side, now_ms: nowMs });
  }

  /** Gives a side back up to `ms` of its present turn, or else of its last. */
  creditLag(side: Side, ms: number, nowMs: number): MatchEvent[] {
    return this.#call({ kind: "credit_lag", side, ms, now_ms: nowMs });
  }

  /** Stops all time, for the host's own downtime. */
  pause(nowMs: number): MatchEvent[] {
    return this.#call({ kind: "pause", now_ms: nowMs });
  }

  resume(nowMs: number): MatchEvent[] {
    return this.#call({ kind: "resume", now_ms: nowMs });
  }

  /** The time that a side has, if there is a clock. */
  remainingMs(side: Side, nowMs: number): number | null {
    return this.#call({ kind: "remaining_ms", side, now_ms: nowMs });
  }

  status(nowMs: number): MatchStatus {
    return this.#call({ kind: "status", now_ms: nowMs });
  }

  /** When to call `tick`, if time can end the match. It is 0 until it is told the time. */
  get deadlineMs(): number | null {
    return this.#call({ kind: "deadline_ms" });
  }

  /** How many times it has changed. */
  get revision(): number {
    return this.#call({ kind: "revision" });
  }

  get terms(): Terms {
    return this.#call({ kind: "terms" });
  }

  /** A copy of the game. An aborted match leaves it unfinished. */
  get game(): Game {
    return Game.fromJSON(JSON.stringify(this.#call({ kind: "save_game" })));
  }

  /** What to `settle`, if the match is rated and finished. */
  get match(): Match | null {
    return this.#call({ kind: "match" });
  }

  /** The game so far, with the players, `TimeControl` and `[%clk]`. */
  record(): GameRecord {
    return GameRecord.fromJSON(this.#call({ kind: "record" }));
  }

  /** A new match on the same terms, in which the players have swapped colours. */
  rematch(): Referee {
    return Referee.fromJSON(JSON.stringify(this.#call({ kind: "rematch" })));
  }

  toJSON(): SavedReferee {
    return this.#call({ kind: "save" }) as SavedReferee;
  }
}
