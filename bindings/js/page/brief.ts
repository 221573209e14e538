// The rules of the present game, in a few sentences.

import { OPTIONS, ruleOptions } from "merels";

const PROTECTION: Record<string, string> = {
  unless_all: "Pieces in a mill are safe, unless their side has no others.",
  always: "Pieces in a mill are always safe.",
  none: "You may take any piece, even from a mill.",
};

/** The options that have sentences here, or need none. Any other gets the core's description. */
const WORDED: string[] = [
  "board",
  "pieces",
  "flying",
  "protection",
  "max_captures",
  "move_while_placing",
  "blocked",
  "quiet_limit",
  "endgame_limit",
  "repetition",
];

export function brief(rules: string): string[] {
  const set = ruleOptions(rules);
  const described = OPTIONS.filter(
    (it) => !WORDED.includes(it.name) && set[it.name] !== it.default,
  );
  return [
    `Each side has ${set.pieces} pieces. Take turns to place one on an empty point.`,
    `${set.move_while_placing ? "Instead of placing, you may" : "Once yours are all placed,"} slide a piece along a line to the next empty point.`,
    `Three of yours along a line make a mill, which takes an enemy piece. ${PROTECTION[set.protection] ?? ""}`,
    set.max_captures === 2 && "Two mills at once take two pieces.",
    set.flying && "A side that is down to three pieces may fly to any empty point.",
    ...described.map(({ name, description }) =>
      set[name] === true ? `${description}.` : `${description}: ${set[name]}.`,
    ),
    `You win when your opponent has only two pieces${set.blocked === "loss" ? ", or cannot move" : ". If a side cannot move, it is a draw"}.`,
    set.quiet_limit > 0 && `It is a draw after ${set.quiet_limit} moves each without a capture.`,
    set.endgame_limit > 0 && `While a side has three pieces, ${set.endgame_limit} such moves draw.`,
    set.repetition > 0 && `It is a draw when a position occurs ${set.repetition} times.`,
  ].filter((sentence) => sentence !== false);
}
