import { duration, refuse, text } from "./arguments.js";
import { core } from "./core.js";
import { MerelsError } from "./error.js";
import type { Game } from "./game.js";
import type { RawBot } from "./generated/merels.js";
import type { Position } from "./position.js";
import { Slot, thinkers } from "./slot.js";
import { inSlices, rawGame } from "./thinking.js";
import type { Move } from "./types.js";

function toSeed(seed: number | bigint | undefined): bigint {
  if (seed === undefined) return BigInt(Math.floor(Math.random() * Number.MAX_SAFE_INTEGER));
  const whole = Number.isSafeInteger(seed) ? BigInt(seed) : seed;
  const fits = typeof whole === "bigint" && BigInt.asUintN(64, whole) === whole;
  return fits ? whole : refuse("seed", "a whole number from 0 up", seed);
}

/** A computer player. */
export class Bot {
  readonly name: string;
  readonly #slot: Slot<RawBot>;
  #bestMove: Move | null = null;
  #isThinking = false;
  #starts = 0;

  /**
   * A bot by name, such as "level:3" or "search:ms=100". Unless it has a time limit, a seed gives
   * the same play on every platform.
   */
  constructor(name: string, seed?: number | bigint) {
    this.name = core().bot_name(text(name, "name"));
    const load = (chance: string) => core().RawBot.load(name, chance);
    this.#slot = new Slot(thinkers, load(core().seeded(toSeed(seed))), (raw) => raw.save(), load);
    Object.freeze(this);
  }

  /** Its move, which it does not play, or null if the game is over. It blocks while it thinks. */
  choose(game: Game | Position): Move | null {
    this.start(game);
    this.think(Infinity);
    return this.#bestMove;
  }

  /** The same without blocking. If `stop` is aborted, it gives the best move so far. */
  async chooseAsync(game: Game | Position, stop?: AbortSignal): Promise<Move | null> {
    this.start(game);
    const start = this.#starts;
    await inSlices((ms) => start !== this.#starts || this.think(ms), stop);
    if (start !== this.#starts) throw new MerelsError("the bot began another move", "restarted");
    this.#setThinking(false);
    return this.#bestMove;
  }

  /** Begins on a move, which `think` carries on. It keeps no hold on the game. */
  start(game: Game | Position): void {
    this.#slot.raw.start(rawGame(game));
    this.#starts++;
    this.#setThinking(true);
  }

  /** Thinks for about this many milliseconds, and says whether the move is decided. */
  think(ms: number): boolean {
    if (this.#isThinking) this.#setThinking(!this.#slot.raw.think(duration(ms)));
    return !this.#isThinking;
  }

  /** The best move so far, or null if the game is over or it has not started. */
  get bestMove(): Move | null {
    return this.#bestMove;
  }

  #setThinking(isThinking: boolean): void {
    if (this.#isThinking || isThinking) this.#bestMove = this.#slot.raw.best_move() ?? null;
    this.#isThinking = isThinking;
    this.#slot.pin(isThinking);
  }
}
