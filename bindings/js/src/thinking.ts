// What bots and analysts share.

import { duration, refuse } from "./arguments.js";
import { MerelsError } from "./error.js";
import { Game } from "./game.js";
import type { RawGame } from "./generated/merels.js";
import { Position } from "./position.js";
import type { Slot } from "./slot.js";

/** Short enough to leave room in a frame. */
const SLICE_MS = 8;

/** @internal */
export function rawGame(game: Game | Position): RawGame {
  return Game.raw(game instanceof Position ? new Game(game) : game);
}

interface Thinker {
  think(ms: number): boolean;
  free(): void;
}

/** The thought that a bot or an analyst has in hand, and what it has found so far. @internal */
export class Thinking<Raw extends Thinker, Found> {
  found: Found;
  readonly #slot: Slot<Raw>;
  readonly #read: (raw: Raw) => Found;
  #isThinking = false;
  #thoughts = 0;

  constructor(slot: Slot<Raw>, nothing: Found, read: (raw: Raw) => Found) {
    this.#slot = slot;
    this.found = nothing;
    this.#read = read;
  }

  /** Replaces any earlier thought with one that `think` carries on. */
  start(begin: (raw: Raw) => void): void {
    begin(this.#slot.raw);
    this.#thoughts++;
    this.#setThinking(true);
  }

  /** Replaces it with one that is over when `work` returns. */
  atOnce<Result>(work: (raw: Raw) => Result): Result {
    const result = work(this.#slot.raw);
    this.#thoughts++;
    this.#setThinking(false);
    return result;
  }

  think(ms: number): boolean {
    if (this.#isThinking) this.#setThinking(!this.#slot.raw.think(duration(ms)));
    return !this.#isThinking;
  }

  /** Thinks in slices, and lets other tasks run between them. */
  async finish(stop?: AbortSignal): Promise<Found> {
    if (stop !== undefined && typeof stop?.aborted !== "boolean")
      refuse("stop", "an AbortSignal", stop);
    const thought = this.#thoughts;
    while (!this.think(SLICE_MS) && !stop?.aborted) {
      await new Promise((resume) => setTimeout(resume));
      if (thought !== this.#thoughts)
        throw new MerelsError("a later call has taken over this bot or analyst", "restarted");
    }
    this.#setThinking(false);
    return this.found;
  }

  #setThinking(isThinking: boolean): void {
    if (this.#isThinking || isThinking) this.found = this.#read(this.#slot.raw);
    this.#isThinking = isThinking;
    this.#slot.pin(isThinking);
  }
}
