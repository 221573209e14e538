// Why users free nothing. Finalizers run only between tasks, so a long loop that relied on them
// would fill the module's memory. Instead, few objects live there at a time: the one that was used
// longest ago is saved as text, which JavaScript collects, and is loaded again if it is wanted.

interface Freeable {
  free(): void;
}

/** The objects of one kind that live in the module. */
export class Pool {
  readonly #slots = new Set<{ evict(): void }>();
  readonly #capacity: number;
  #latest: unknown;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  touch(slot: { evict(): void }): void {
    if (slot === this.#latest) return;
    this.#latest = slot;
    this.#slots.delete(slot);
    this.#slots.add(slot);
    if (this.#slots.size <= this.#capacity) return;
    for (const oldest of this.#slots) {
      this.#slots.delete(oldest);
      oldest.evict();
      break;
    }
  }

  release(slot: { evict(): void }): void {
    this.#latest = undefined;
    this.#slots.delete(slot);
  }
}

export class Slot<Raw extends Freeable> {
  readonly #pool: Pool;
  readonly #save: (raw: Raw) => string;
  readonly #load: (saved: string) => Raw;
  #content: Raw | string;
  #isPinned = false;

  constructor(pool: Pool, raw: Raw, save: (raw: Raw) => string, load: (saved: string) => Raw) {
    this.#pool = pool;
    this.#save = save;
    this.#load = load;
    this.#content = raw;
    pool.touch(this);
  }

  /** The live object. Use it at once, and do not keep it. */
  get raw(): Raw {
    if (typeof this.#content === "string") this.#content = this.#load(this.#content);
    if (!this.#isPinned) this.#pool.touch(this);
    return this.#content;
  }

  /** While it has state that cannot be saved, it is pinned, and left to its finalizer. */
  pin(isPinned: boolean): void {
    this.#isPinned = isPinned;
    if (isPinned) this.#pool.release(this);
    else this.#pool.touch(this);
  }

  evict(): void {
    const raw = this.#content;
    if (typeof raw === "string") return;
    this.#content = this.#save(raw);
    raw.free();
  }
}

/** Games and sessions, of a few kilobytes each. */
export const games = new Pool(1024);
/** Bots and analysts, whose tables take megabytes. */
export const thinkers = new Pool(4);
