// The page's words, in the language of the moment. Each file of words/ is one language.

import english, { type Language, type Word } from "./words/en.js";

const files = import.meta.glob<Language>(["./words/*.ts", "!./words/en.ts"], { import: "default" });
const loaders = new Map([
  ["en", async () => english],
  ...Object.entries(files).map(
    ([path, load]) => [path.slice("./words/".length, -3), load] as const,
  ),
]);

export const LANGUAGES = [...loaders.keys()];
export let language = english;

/** A sentence, with each `{name}` filled in. */
export function say(word: Word, values: Record<string, string | number> = {}): string {
  return language.page[word].replace(/\{(\w+)\}/g, (_, name: string) => isolated(values[name]));
}

/** From right to left, "1-0" would read as "0-1", and a name could reorder its neighbours. */
export function isolated(value: string | number | undefined): string {
  if (language.direction === "ltr") return `${value}`;
  // A move that broke over two lines would be out of order too.
  const whole = `${value}`.replaceAll("-", "-\u2060").replace(/^(\d+[.…]) /, "$1\u00a0");
  return `\u2068${whole}\u2069`;
}

export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function wordPage(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]"))
    element.textContent = say(element.dataset.word as Word);
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]"))
    element.ariaLabel = say(element.dataset.label as Word);
}

/** Changes to the first of these languages that the page has, or else to English. */
export async function speak(wanted: readonly (string | undefined)[]): Promise<void> {
  const codes = wanted.flatMap((code) => [code, code?.split("-")[0]]);
  const code = codes.find((it) => it && loaders.has(it)) ?? "en";
  language = (await loaders.get(code)?.()) ?? english;
  Object.assign(document.documentElement, { lang: code, dir: language.direction });
  wordPage();
}

// The page can then explain itself, even if nothing else loads.
wordPage();
