// Why users free nothing. Finalizers run only between tasks, so a long loop that relied on them
// would fill the module's memory. Instead a pool guesses which objects have been dropped, and puts
// them away as text, which JavaScript collects. A wrong guess costs only the time to load one.

/** An object that is still wanted after this many turns of others is no passing one. */
const LONG_ABSENCE = 1024;
/** A call may hold two objects, such as a session and the game that it adopts. */
const FEWEST = 2;

const TURNS_BETWEEN_PLANS = 256;

/** What a pool holds. The fields are the pool's. */
export abstract class Member {
  queue: Queue | null = null;
  older: Member | null = null;
  newer: Member | null = null;
  weight = 0;
  usedAt = 0;

  abstract weigh(): number;
  abstract evict(): void;
}

/** Members by their last use. Finding the first of a `Set` slows with each one deleted. */
class Queue {
  readonly capacity: number;
  oldest: Member | null = null;
  #newest: Member | null = null;
  size = 0;
  weight = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  push(member: Member): void {
    member.queue = this;
    member.older = this.#newest;
    if (this.#newest) this.#newest.newer = member;
    else this.oldest = member;
    this.#newest = member;
    this.size++;
    this.weight += member.weight;
  }

  remove(member: Member): void {
    const { older, newer } = member;
    if (older) older.newer = newer;
    else this.oldest = newer;
    if (newer) newer.older = older;
    else this.#newest = older;
    member.queue = member.older = member.newer = null;
    this.size--;
    this.weight -= member.weight;
  }

  reweigh(member: Member): void {
    const weight = member.weigh();
    this.weight += weight - member.weight;
    member.weight = weight;
  }

  evictOldest(): void {
    const member = this.oldest;
    if (member) this.remove(member);
    member?.evict();
  }

  trim(): void {
    while (this.weight > this.capacity && this.size > FEWEST) this.evictOldest();
  }
}

/**
 * The objects of one kind that live in the module. Newcomers push out only each other. One that
 * the program comes back to is a regular, and there are about as many of those as it uses in turn.
 */
export class Pool {
  readonly #newcomers: Queue;
  readonly #regulars: Queue;
  readonly #plan: ((weight: number) => void) | undefined;
  #latest: Member | null = null;
  #clock = 0;

  /** Takes the most that each group may weigh. Now and then, `plan` is told what all do weigh. */
  constructor(capacity: { newcomers: number; regulars: number }, plan?: (weight: number) => void) {
    this.#plan = plan;
    this.#newcomers = new Queue(capacity.newcomers);
    this.#regulars = new Queue(capacity.regulars);
  }

  /** Takes a live member as a newcomer, whatever it was. */
  admit(member: Member): void {
    this.#place(member, this.#newcomers);
  }

  /** Notes the use of a member, which is live, though it may just have been loaded. */
  touch(member: Member): void {
    if (member === this.#latest) return;
    const isPassing =
      member.queue === this.#newcomers && this.#clock - member.usedAt < LONG_ABSENCE;
    if (!isPassing && member.queue !== this.#regulars) {
      // It takes the place of one that has been away for even longer. If none has, the pool grows.
      const { oldest } = this.#regulars;
      if (oldest && oldest.usedAt < member.usedAt) this.#regulars.evictOldest();
    }
    this.#place(member, isPassing ? this.#newcomers : this.#regulars);
  }

  /** Leaves a member alone until it is admitted again. */
  release(member: Member): void {
    if (member === this.#latest) this.#latest = null;
    member.queue?.remove(member);
  }

  #place(member: Member, queue: Queue): void {
    // Only the latest can have grown since it was weighed.
    this.#latest?.queue?.reweigh(this.#latest);
    if (member.queue) member.queue.remove(member);
    else member.weight = member.weigh();
    queue.push(member);
    member.usedAt = ++this.#clock;
    this.#latest = member;
    this.#newcomers.trim();
    this.#regulars.trim();
    if (this.#clock % TURNS_BETWEEN_PLANS === 0)
      this.#plan?.(this.#newcomers.weight + this.#regulars.weight);
  }
}
