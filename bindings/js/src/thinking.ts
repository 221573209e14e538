// What bots and analysts share.

import { refuse } from "./arguments.js";
import { Game } from "./game.js";
import type { RawGame } from "./generated/merels.js";
import { Position } from "./position.js";

/** Short enough to leave room in a frame. */
const SLICE_MS = 8;

/** @internal */
export function rawGame(game: Game | Position): RawGame {
  return Game.raw(game instanceof Position ? new Game(game) : game);
}

/** Thinks in slices, and lets other tasks run between them. */
export async function inSlices(think: (ms: number) => boolean, stop?: AbortSignal): Promise<void> {
  if (stop !== undefined && typeof stop?.aborted !== "boolean")
    refuse("stop", "an AbortSignal", stop);
  while (!think(SLICE_MS) && !stop?.aborted) await new Promise((resume) => setTimeout(resume));
}
