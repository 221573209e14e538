import { count, text } from "./arguments.js";
import { caller, type Request } from "./call.js";
import { core } from "./core.js";
import type { Game } from "./game.js";
import type { RawAnalyst, RawGame } from "./generated/merels.js";
import type { Position } from "./position.js";
import { rawGame, Thinking } from "./thinking.js";
import type { Analysis, Move, Review } from "./types.js";

const call = caller<"Analyst">();

function analysisOf(raw: RawAnalyst): Analysis {
  return call(raw, { kind: "analysis" });
}

function starting(lines: number): (raw: RawAnalyst, game: RawGame) => void {
  return (raw, game) => call(raw, { kind: "start", lines: count(lines, "lines") }, game);
}

/** Finds the best moves of a position. */
export class Analyst {
  readonly #thinking: Thinking<RawAnalyst, Analysis>;

  /** One with the limits of a search or a level, such as "search:ms=200". */
  constructor(name = "search") {
    const load = () => core().RawAnalyst.named(text(name, "name"));
    const mind = { save: () => "", load, read: analysisOf };
    this.#thinking = new Thinking(mind, "", { depth: 0, nodes: 0, hints: [] });
    Object.freeze(this);
  }

  /** The best `lines` moves. It blocks while it thinks. */
  analyse(game: Game | Position, lines = 1): Analysis {
    return this.#thinking.decide(game, starting(lines));
  }

  /** The same without blocking. If `stop` is aborted, it gives what it has found so far. */
  async analyseAsync(game: Game | Position, lines = 1, stop?: AbortSignal): Promise<Analysis> {
    this.start(game, lines);
    return this.#thinking.finish(stop);
  }

  /** Begins an analysis, which `think` carries on. It keeps no hold on the game. */
  start(game: Game | Position, lines = 1): void {
    this.#thinking.start(game, starting(lines));
  }

  /** Thinks for about this many milliseconds, and says whether it has finished. */
  think(ms: number): boolean {
    return this.#thinking.think(ms);
  }

  /** What it has found so far. */
  get analysis(): Analysis {
    return this.#thinking.found;
  }

  /** Judges a move as the next one of a game. */
  review(game: Game | Position, move: Move): Review {
    return this.#review({ kind: "start_review", move }, game);
  }

  /** Judges each move of a game in turn. */
  *reviewGame(game: Game): Generator<Review, void, void> {
    const asItIs = game.copy();
    for (const index of asItIs.moves.keys()) {
      yield this.#review({ kind: "start_review_of", number: index + 1 }, asItIs);
    }
  }

  #review(start: Request<"Analyst">, game: Game | Position): Review {
    return this.#thinking.atOnce((raw) => {
      const move = call(raw, start, rawGame(game)) as Move;
      raw.think(Infinity);
      return call(raw, { kind: "review", move }) as Review;
    });
  }
}
