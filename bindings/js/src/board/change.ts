// What has happened between two views. A board that only draws has nothing else to go by.

import type { Piece, SessionEvent, Side, View } from "../types.js";

export interface Change {
  before: View;
  after: View;
  /** Whether a move, or a part of one, was taken back. */
  isUndo: boolean;
  /** Whether the views are one move apart at most, passes aside, so that the differences tell it. */
  isOneMove: boolean;
  /** The sides whose passes have just led to this turn, in order. */
  passers: Side[];
}

export function opponent(side: Side): Side {
  return side === "white" ? "black" : "white";
}

/** The pieces of one view that are nowhere on the board in another. */
export function missing(of: View, from: View): Piece[] {
  return of.pieces.filter(({ id }) => !from.pieces.some((it) => it.id === id));
}

/** `shown` is null for a first view. Views show only the last of several passes, and events all. */
export function compare(shown: View | null, after: View, events: SessionEvent[]): Change {
  const before = shown ?? after;
  const turns = after.move_number - before.move_number;
  const isDropped = before.partial_move !== null && !after.partial_move && !after.outcome;
  const isUndo = turns < 0 || (turns === 0 && isDropped);
  const passes = Math.max(
    events.filter((event) => "move" in event && event.move === "pass").length,
    Number((isUndo ? before : after).last_move === "pass"),
  );
  const isOneMove = Math.abs(turns) - passes <= 1;
  const followsPass = after.last_move === "pass" && (turns !== 0 || !shown);
  const last = opponent(after.side_to_move);
  const passers = isOneMove && !isUndo && passes > 1 ? [opponent(last), last] : [last];
  return { before, after, isUndo, isOneMove, passers: followsPass ? passers : [] };
}
