import type { RawObject } from "./generated/merels.js";
import { type Thinking, thinkingOf } from "./thinking.js";

/** One piece of long work, which is done in slices. */
export abstract class Task<Found> {
  readonly #thinking: Thinking<RawObject, Found | null>;

  /** @internal */
  constructor(load: () => RawObject, read: (raw: RawObject) => Found) {
    this.#thinking = thinkingOf<Found | null>(load, read, null);
    this.#thinking.begin(() => {});
  }

  /** Thinks for about this many milliseconds, and says whether it has finished. */
  think(ms: number): boolean {
    return this.#thinking.think(ms);
  }

  /** Thinks to the end without blocking. If `stop` is aborted, it gives what it has so far. */
  async finish(stop?: AbortSignal): Promise<Found> {
    return (await this.#thinking.finish(stop)) as Found;
  }

  /** How much of the work is done, from 0 to 1. */
  get progress(): number {
    return this.#thinking.progress;
  }

  /** @internal */
  protected get found(): Found {
    return this.#thinking.found as Found;
  }
}
