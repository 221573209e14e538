// A move is its text, such as "d6-d5xa1".

import { text } from "./arguments.js";
import { core } from "./core.js";
import type { Move, Point } from "./types.js";

/** What a move does, and where. `captures` are the pieces that it takes from the board. */
export type MoveParts =
  | { kind: "place"; from: null; to: Point; captures: Point[] }
  | { kind: "shift"; from: Point; to: Point; captures: Point[] }
  | { kind: "removal"; from: null; to: null; captures: Point[] }
  | { kind: "pass"; from: null; to: null; captures: Point[] };

/** The kind and parts of any move. */
export function parseMove(move: Move): MoveParts {
  const [kind, from, to, captures] = JSON.parse(core().parse_move(text(move, "move")));
  return { kind, from, to, captures };
}
