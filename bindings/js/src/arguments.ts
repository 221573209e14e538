// WebAssembly would turn an argument of the wrong type into nonsense, so each is checked here.

export function refuse(name: string, expected: string, value: unknown): never {
  const found = typeof value === "number" || value === null ? String(value) : typeof value;
  throw new TypeError(`${name} must be ${expected}, not ${found}`);
}

export function text(value: unknown, name: string): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function count(value: unknown, name: string): number {
  const isCount = typeof value === "number" && value >>> 0 === value;
  return isCount ? value : refuse(name, "a whole number from 0 up", value);
}

export function duration(value: unknown): number {
  return typeof value === "number" && value >= 0 ? value : refuse("ms", "from 0 up", value);
}

/** JSON text, from itself or from the value that it parses to. */
export function json(value: unknown, name: string): string {
  if (typeof value === "string") return value.trimStart();
  return value && typeof value === "object" ? JSON.stringify(value) : refuse(name, "JSON", value);
}

/** An object of options, of which a misspelt one would otherwise go unnoticed. */
export function known<Options extends object>(given: Options, ...names: string[]): Options {
  if (!given || typeof given !== "object") refuse("options", "an object", given);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown === undefined) return given;
  throw new TypeError(`unknown option "${unknown}": expected ${names.join(", ")}`);
}

/** The moves of a list from the module, which has a space after each. */
export function moves(spaced: string): string[] {
  return spaced.split(" ").slice(0, -1);
}
