import { seedOrFresh, text } from "./arguments.js";
import { core } from "./core.js";
import type { Game } from "./game.js";
import type { RawBot } from "./generated/merels.js";
import type { Position } from "./position.js";
import { Thinking } from "./thinking.js";
import type { Move } from "./types.js";

function toSeed(seed: number | bigint | undefined): bigint {
  const fits = typeof seed === "bigint" && BigInt.asUintN(64, seed) === seed;
  return fits ? seed : BigInt(seedOrFresh(seed));
}

/** A computer player. */
export class Bot {
  readonly name: string;
  readonly #thinking: Thinking<RawBot, Move | null>;

  /**
   * A bot by name, such as "level:3" or "search:ms=100". Unless it has a time limit, a seed gives
   * the same play on every platform.
   */
  constructor(name: string, seed?: number | bigint) {
    this.name = core().bot_name(text(name, "name"));
    const mind = {
      save: (raw: RawBot) => raw.save(),
      load: (chance: string) => core().RawBot.load(name, chance),
      read: (raw: RawBot) => raw.best_move() ?? null,
    };
    this.#thinking = new Thinking(mind, core().seeded(toSeed(seed)), null);
    Object.freeze(this);
  }

  /** Its move, which it does not play, or null if the game is over. It blocks while it thinks. */
  choose(game: Game | Position): Move | null {
    return this.#thinking.decide(game, (raw, on) => raw.start(on));
  }

  /** The same without blocking. If `stop` is aborted, it gives the best move so far. */
  async chooseAsync(game: Game | Position, stop?: AbortSignal): Promise<Move | null> {
    this.start(game);
    return this.#thinking.finish(stop);
  }

  /** Begins on a move, which `think` carries on. It keeps no hold on the game. */
  start(game: Game | Position): void {
    this.#thinking.start(game, (raw, on) => raw.start(on));
  }

  /** Thinks for about this many milliseconds, and says whether the move is decided. */
  think(ms: number): boolean {
    return this.#thinking.think(ms);
  }

  /** How much of the work is done, from 0 to 1. */
  get progress(): number {
    return this.#thinking.progress;
  }

  /** The best move so far, or null if the game is over or it has not started. */
  get bestMove(): Move | null {
    return this.#thinking.found;
  }
}
