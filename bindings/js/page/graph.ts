// The graph of a review: White's share of the expected points, move by move.

import type { GameReview } from "merels";
import { byId } from "./dom.js";

const WIDTH = 1000;

function draw(name: string, path: string): void {
  byId("graph").querySelector(`.${name}`)?.setAttribute("d", path);
}

/** With no review, it is empty. `number` is the move that is on the board. */
export function showGraph(review: GameReview | undefined, number: number): void {
  const { evaluations = [], moves = [] } = review ?? {};
  const x = (at: number) => (at / Math.max(evaluations.length, 1)) * WIDTH;
  const spots = evaluations.map((it, at) => `${x(at + 1)} ${95 - 90 * it.expected_score}`);
  draw("white", review ? `M0 100V50L${[...spots, `${WIDTH} 100`].join("L")}z` : "");
  draw("black", review ? `M0 0H${WIDTH}V100H0z` : "");
  draw("cursor", review ? `M${x(number)} 0v100` : "");
  for (const slip of ["mistake", "blunder"])
    draw(
      slip,
      spots.flatMap((spot, at) => (moves[at]?.slip === slip ? `M${spot}h0.01` : [])).join(""),
    );
}

/** The number of the move that is nearest to a tap on the graph. */
export function numberAt({ clientX }: MouseEvent, { evaluations }: GameReview): number {
  const { left, width } = (byId("graph").firstElementChild as Element).getBoundingClientRect();
  return Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * evaluations.length);
}
