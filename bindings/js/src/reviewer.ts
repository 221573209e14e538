import { caller, open } from "./call.js";
import { checked, known } from "./data.js";
import { Game } from "./game.js";
import { Task } from "./task.js";
import { type InPlay, rawGame } from "./thinking.js";
import type { GameReview, ReasonCode } from "./types.js";

const call = caller<"Reviewer">();

/** Sentences by reason. In each, `{points}` stands for the points to light. */
export type ReasonWords = Partial<Record<ReasonCode, string>>;

export interface ReviewOptions {
  /** A search or a level to spend on each move. Without, only moves in doubt get a long look. */
  name?: string;
  /** Replace the sentences of the reasons. */
  words?: ReasonWords;
}

/** @internal */
export function checkedWords(words: ReasonWords | undefined): ReasonWords | undefined {
  return words === undefined ? words : checked(words, "words", { lists: [] });
}

/** The work of `review`, to be done in slices. It keeps no hold on the game. */
export class Reviewer extends Task<GameReview> {
  constructor(game: InPlay, options: ReviewOptions = {}) {
    const { name, words } = known(options, "name", "words");
    const request = { kind: "reviewer", name, words: checkedWords(words) } as const;
    const copy = new Game(rawGame(game).copy());
    super(
      () => open(request, Game.raw(copy)),
      (raw) => call(raw, { kind: "review" }),
    );
    Object.freeze(this);
  }

  /** What it has found so far. */
  get review(): GameReview {
    return this.found;
  }
}

/** Judges each move, with each side's accuracy and the turning point. It blocks while it thinks. */
export function review(game: InPlay, options?: ReviewOptions): GameReview {
  const reviewer = new Reviewer(game, options);
  reviewer.think(Infinity);
  return reviewer.review;
}
