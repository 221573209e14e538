// A rule set is its text, such as "tabletop,flying=false".

import { text } from "./arguments.js";
import { core } from "./core.js";
import { givenFields } from "./data.js";
import type { OPTIONS } from "./generated/facts.js";

type Option = (typeof OPTIONS)[number];

type ValueOf<Values> = Values extends { names: readonly (infer Name)[] }
  ? Name
  : Values extends { min: number }
    ? number
    : boolean;

/** The value of each option. */
export type RuleOptions = { [Each in Option as Each["name"]]: ValueOf<Each["values"]> };

/** The shortest text of some rules, with `changes` on top. It throws if they are not valid. */
export function makeRules(rules = "standard", changes: Partial<RuleOptions> = {}): string {
  const given = givenFields(changes, "changes");
  if (given.length === 0) return core().rules_text(text(rules, "rules"));
  const options = Object.entries({ ...ruleOptions(rules), ...Object.fromEntries(given) });
  return core().rules_text(["standard", ...options.map((pair) => pair.join("="))].join(","));
}

/** Every option of some rules, and its value. */
export function ruleOptions(rules = "standard"): RuleOptions {
  return Object.fromEntries(JSON.parse(core().rules_options(text(rules, "rules")))) as RuleOptions;
}
