import { seedOrFresh } from "./arguments.js";
import { caller, open } from "./call.js";
import { known } from "./data.js";
import type { RawGame, RawObject } from "./generated/merels.js";
import { type InPlay, type Thinking, thinkingOf } from "./thinking.js";
import type { Action, Side } from "./types.js";

const call = caller<"Opponent">();

export interface OpponentOptions {
  /** With a seed, the same game gets the same action. */
  seed?: number;
  /** Whether it resigns once it sees that it loses by force. */
  resigns?: boolean;
}

/** A bot that plays one side as a person would, and answers offers of a draw. */
export class Opponent {
  readonly #seed: number | undefined;
  readonly #thinking: Thinking<RawObject, Action | null>;

  /** A bot by name, such as "level:3", as `side`. */
  constructor(name: string, side: Side, options: OpponentOptions = {}) {
    const { seed, resigns } = known(options, "seed", "resigns");
    this.#seed = seed === undefined ? seed : seedOrFresh(seed);
    this.#thinking = thinkingOf(
      () => open({ kind: "opponent", name, side, resigns }),
      (raw) => call(raw, { kind: "action" }),
      null,
    );
    Object.freeze(this);
  }

  /** What it does next, for `Session.act`, or null if it has nothing to do. It blocks. */
  decide(game: InPlay): Action | null {
    return this.#thinking.decide(game, this.#starting());
  }

  /** The same without blocking. If `stop` is aborted, it decides at once. */
  async decideAsync(game: InPlay, stop?: AbortSignal): Promise<Action | null> {
    this.start(game);
    return this.#thinking.finish(stop);
  }

  /** Begins a decision, which `think` carries on. It keeps no hold on the game. */
  start(game: InPlay): void {
    this.#thinking.start(game, this.#starting());
  }

  /** Thinks for about this many milliseconds, and says whether it has decided. */
  think(ms: number): boolean {
    return this.#thinking.think(ms);
  }

  /** How much of the work is done, from 0 to 1. */
  get progress(): number {
    return this.#thinking.progress;
  }

  /** What it would do if it stopped now. */
  get action(): Action | null {
    return this.#thinking.found;
  }

  #starting(): (raw: RawObject, game: RawGame) => void {
    const seed = seedOrFresh(this.#seed);
    return (raw, game) => call(raw, { kind: "start", seed }, game);
  }
}
