// What leaves no trace on the board, and so is written out: passes, and captures from the hand.

import type { Side } from "../types.js";
import { type Change, opponent } from "./change.js";
import { say, type Words } from "./words.js";

/** It is put into words when it is drawn, since the words can change. */
export interface Item {
  key: keyof Words;
  side: Side;
  count?: number;
}

function ofHand({ before, after, isUndo, isOneMove }: Change): Item[] {
  // A hand that shrinks on the other side's turn has not placed.
  const side = opponent((isUndo ? after : before).side_to_move);
  const count = before.hands[side] - after.hands[side];
  // The hands of another game differ too, but not by a loss.
  if (count === 0 || !isOneMove || before.lost[side] === after.lost[side]) return [];
  if (count < 0) return [{ key: "said_returned_to_hand", side }];
  return [{ key: count > 1 ? "said_lost_several_from_hand" : "said_lost_from_hand", side, count }];
}

export function newsOf(change: Change): Item[] {
  return [...ofHand(change), ...change.passers.map((side): Item => ({ key: "said_passed", side }))];
}

/** Whether earlier news stays. It outlasts a locked side's reply, which may come at once. */
export function keepsNews({ before, after, isUndo, isOneMove }: Change): boolean {
  const isSameMove = after.move_number === before.move_number && !after.partial_move;
  const isReply = before.prompt === "wait" && after.prompt !== "wait";
  return !isUndo && isOneMove && (isSameMove || isReply || before.partial_move !== null);
}

export function tell(news: Item[], words: Words): string[] {
  return news.map(({ key, side, count }) =>
    say(words[key], { side: words[side], count: `${count}` }),
  );
}
