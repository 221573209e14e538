import { count, text } from "./arguments.js";
import { core } from "./core.js";
import { Game } from "./game.js";
import type { RawAnalyst } from "./generated/merels.js";
import type { Position } from "./position.js";
import { rawGame, Thinking } from "./thinking.js";
import type { Move } from "./types.js";

/** How the mover stands. */
export interface Evaluation {
  kind: "estimate" | "win" | "loss";
  /** An estimate in hundredths, or the turns of both sides until a forced end. */
  value: number;
  /** The share of the points that it expects, from 0 to 1. */
  expected_score: number;
  /** Such as "+0.35" or "win in 5". */
  text: string;
}

export interface Hint {
  move: Move;
  evaluation: Evaluation;
  /** The play that the search expects, beginning with the move. */
  line: Move[];
}

export interface Analysis {
  depth: number;
  nodes: number;
  /** The best move first. There are none if the game is over. */
  hints: Hint[];
}

/** A move beside the best one. */
export interface Review {
  played: Hint;
  best: Hint;
  slip: "mistake" | "blunder" | null;
}

type PlainHint = [[Move, ...Move[]], Evaluation["kind"], number, number, string];

function toHint([line, kind, value, expected_score, words]: PlainHint): Hint {
  return { move: line[0], evaluation: { kind, value, expected_score, text: words }, line };
}

function analysisOf(raw: RawAnalyst): Analysis {
  const [depth, nodes, hints] = JSON.parse(raw.analysis());
  return { depth, nodes, hints: hints.map(toHint) };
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
    return this.#thinking.decide(game, (raw, on) => raw.start(on, count(lines, "lines")));
  }

  /** The same without blocking. If `stop` is aborted, it gives what it has found so far. */
  async analyseAsync(game: Game | Position, lines = 1, stop?: AbortSignal): Promise<Analysis> {
    this.start(game, lines);
    return this.#thinking.finish(stop);
  }

  /** Begins an analysis, which `think` carries on. It keeps no hold on the game. */
  start(game: Game | Position, lines = 1): void {
    this.#thinking.start(game, (raw, on) => raw.start(on, count(lines, "lines")));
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
    const [played, best, slip] = JSON.parse(
      this.#thinking.atOnce((raw) => raw.review(rawGame(game), text(move, "move"))),
    );
    return { played: toHint(played), best: toHint(best), slip };
  }

  /** Judges each move of a game in turn. */
  *reviewGame(game: Game): Generator<Review, void, void> {
    const soFar = new Game(game.start);
    for (const move of game.moves) {
      yield this.review(soFar, move);
      soFar.play(move);
    }
  }
}
