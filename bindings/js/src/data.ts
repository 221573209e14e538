// Reading a caller's objects. Where a missing key has a default, whatever `JSON.stringify` or a
// spread passes over in silence would become that default, so here it is read or refused.

import { refuse } from "./arguments.js";
import { MerelsError } from "./error.js";

/** Deeper than the core reads, so only a cycle gets there. */
const DEEPEST = 500;

/** The names and values of an object, with those that it inherits or has getters for. */
export function fields(value: unknown, name: string): [string, unknown][] {
  const kind = Object.prototype.toString.call(value);
  const object = value as Record<string, unknown>;
  if ((kind !== "[object Object]" && kind !== "[object Module]") || isFunction(object.then))
    refuse(name, "an object of fields", value);
  const found = new Map(Object.getOwnPropertyNames(object).map((key) => [key, object[key]]));
  let parent = Object.getPrototypeOf(object);
  let isOfAClass = false;
  for (; parent && parent !== Object.prototype; parent = Object.getPrototypeOf(parent)) {
    // Another realm has an `Object.prototype` of its own.
    isOfAClass ||= Object.getPrototypeOf(parent) !== null;
    for (const key of Object.getOwnPropertyNames(parent)) {
      if (key !== "__proto__" && !isFunction(object[key])) found.set(key, object[key]);
    }
  }
  if (isOfAClass && found.size === 0)
    throw new TypeError(`${name} must be an object of fields, but its class shows none`);
  return [...found];
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}

/** The fields of an object in which `undefined` means that the default is wanted. */
export function givenFields(value: unknown, name: string): [string, unknown][] {
  return fields(value, name).filter(([, field]) => field !== undefined);
}

/** An object of options, of which a misspelt one would otherwise go unnoticed. */
export function known<Options extends object>(given: Options, ...names: string[]): Options {
  const unknown = fields(given, "options").find(([name]) => !names.includes(name));
  if (unknown === undefined) return given;
  throw new TypeError(`unknown option "${unknown[0]}": expected ${names.join(", ")}`);
}

/** What some JSON may hold, by its keys at any depth. */
export interface Shape {
  /** The only keys that may hold an array. The core would read another as fields in order. */
  lists?: string[];
  /** The keys that may be `undefined`, which leaves them out. */
  optional?: string[];
}

/** A copy that `JSON.stringify` writes in full. */
function plain(value: unknown, name: string, shape: Shape, key = "", depth = 0): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (Number.isFinite(value) || (value === undefined && shape.optional?.includes(key)))
    return value;
  if (typeof value !== "object") refuse(name, "a value that JSON can hold", value);
  if (depth > DEEPEST) throw new TypeError(`${name.split(".")[0]} is circular, or nested too deep`);
  if (Array.isArray(value)) {
    if (depth === 0 || shape.lists?.includes(key) === false)
      throw new TypeError(`${name} must not be an array`);
    return Array.from(value, (item, at) => plain(item, `${name}[${at}]`, shape, "", depth + 1));
  }
  const found = fields(value, name);
  // What that gives may differ from the fields, and only the caller knows which is meant.
  if (isFunction((value as { toJSON?: unknown }).toJSON))
    throw new TypeError(`${name} has a toJSON method: pass what it gives, or the fields alone`);
  return Object.fromEntries(
    found.map(([key, field]) => [key, plain(field, `${name}.${key}`, shape, key, depth + 1)]),
  );
}

/** The JSON text of an object, from the object or from that text. */
export function json(value: unknown, name: string): string {
  return typeof value === "string" ? value.trimStart() : JSON.stringify(checked(value, name, {}));
}

/** A copy of an object that is safe to put in a request, from the object or from its JSON text. */
export function checked<Value>(value: Value, name: string, shape: Shape): Value {
  if (typeof value !== "string" && (!value || typeof value !== "object"))
    refuse(name, "JSON", value);
  return plain(typeof value === "string" ? parsed(value) : value, name, shape) as Value;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    throw new MerelsError((error as Error).message, "corrupt");
  }
}
