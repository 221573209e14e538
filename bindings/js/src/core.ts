// Loading the WebAssembly module.

import { MerelsError } from "./error.js";
import load, * as native from "./generated/merels.js";

/** Where the module is, or the module itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let isLoaded = false;

/**
 * Loads the WebAssembly module, by default from beside the package's own files. Await it once
 * before anything else. Further calls cost nothing.
 */
export function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  loading ??= load(source === undefined ? undefined : { module_or_path: source }).then(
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

/** @internal */
export function core(): typeof native {
  if (!isLoaded) throw new MerelsError("merels is not loaded: await init() first", "not_loaded");
  return native;
}
