// What bots and the coach's thinkers share.

import { duration, refuse } from "./arguments.js";
import { MerelsError } from "./error.js";
import { Game } from "./game.js";
import type { RawGame, RawObject } from "./generated/merels.js";
import { Pool } from "./pool.js";
import { Position } from "./position.js";
import { Slot } from "./slot.js";
import { Touchable } from "./touchable.js";

/** Short enough to leave room in a frame. */
const SLICE_MS = 8;

/** By their number, since a table takes megabytes. Only one in mid-thought can be a regular. */
const pool = new Pool({ newcomers: 2, regulars: 128 });

/** Whatever a bot or the coach can be asked about. */
export type InPlay = Game | Position | Touchable;

/** @internal */
export function rawGame(game: InPlay): RawGame {
  if (game instanceof Touchable) return Game.raw(game.game);
  return Game.raw(game instanceof Position ? new Game(game) : game);
}

interface Thinker {
  think(ms: number): boolean;
  nodes(): number;
  progress?(): number;
  free(): void;
}

/** What differs between thinkers. */
interface Mind<Raw, Found> {
  /** All that it must keep between two thoughts. */
  save(raw: Raw): string;
  load(saved: string): Raw;
  read(raw: Raw): Found;
}

/** A search cannot be saved, but it repeats itself, so this is enough to bring one back. */
interface Thought<Raw> {
  before: string;
  begin(raw: Raw): void;
  nodes: number;
}

/** The thought that a thinker has in hand, and what it has found so far. @internal */
export class Thinking<Raw extends Thinker, Found> {
  progress = 1;
  #found: Found;
  readonly #mind: Mind<Raw, Found>;
  readonly #slot: Slot<Raw>;
  #thought: Thought<Raw> | null = null;
  #thoughts = 0;

  constructor(mind: Mind<Raw, Found>, saved: string, nothing: Found) {
    this.#mind = mind;
    this.#found = nothing;
    const save = (raw: Raw) => this.#thought?.before ?? mind.save(raw);
    const load = (text: string) => {
      const raw = mind.load(text);
      this.#thought?.begin(raw);
      return raw;
    };
    this.#slot = new Slot({ pool, weigh: () => 1, save, load }, load(saved));
  }

  get found(): Found {
    return this.#thought ? this.#mind.read(this.#caughtUp(this.#thought)) : this.#found;
  }

  /** Replaces any earlier thought with one about `game`, which `think` carries on. */
  start(game: InPlay, beginOn: (raw: Raw, game: RawGame) => void): void {
    const copy = new Game(rawGame(game).copy());
    this.begin((raw) => beginOn(raw, Game.raw(copy)));
  }

  /** The same for a thought that needs no game. */
  begin(begin: (raw: Raw) => void): void {
    this.#thought = this.atOnce((raw) => {
      const before = this.#mind.save(raw);
      begin(raw);
      return { before, begin, nodes: 0 };
    });
    this.progress = 0;
  }

  /** Replaces it with one that is thought to its end. */
  decide(game: InPlay, beginOn: (raw: Raw, game: RawGame) => void): Found {
    this.#found = this.atOnce((raw) => {
      beginOn(raw, rawGame(game));
      raw.think(Infinity);
      return this.#mind.read(raw);
    });
    return this.#found;
  }

  /** Replaces it with one that is over when `work` returns. */
  atOnce<Result>(work: (raw: Raw) => Result): Result {
    const result = work(this.#slot.asNew());
    this.#thoughts++;
    this.#thought = null;
    this.progress = 1;
    return result;
  }

  think(ms: number): boolean {
    const thought = this.#thought;
    if (!thought) return true;
    const [slice, raw] = [duration(ms), this.#caughtUp(thought)];
    const isDone = raw.think(slice);
    thought.nodes = raw.nodes();
    this.progress = raw.progress?.() ?? Number(isDone);
    if (isDone) this.#end();
    return isDone;
  }

  /** Thinks in slices, and lets other tasks run between them. */
  async finish(stop?: AbortSignal): Promise<Found> {
    if (stop !== undefined && typeof stop?.aborted !== "boolean")
      refuse("stop", "an AbortSignal", stop);
    const thought = this.#thoughts;
    while (!this.think(SLICE_MS) && !stop?.aborted) {
      await new Promise((resume) => setTimeout(resume));
      if (thought !== this.#thoughts)
        throw new MerelsError("a later call has taken over this thinker", "restarted");
      // This loop is sure to come back to it, and catching up would block.
      if (this.#thought) this.#slot.pin();
    }
    if (this.#thought) this.#end();
    return this.found;
  }

  /** If it was put away, it first thinks again as far as it had come. */
  #caughtUp(thought: Thought<Raw>): Raw {
    const raw = this.#slot.raw;
    while (raw.nodes() < thought.nodes && !raw.think(0));
    return raw;
  }

  #end(): void {
    this.#found = this.found;
    this.#slot.asNew();
    this.#thought = null;
  }
}

/** The thinking of an object of merels-api, which keeps nothing between two thoughts. @internal */
export function thinkingOf<Found>(
  load: () => RawObject,
  read: (raw: RawObject) => Found,
  nothing: Found,
): Thinking<RawObject, Found> {
  return new Thinking({ save: () => "", load, read }, "", nothing);
}
