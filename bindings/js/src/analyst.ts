import { count, text } from "./arguments.js";
import { caller, open } from "./call.js";
import { known } from "./data.js";
import type { Game } from "./game.js";
import type { RawGame, RawObject } from "./generated/merels.js";
import { checkedWords, type ReasonWords, review } from "./reviewer.js";
import { type InPlay, rawGame, type Thinking, thinkingOf } from "./thinking.js";
import { Touchable } from "./touchable.js";
import type { Analysis, Move, Review } from "./types.js";

const call = caller<"Analyst">();

function starting(at: InPlay, lines: number): (raw: RawObject, game: RawGame) => void {
  const partial_move = at instanceof Touchable ? at.view().partial_move : null;
  return (raw, game) =>
    call(raw, { kind: "start", lines: count(lines, "lines"), partial_move }, game);
}

/** Finds the best moves, with their reasons. In mid-capture, they are those that finish the move. */
export class Analyst {
  readonly #settings: { name?: string; words?: ReasonWords };
  readonly #thinking: Thinking<RawObject, Analysis>;

  /**
   * One with the limits of a search or a level, such as "search:ms=200". `words` replace the
   * sentences of its reasons.
   */
  constructor(name?: string, options: { words?: ReasonWords } = {}) {
    this.#settings = {
      name: name === undefined ? name : text(name, "name"),
      words: checkedWords(known(options, "words").words),
    };
    this.#thinking = thinkingOf<Analysis>(
      () => open({ kind: "analyst", ...this.#settings }),
      (raw) => call(raw, { kind: "analysis" }),
      { depth: 0, nodes: 0, hints: [] },
    );
    Object.freeze(this);
  }

  /** The best `lines` moves. It blocks while it thinks. */
  analyse(game: InPlay, lines = 1): Analysis {
    return this.#thinking.decide(game, starting(game, lines));
  }

  /** The same without blocking. If `stop` is aborted, it gives what it has found so far. */
  async analyseAsync(game: InPlay, lines = 1, stop?: AbortSignal): Promise<Analysis> {
    this.start(game, lines);
    return this.#thinking.finish(stop);
  }

  /** Begins an analysis, which `think` carries on. It keeps no hold on the game. */
  start(game: InPlay, lines = 1): void {
    this.#thinking.start(game, starting(game, lines));
  }

  /** Thinks for about this many milliseconds, and says whether it has finished. */
  think(ms: number): boolean {
    return this.#thinking.think(ms);
  }

  /** How much of the work is done, from 0 to 1. */
  get progress(): number {
    return this.#thinking.progress;
  }

  /** What it has found so far. */
  get analysis(): Analysis {
    return this.#thinking.found;
  }

  /** Judges a move as the next one of a game. */
  review(game: InPlay, move: Move): Review {
    return this.#thinking.atOnce((raw) => {
      call(raw, { kind: "start_review", move }, rawGame(game));
      raw.think(Infinity);
      return call(raw, { kind: "review", move }) as Review;
    });
  }

  /** The `moves` of `review`, with this analyst's name and words. */
  *reviewGame(game: Game): Generator<Review, void, void> {
    yield* review(game, this.#settings).moves;
  }
}
