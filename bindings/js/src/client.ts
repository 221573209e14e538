import { received, refuse } from "./arguments.js";
import { caller, open } from "./call.js";
import type { RawObject } from "./generated/merels.js";
import { Touchable, type TouchRequest } from "./touchable.js";
import type { MatchStatus, Message, MessageKind, SessionEvent, Side } from "./types.js";

const call = caller<"Client">();

/**
 * A player's or a spectator's half of a match. It shows its own move at once, and takes it back if
 * the referee refuses it. Its times are on its own clock.
 */
export class Client extends Touchable {
  // A program has few, and they have no saved form, so they have no slot.
  readonly #raw: RawObject;

  /** One that plays a side, or with null watches. */
  constructor(side: Side | null) {
    super();
    if (side === undefined) refuse("side", "a side or null", side);
    this.#raw = open({ kind: "client", side });
    Object.freeze(this);
  }

  /** @internal */
  protected call(request: TouchRequest): unknown {
    return call(this.#raw, request);
  }

  /** Takes the server's events, in any order and however often, and gives those of its board. */
  receive(events: object[] | string | Uint8Array, nowMs: number): SessionEvent[] {
    return this.report(
      call(this.#raw, { kind: "receive", events: received(events), now_ms: nowMs }),
    );
  }

  /** The messages to send now. Ask after each action, and a few times a second for the retries. */
  outgoing(nowMs: number): Message[] {
    return call(this.#raw, { kind: "outgoing", now_ms: nowMs });
  }

  /** Makes a message of any kind but a move outgoing, unless the referee would refuse it. */
  send(kind: MessageKind): void {
    call(this.#raw, { kind: "send", message: kind });
    this.report([]);
  }

  /** Asks for the state, and sends again all that has had no answer. */
  reconnect(): void {
    call(this.#raw, { kind: "reconnect" });
    this.report([]);
  }

  /** How the match stands, with the clocks counted down, once it has had a state. */
  status(nowMs: number): MatchStatus | null {
    return call(this.#raw, { kind: "status", now_ms: nowMs });
  }
}
