// A view in words.

import type { View } from "../types.js";
import { type Change, missing, opponent } from "./change.js";
import { newsOf, tell } from "./news.js";
import { say, type Words } from "./words.js";

/** Whose turn it is and what they are to do, or how the game ended. */
export function describeTurn(view: View, words: Words): string {
  if (view.outcome) {
    const { winner, reason } = view.outcome;
    const loser = winner ? opponent(winner) : view.side_to_move;
    const why = say(words[`end_${reason}`] ?? reason.replaceAll("_", " "), { loser: words[loser] });
    return say(winner ? words.win : words.draw, { side: winner ? words[winner] : "", reason: why });
  }
  const prompt = view.prompt === "game_over" ? "wait" : view.prompt;
  return say(words[`prompt_${prompt}`], { side: words[view.side_to_move] });
}

function describeMove({ before, after }: Change, words: Words): string[] {
  const side = words[before.side_to_move];
  const arrivals = after.pieces.flatMap(({ id, point: to }) => {
    const from = before.pieces.find((piece) => piece.id === id)?.point;
    if (from === to) return [];
    return from ? say(words.said_moved, { side, from, to }) : say(words.said_placed, { side, to });
  });
  const captures = missing(before, after).map(({ side: owner, point }) =>
    say(owner === before.side_to_move ? words.said_took_own : words.said_took, { side, point }),
  );
  const [earlier, later] = [before.marks, after.marks];
  const marks = later.filter((point) => !earlier.includes(point));
  return [
    ...arrivals,
    ...captures,
    ...marks.map((point) => say(words.said_marked, { point })),
    ...(later.length < earlier.length ? [words.said_unmarked] : []),
  ];
}

/** A change, for a screen reader. */
export function describeChange(change: Change, words: Words): string {
  const { before, after, isUndo, isOneMove } = change;
  const sentences = isUndo ? [words.said_undone] : isOneMove ? describeMove(change, words) : [];
  sentences.push(...tell(newsOf(change), words));
  if (after.held && after.held !== before.held) {
    sentences.push(say(words.said_held, { point: after.held, targets: after.targets.join(", ") }));
  }
  if (after.draw_offer && !before.draw_offer) {
    sentences.push(say(words.said_offer, { side: words[after.draw_offer] }));
  }
  const isAnswered =
    after.move_number === before.move_number && !after.draw_offer && !after.outcome;
  if (before.draw_offer && isAnswered) {
    sentences.push(say(words.said_declined, { side: words[opponent(before.draw_offer)] }));
  }
  return [...sentences, describeTurn(after, words)].join(" ");
}
