// An object of the module, which is either live or put away as text.

import { core } from "./core.js";
import { Member, Pool } from "./pool.js";

interface Freeable {
  free(): void;
}

/** How objects of one class are kept. */
export interface Storage<Raw> {
  pool: Pool;
  weigh(raw: Raw): number;
  save(raw: Raw): string;
  load(saved: string): Raw;
}

export class Slot<Raw extends Freeable> extends Member {
  readonly #storage: Storage<Raw>;
  #content: Raw | string;
  #isPinned = false;

  constructor(storage: Storage<Raw>, raw: Raw) {
    super();
    this.#storage = storage;
    this.#content = raw;
    storage.pool.admit(this);
  }

  /** The live object. Use it at once, and do not keep it. */
  get raw(): Raw {
    const raw = this.#live();
    if (!this.#isPinned) this.#storage.pool.touch(this);
    return raw;
  }

  /** The same, for a use that is no reason to keep it any longer than a new one. */
  asNew(): Raw {
    const raw = this.#live();
    this.#isPinned = false;
    this.#storage.pool.admit(this);
    return raw;
  }

  /** Keeps it from being put away, until `asNew`. */
  pin(): void {
    this.#isPinned = true;
    this.#storage.pool.release(this);
  }

  weigh(): number {
    return this.#storage.weigh(this.#live());
  }

  evict(): void {
    const raw = this.#live();
    try {
      this.#content = this.#storage.save(raw);
    } catch {
      // A game that is too long to save stays live, and is left to its finalizer.
      this.#isPinned = true;
      return;
    }
    raw.free();
  }

  #live(): Raw {
    if (typeof this.#content === "string") this.#content = this.#storage.load(this.#content);
    return this.#content;
  }
}

const MIB = 2 ** 20;

/** Left alone, the module grows by 64 KiB at a time, and each time can set off a full collection. */
function growAhead(bytesInUse: number): void {
  core().make_room(Math.min(bytesInUse / 4, 64 * MIB));
}

/** Games and sessions, by their bytes. The module can have no more than 4 GiB. */
const games = new Pool({ newcomers: 32 * MIB, regulars: 2048 * MIB }, growAhead);

/** The slot of an object that has no saved form, and is brought back by doing all again. */
export function replayedSlot<Raw extends Freeable>(load: () => Raw, bytes: number): Slot<Raw> {
  return savedSlot(load(), bytes, { save: () => "", load });
}

/** The slot of an object that takes about `bytes`, and has a saved form. */
export function savedSlot<Raw extends Freeable>(
  raw: Raw,
  bytes: number,
  storage: Pick<Storage<Raw>, "save" | "load">,
): Slot<Raw> {
  return new Slot({ pool: games, weigh: () => bytes, ...storage }, raw);
}

/** The storage of games or of sessions. */
export function gameStorage<Raw extends { length(): number; save(): string }>(
  load: (saved: string) => Raw,
): Storage<Raw> {
  return {
    pool: games,
    weigh: (raw) => 1500 + 320 * raw.length(),
    save: (raw) => raw.save(),
    load,
  };
}
