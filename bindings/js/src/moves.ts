// A move is its text, such as "d6-d5xa1".

import { text } from "./arguments.js";
import { core } from "./core.js";
import { MerelsError } from "./error.js";
import type { Move, Point } from "./types.js";

/** What a move does, and where. `captures` are the pieces that it takes from the board. */
export type MoveParts =
  | { kind: "place"; from: null; to: Point; captures: Point[] }
  | { kind: "shift"; from: Point; to: Point; captures: Point[] }
  | { kind: "removal"; from: null; to: null; captures: Point[] }
  | { kind: "pass"; from: null; to: null; captures: Point[] };

/** The kind and parts of any move. */
export function moveParts(move: Move): MoveParts {
  const [kind, from, to, captures] = JSON.parse(core().move_parts(text(move, "move")));
  return { kind, from, to, captures };
}

/** The parts of a placement, which comes `from` null, or a shift. It throws for any other move. */
export function parseMove(move: Move): { from: Point | null; to: Point; captures: Point[] } {
  const { kind, from, to, captures } = moveParts(move);
  if (to !== null) return { from, to, captures };
  throw new MerelsError(`a ${kind} lands on no point: read it with moveParts`, "bad_move");
}
