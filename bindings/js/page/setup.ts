// The dialog for a new game.

import { makeRules, OPTIONS, PRESETS, type RuleOptions, ruleOptions } from "merels";
import { byId, Dialog, make } from "./dom.js";
import type { Choices } from "./table.js";

const LEVELS = ["Beginner", "Casual", "Steady", "Strong", "Master"];

const PRESET_NAMES: Record<string, string> = {
  standard: "Nine Men's Morris",
  tabletop: "Tabletop Mill",
  lasker: "Lasker Morris",
  twelve: "Twelve Men's Morris",
  morabaraba: "Morabaraba",
  six: "Six Men's Morris",
  three: "Three Men's Morris",
  one_time: "Russian Mill",
  cheng_san_qi: "Cheng San Qi",
  el_filja: "El Filja",
  dooz: "Dooz",
  nerenchi: "Nerenchi",
  mul_mulan: "Mul-Mulan",
  cham_gonu: "Cham Gonu",
  zhi_qi: "Zhi Qi",
  da_san_qi: "Da San Qi",
};

/** The values whose names would say too little in a menu. */
const VALUE_NAMES: Record<string, string> = {
  mark: "capture and mark",
  hand: "take from hand",
  count: "count later",
};

function presetOf(rules: string): string {
  return rules.split(",")[0] ?? rules;
}

export function nameRules(rules: string): string {
  return (
    (PRESET_NAMES[presetOf(rules)] ?? rules) + (rules.includes(",") ? ", with house rules" : "")
  );
}

function control({ name, values, description }: (typeof OPTIONS)[number]): HTMLElement {
  if (values.kind === "flag")
    return make("label", {}, description, make("input", { name, type: "checkbox" }));
  if (values.kind === "choice") {
    const choices = values.names.map(
      (value) => new Option(VALUE_NAMES[value] ?? value.replaceAll("_", " "), value),
    );
    return make("label", {}, description, make("select", { name }, ...choices));
  }
  const [min, max] = [`${values.zero_is_off ? 0 : values.min}`, `${values.max}`];
  const input = make("input", { name, type: "number", min, max, required: true });
  return make("label", {}, description + (values.zero_is_off ? " (0 is off)" : ""), input);
}

/** Gives the function that opens it. */
export function setupDialog(start: (choices: Choices) => void): (last: Choices) => void {
  const dialog = new Dialog("setup", () => {
    const [mode, side, level] = ["mode", "side", "level"].map((name) => dialog.field(name).value);
    start({ mode, side, level: Number(level), rules: chosenRules() } as Choices);
  });
  const presets = dialog.field<HTMLSelectElement>("preset");
  presets.append(...PRESETS.map(({ name }) => new Option(nameRules(name), name)));
  byId("options").append(...OPTIONS.map(control));

  function chosenRules(): string {
    const values = OPTIONS.map(({ name }) => {
      const { type, checked, value, valueAsNumber } = dialog.field(name);
      return [name, type === "checkbox" ? checked : type === "number" ? valueAsNumber : value];
    });
    return makeRules(presets.value, Object.fromEntries(values) as RuleOptions);
  }

  function showRules(rules: string): void {
    presets.value = presetOf(rules);
    byId("preset-note").textContent = PRESETS[presets.selectedIndex]?.description ?? "";
    for (const [name, value] of Object.entries(ruleOptions(rules))) {
      Object.assign(
        dialog.field(name),
        typeof value === "boolean" ? { checked: value } : { value },
      );
    }
  }

  function showOpponent(): void {
    const level = dialog.field("level").valueAsNumber;
    byId("against-computer").hidden = dialog.field("mode").value !== "computer";
    byId("level-name").textContent = `${level}: ${LEVELS[Math.ceil(level / 2) - 1]}`;
  }

  presets.addEventListener("change", () => showRules(presets.value));
  dialog.form.addEventListener("input", showOpponent);
  // A control that is folded away could not show its complaint.
  dialog.form.addEventListener(
    "invalid",
    () => byId("options").parentElement?.setAttribute("open", ""),
    true,
  );
  return (last) => {
    for (const name of ["mode", "side", "level"] as const)
      dialog.field(name).value = `${last[name]}`;
    showRules(last.rules);
    showOpponent();
    dialog.open();
  };
}
