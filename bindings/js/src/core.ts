// Loading the WebAssembly module.

import { MerelsError } from "./error.js";
import load, * as native from "./generated/merels.js";

/** A `WebAssembly.Module`, a name that only the DOM's types have. */
type Compiled = object;

/** Where the module is, or the module itself. */
export type WasmSource = string | URL | Response | ArrayBuffer | ArrayBufferView | Compiled;

const BUNDLERS = `Under esbuild, add "merels=merels/merels.wasm --loader:.wasm=copy --format=esm" to its command. Under Vite's dev server, set optimizeDeps: { exclude: ["merels"] }. Elsewhere, serve merels/merels.wasm, and pass its URL to init.`;

let loading: Promise<void> | undefined;
let isLoaded = false;

async function fetchOwnFile(): Promise<Response> {
  // Bundlers know this form, and ship the file.
  const { href } = new URL("./merels.wasm", import.meta.url);
  // Until version 8, Vite's dev server moves the code to its cache, and leaves the file behind.
  const response = await fetch(href.replace("/.vite/deps/", "/merels/dist/"));
  // A server for one page answers with that page whatever it lacks.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error(`it is not at ${response.url}`);
  return response;
}

/** Loads from `source`, or else from what `find` finds. If that fails, the error has the `advice`. @internal */
export function initWith(
  source: WasmSource | undefined,
  find: () => Promise<WasmSource>,
  advice: string,
): Promise<void> {
  const explain = ({ message }: Error) => {
    throw new MerelsError(`merels.wasm cannot be loaded: ${message}. ${advice}`, "not_loaded");
  };
  loading ??= load({ module_or_path: source ?? find().catch(explain) }).then(
    () => {
      isLoaded = true;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/**
 * Loads the WebAssembly module, by default from beside the package's own files. Await it once
 * before anything else. Further calls cost nothing.
 */
export function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  return initWith(source, fetchOwnFile, BUNDLERS);
}

/** @internal */
export function core(): typeof native {
  if (!isLoaded) throw new MerelsError("merels is not loaded: await init() first", "not_loaded");
  return native;
}
