// All thinking happens here, so that the page never stalls.

import {
  Analyst,
  Game,
  init,
  Opponent,
  PuzzleMaker,
  type PuzzleOptions,
  type ReasonWords,
  Reviewer,
  type SavedGame,
  type SavedSession,
  Session,
  type Side,
} from "merels";

/** How often a job tells its progress, and can be stopped or overtaken. */
const SLICE_MS = 50;

interface Job<Found> {
  thinker: { think(ms: number): boolean; progress: number };
  found(): Found;
}

const JOBS = {
  action(saved: SavedSession, side: Side, level: number) {
    const thinker = new Opponent(`level:${level}`, side);
    thinker.start(Session.fromJSON(saved));
    return { thinker, found: () => thinker.action };
  },
  hint(saved: SavedSession, words: ReasonWords) {
    const thinker = new Analyst("search:ms=500", { words });
    thinker.start(Session.fromJSON(saved));
    return { thinker, found: () => thinker.analysis.hints[0] };
  },
  review(saved: SavedGame, words: ReasonWords) {
    const thinker = new Reviewer(Game.fromJSON(saved), { words });
    return { thinker, found: () => thinker.review };
  },
  puzzle(options: PuzzleOptions) {
    const thinker = new PuzzleMaker({ ...options, count: 1 });
    return { thinker, found: () => thinker.puzzles[0] };
  },
};

export type Jobs = typeof JOBS;
/** Without a `job`, it stops the one with that id. */
export type Question = { id: number; job?: [keyof Jobs, ...unknown[]] };
export type Answer = { id: number } & (
  | { progress: number }
  | { found: unknown }
  | { error: string }
);

const wanted = new Set<number>();

async function work(id: number, [name, ...given]: NonNullable<Question["job"]>): Promise<void> {
  wanted.add(id);
  await init();
  const { thinker, found } = (JOBS[name] as (...given: unknown[]) => Job<unknown>)(...given);
  while (wanted.has(id) && !thinker.think(SLICE_MS)) {
    postMessage({ id, progress: thinker.progress } satisfies Answer);
    await new Promise((resume) => setTimeout(resume));
  }
  if (wanted.delete(id)) postMessage({ id, found: found() } satisfies Answer);
}

addEventListener("message", ({ data: { id, job } }: MessageEvent<Question>) => {
  if (job)
    work(id, job).catch((error) => postMessage({ id, error: String(error) } satisfies Answer));
  else wanted.delete(id);
});
