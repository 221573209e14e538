// WebAssembly would turn an argument of the wrong type into nonsense, so each is checked here.

function describe(value: unknown): string {
  if (typeof value === "number" || value === null) return String(value);
  return typeof value === "object" ? value.constructor?.name || "object" : typeof value;
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

export function text(value: unknown, name: string): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

/** Free text. Half of a surrogate pair, which the module cannot read from JSON, is replaced. */
export function prose(value: unknown, name: string): string {
  return text(value, name).replace(/\p{Cs}/gu, "\uFFFD");
}

export function count(value: unknown, name: string): number {
  const isCount = typeof value === "number" && value >>> 0 === value;
  return isCount ? value : refuse(name, "a whole number from 0 up", value);
}

/** A seed that JSON holds exactly, or a fresh one. */
export function seedOrFresh(seed: unknown): number {
  if (seed === undefined) return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const fits = Number.isSafeInteger(seed) && (seed as number) >= 0;
  return fits ? (seed as number) : refuse("seed", "a whole number from 0 up", seed);
}

export function duration(value: unknown): number {
  return typeof value === "number" && value >= 0 ? value : refuse("ms", "from 0 up", value);
}

/** What came from the network, as text. */
export function received(value: unknown): string {
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value))
    return new TextDecoder().decode(value as Uint8Array);
  return prose(typeof value === "string" ? value : (JSON.stringify(value) ?? ""), "the message");
}

/** The moves of a list from the module, which has a space after each. */
export function moves(spaced: string): string[] {
  return spaced.split(" ").slice(0, -1);
}
