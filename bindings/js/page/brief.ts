// The rules of the present game, in a few sentences.

import { BOARDS, type RuleOptions, ruleOptions } from "merels";
import { say, sentences } from "./language.js";

/** What each option adds, in the order of telling. A new option does not compile without one. */
const SENTENCES: { [Name in keyof RuleOptions]: (set: RuleOptions) => string | false } = {
  pieces: ({ pieces }) => say("rule_pieces", { pieces }),
  move_while_placing: (set) => say(set.move_while_placing ? "rule_slide_early" : "rule_slide"),
  last_placer_starts: (set) => set.last_placer_starts && say("rule_last_placer"),
  protection: ({ pieces, placing_mill, protection }) =>
    pieces === 3 && placing_mill !== "count"
      ? say("rule_first_mill")
      : sentences(say("rule_mill"), say(`rule_protection_${protection}`)),
  board: ({ board }) => board !== "nine" && say(`rule_board_${board}`),
  max_captures: ({ max_captures: most }) =>
    most > 1 && say(most === 2 ? "rule_two_captures" : "rule_three_captures"),
  placing_mill: (set) => set.placing_mill !== "capture" && say(`rule_placing_${set.placing_mill}`),
  intervention: (set) => set.intervention && say("rule_intervention"),
  different_mills: (set) => set.different_mills && say("rule_different_mills"),
  no_comeback: (set) => set.no_comeback && say("rule_no_comeback"),
  no_swing: (set) => set.no_swing && say("rule_no_swing"),
  flying: (set) => set.flying && set.fly_at === 3 && say("rule_fly_at_three"),
  fly_at: (set) => set.flying && set.fly_at === 4 && say("rule_fly_at_four"),
  board_full: (set) =>
    2 * set.pieces >= BOARDS[set.board].points.length && say(`rule_full_${set.board_full}`),
  blocked: (set) => sentences(say("rule_win"), say(`rule_blocked_${set.blocked}`)),
  quiet_limit: ({ quiet_limit: moves }) => moves > 0 && say("rule_quiet", { moves }),
  endgame_limit: ({ endgame_limit: moves }) => moves > 0 && say("rule_endgame", { moves }),
  repetition: ({ repetition: times }) => times > 0 && say("rule_repetition", { times }),
};

export function brief(rules: string): string[] {
  const set = ruleOptions(rules);
  return Object.values(SENTENCES)
    .map((tell) => tell(set))
    .filter((sentence) => sentence !== false);
}
