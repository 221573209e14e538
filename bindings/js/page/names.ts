// What games and players are called.

import { type BoardName, type GameResult, PRESETS, ruleOptions, type Side } from "merels";
import { language, say } from "./language.js";
import { type Choices, TAGS } from "./table.js";

export type PresetName = (typeof PRESETS)[number]["name"];

const PLAINEST: Record<BoardName, PresetName> = {
  nine: "standard",
  twelve: "twelve",
  six: "six",
  three: "three",
};

/** The game that the rules are based on. Their shortest text may name one that nobody chose. */
export function presetOf({ rules, preset }: Pick<Choices, "rules" | "preset">): PresetName {
  const { board } = ruleOptions(rules);
  const named = [preset, rules].map((wanted) => PRESETS.find(({ name }) => name === wanted)?.name);
  return named.find((name) => name && ruleOptions(name).board === board) ?? PLAINEST[board];
}

export function nameRules(choices: Pick<Choices, "rules" | "preset">): string {
  const preset = presetOf(choices);
  const [name] = language.presets[preset];
  return preset === choices.rules ? name : say("with_house_rules", { name });
}

interface Players {
  choices: Choices;
  computer: Side | null;
  record: { tags: [string, string][] };
}

/** A tag's value, unless it is a placeholder such as "????.??.??". */
export function tagOf({ tags }: Players["record"], wanted: string): string | undefined {
  const value = tags.find(([name]) => name.toLowerCase() === wanted.toLowerCase())?.[1];
  return value && /[^\s?.-]/.test(value) ? value : undefined;
}

export function namePlayer({ choices, computer, record }: Players, side: Side): string {
  if (computer) return side === computer ? say("level_of", { level: choices.level }) : say("you");
  return tagOf(record, TAGS[side]) ?? language.board[side];
}

export function nameResult(result: GameResult): string {
  if (result === "*") return say("unfinished");
  if (result === "1/2-1/2") return say("a_draw");
  return say("side_wins", { side: language.board[result === "1-0" ? "white" : "black"] });
}
