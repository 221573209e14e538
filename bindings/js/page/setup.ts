// The dialog for a new game.

import {
  type MerelsError,
  makeRules,
  OPTIONS,
  PRESETS,
  type RuleOptions,
  ruleOptions,
} from "merels";
import { Dialog } from "./dialog.js";
import { byId, make } from "./dom.js";
import { language, say } from "./language.js";
import { type PresetName, presetOf } from "./names.js";
import type { Choices } from "./table.js";

function control({ name, values }: (typeof OPTIONS)[number]): HTMLElement {
  const label = language.options[name];
  if (values.kind === "flag")
    return make("label", {}, label, make("input", { name, type: "checkbox" }));
  if (values.kind === "choice") {
    const words: Record<string, string> = language.values[name as keyof typeof language.values];
    const choices = values.names.map((value) => new Option(words[value], value));
    return make("label", { className: "menu" }, label, make("select", { name }, ...choices));
  }
  const [min, max] = [`${values.zero_is_off ? 0 : values.min}`, `${values.max}`];
  const input = make("input", { name, type: "number", min, max, required: true });
  return make("label", {}, values.zero_is_off ? say("zero_is_off", { label }) : label, input);
}

/** Gives the function that opens it. */
export function setupDialog(start: (choices: Choices) => void): (last: Choices) => void {
  const dialog = new Dialog("setup", () => {
    const [mode, side, level, preset] = ["mode", "side", "level", "preset"].map(
      (name) => dialog.field(name).value,
    );
    start({ mode, side, level: Number(level), rules: chosenRules(), preset } as Choices);
  });
  const presets = dialog.field<HTMLSelectElement>("preset");

  function chosenRules(): string {
    const values = OPTIONS.map(({ name }) => {
      const { type, checked, value, valueAsNumber } = dialog.field(name);
      return [name, type === "checkbox" ? checked : type === "number" ? valueAsNumber : value];
    });
    try {
      return makeRules(presets.value, Object.fromEntries(values) as RuleOptions);
    } catch (error) {
      throw (error as MerelsError).code === "pieces_do_not_fit"
        ? new Error(say("pieces_do_not_fit"))
        : error;
    }
  }

  function showRules(rules: string): void {
    byId("preset-note").textContent = language.presets[presets.value as PresetName][1];
    for (const [name, value] of Object.entries(ruleOptions(rules))) {
      Object.assign(
        dialog.field(name),
        typeof value === "boolean" ? { checked: value } : { value },
      );
    }
  }

  function showOpponent(): void {
    const level = dialog.field("level").valueAsNumber;
    byId<HTMLFieldSetElement>("against-computer").disabled =
      dialog.field("mode").value !== "computer";
    byId("level-name").textContent = `${level}: ${language.levels[Math.ceil(level / 2) - 1]}`;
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
    presets.replaceChildren(
      ...PRESETS.map(({ name }) => new Option(language.presets[name][0], name)),
    );
    presets.value = presetOf(last);
    byId("options").replaceChildren(...OPTIONS.map(control));
    for (const name of ["mode", "side", "level"] as const)
      dialog.field(name).value = `${last[name]}`;
    showRules(last.rules);
    showOpponent();
    dialog.open();
  };
}
