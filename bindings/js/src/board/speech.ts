// A view in words.

import type { View } from "../types.js";
import { say, type Words } from "./words.js";

/** Whose turn it is and what they are to do, or how the game ended. */
export function describeTurn(view: View, words: Words): string {
  if (view.outcome) {
    const { winner, reason } = view.outcome;
    const loser = winner
      ? ({ white: "black", black: "white" } as const)[winner]
      : view.side_to_move;
    const why = say(words[`end_${reason}`] ?? reason.replaceAll("_", " "), { loser: words[loser] });
    return say(winner ? words.win : words.draw, { side: winner ? words[winner] : "", reason: why });
  }
  const prompt = view.prompt === "game_over" ? "wait" : view.prompt;
  return say(words[`prompt_${prompt}`], { side: words[view.side_to_move] });
}

function pointsById(view: View): Map<number, string> {
  return new Map(view.pieces.map(({ id, point }) => [id, point]));
}

/** What has happened between two views, for a screen reader. */
export function describeChange(before: View, after: View, words: Words): string {
  const sentences = [];
  const turns = after.move_number - before.move_number;
  const side = words[before.side_to_move];
  if (turns < 0 || (turns === 0 && before.partial_move && !after.partial_move && !after.outcome)) {
    sentences.push(words.said_undone);
  } else if (turns <= 1) {
    const [earlier, later] = [pointsById(before), pointsById(after)];
    for (const [id, to] of later) {
      const from = earlier.get(id);
      if (from === to) continue;
      sentences.push(
        from ? say(words.said_moved, { side, from, to }) : say(words.said_placed, { side, to }),
      );
    }
    for (const [id, point] of earlier) {
      if (!later.has(id)) sentences.push(say(words.said_took, { side, point }));
    }
  }
  if (after.held && after.held !== before.held) {
    sentences.push(say(words.said_held, { point: after.held, targets: after.targets.join(", ") }));
  }
  if (after.draw_offer && !before.draw_offer) {
    sentences.push(say(words.said_offer, { side: words[after.draw_offer] }));
  }
  return [...sentences, describeTurn(after, words)].join(" ");
}
