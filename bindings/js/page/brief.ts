// The rules of the present game, in a few sentences.

import { BOARDS, OPTIONS, type RuleOptions, ruleOptions } from "merels";

/** A sentence for each value of an option, or false for one that needs none. */
type Sentences<Name extends keyof RuleOptions> = Record<RuleOptions[Name] & string, string | false>;

const PROTECTION: Sentences<"protection"> = {
  unless_all: "Pieces in a mill are safe, unless their side has no others.",
  always: "Pieces in a mill are always safe.",
  none: "You may take any piece, even from a mill.",
};

const PLACING_MILL: Sentences<"placing_mill"> = {
  capture: false,
  mark: "Until all pieces are placed, a piece that is taken leaves its point marked, and nothing may go there.",
  hand: "A mill made by placing takes from your opponent's hand instead, while there are pieces in it.",
  count:
    "A mill made by placing takes nothing at first. Once all pieces are placed, the mills are counted: each side removes as many enemy pieces as the smaller count, at least one, and the side with more mills removes one more. With no mills at all, each side removes a piece of its own.",
};

const BOARD_FULL: Sentences<"board_full"> = {
  draw: "If the board fills up, it is a draw.",
  loss: "If the board fills up, the side to move loses.",
  remove: "If the board fills up, the side to move removes an enemy piece.",
  both_remove: "If the board fills up, each side removes an enemy piece.",
};

/** How the sentence about winning ends. */
const BLOCKED: Sentences<"blocked"> = {
  loss: ", or cannot move.",
  draw: ". If a side cannot move, it is a draw.",
  pass: ". A side that cannot move passes.",
  remove: ". A side that cannot move removes an enemy piece next to one of its own.",
  remove_and_move:
    ". A side that cannot move removes an enemy piece next to one of its own, and then moves.",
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
  "fly_at",
  "placing_mill",
  "last_placer_starts",
  "board_full",
  "intervention",
];

export function brief(rules: string): string[] {
  const set = ruleOptions(rules);
  const described = OPTIONS.filter(
    (it) => !WORDED.includes(it.name) && set[it.name] !== it.default,
  );
  const mayFill = 2 * set.pieces >= BOARDS[set.board].points.length;
  return [
    `Each side has ${set.pieces} pieces. Take turns to place one on an empty point.`,
    `${set.move_while_placing ? "Instead of placing, you may" : "Once yours are all placed,"} slide a piece along a line to the next empty point.`,
    set.last_placer_starts && "The side that places last also makes the next move.",
    `Three of yours along a line make a mill, which takes an enemy piece. ${PROTECTION[set.protection]}`,
    set.max_captures === 2 && "Two mills at once take two pieces.",
    set.max_captures === 3 && "Two mills at once take two pieces, and three take three.",
    PLACING_MILL[set.placing_mill],
    set.intervention &&
      "Arrive between two enemy pieces on a line, and you take both, in place of any mill's capture. Being surrounded is harmless.",
    set.flying &&
      `A side that is down to ${set.fly_at === 4 ? "four" : "three"} pieces may fly to any empty point.`,
    ...described.map(({ name, description }) =>
      set[name] === true ? `${description}.` : `${description}: ${set[name]}.`,
    ),
    mayFill && BOARD_FULL[set.board_full],
    `You win when your opponent has only two pieces${BLOCKED[set.blocked]}`,
    set.quiet_limit > 0 && `It is a draw after ${set.quiet_limit} moves each without a capture.`,
    set.endgame_limit > 0 && `While a side has three pieces, ${set.endgame_limit} such moves draw.`,
    set.repetition > 0 && `It is a draw when a position occurs ${set.repetition} times.`,
  ].filter((sentence) => sentence !== false);
}
