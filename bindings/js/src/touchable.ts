// What sessions, cursors and exercises share.

import { refuse, text } from "./arguments.js";
import type { Request } from "./call.js";
import { Game } from "./game.js";
import type { Move, Point, SessionEvent, View } from "./types.js";

export type SessionListener = (events: SessionEvent[]) => void;

/** @internal */
export type TouchRequest = Request<"Session"> &
  Request<"Cursor"> &
  Request<"Exercise"> &
  Request<"Client">;

/** The action has been taken, so to throw a listener's error would make it look refused. */
function tell(listener: SessionListener, events: SessionEvent[]): void {
  try {
    listener(events);
  } catch (error) {
    if (typeof reportError === "function") reportError(error);
    else console.error(error);
  }
}

/** Takes taps, and gives events to animate and a view to draw. */
export abstract class Touchable {
  readonly #listeners = new Set<SessionListener>();
  /** Reports that are being delivered, or wait for those that are. */
  readonly #reports: SessionEvent[][] = [];
  #view: View | undefined;

  /** @internal */
  protected abstract call(request: TouchRequest): unknown;

  /** A copy of its game so far, without any half turn. */
  get game(): Game {
    return Game.fromJSON(JSON.stringify(this.call({ kind: "save_game" })));
  }

  /** What to draw. It is the same object until something changes, so do not edit it. */
  view(): View {
    this.#view ??= this.call({ kind: "view" }) as View;
    return this.#view;
  }

  /**
   * Calls `listener` after each action. The function that it returns ends that. What a listener
   * throws goes to `reportError`, or where there is none to `console.error`.
   */
  subscribe(listener: SessionListener): () => void {
    if (typeof listener !== "function") refuse("listener", "a function", listener);
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A tap that does nothing gives an "ignored" event, and does not throw. */
  tap(point: Point): SessionEvent[] {
    return this.#act({ kind: "tap", point });
  }

  /** `from` is null for the hand. */
  drag(from: Point | null, to: Point): SessionEvent[] {
    if (from === undefined) refuse("from", "a point or null", from);
    return this.#act({ kind: "drag", from, to });
  }

  /** Plays a whole move, with the events that taps would give. */
  play(move: Move): SessionEvent[] {
    return this.#act({ kind: "play", move: text(move, "move") });
  }

  #act(request: TouchRequest): SessionEvent[] {
    return this.report(this.call(request) as SessionEvent[]);
  }

  /** Tells the listeners of an action's events. @internal */
  protected report(events: SessionEvent[]): SessionEvent[] {
    if (events[0]?.kind !== "ignored") this.#view = undefined;
    if (this.#listeners.size === 0) return events;
    // A listener may act in its turn. The others must still hear of things in order.
    if (this.#reports.push(events) > 1) return events;
    try {
      for (const waiting of this.#reports) {
        for (const listener of [...this.#listeners]) tell(listener, waiting);
      }
    } finally {
      this.#reports.length = 0;
    }
    return events;
  }
}
