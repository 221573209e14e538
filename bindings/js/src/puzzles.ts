import { count as counted, seedOrFresh } from "./arguments.js";
import { caller, open } from "./call.js";
import { known } from "./data.js";
import { Task } from "./task.js";
import type { Puzzle, Theme } from "./types.js";

const call = caller<"PuzzleMaker">();

export interface PuzzleOptions {
  /** How many. By default, ten. */
  count?: number;
  /** The same seed gives the same puzzles on every platform. */
  seed?: number;
  rules?: string;
  /** Only those that take this many turns of both sides: 3, 5, 7, 9 or 11. */
  turns?: number;
  /** Only those with this theme. */
  theme?: Theme;
  /** Only those that this level, from 1 to 10, is the lowest to solve. */
  difficulty?: number;
}

/** The work of `puzzles`, to be done in slices. */
export class PuzzleMaker extends Task<Puzzle[]> {
  constructor(options: PuzzleOptions = {}) {
    const { seed, rules, theme } = known(
      options,
      "count",
      "seed",
      "rules",
      "turns",
      "theme",
      "difficulty",
    );
    const [count, turns, difficulty] = (["count", "turns", "difficulty"] as const).map((name) =>
      options[name] === undefined ? undefined : counted(options[name], name),
    );
    const wanted = { count, seed: seedOrFresh(seed), rules, turns, theme, difficulty };
    super(
      () => open({ kind: "puzzle_maker", ...wanted }),
      (raw) => call(raw, { kind: "puzzles" }),
    );
    Object.freeze(this);
  }

  /** Those that it has made so far. */
  get puzzles(): Puzzle[] {
    return this.found;
  }
}

/** Positions where exactly one first move wins in time. It blocks while it thinks. */
export function puzzles(options?: PuzzleOptions): Puzzle[] {
  const maker = new PuzzleMaker(options);
  maker.think(Infinity);
  return maker.puzzles;
}
