import type { WasmSource } from "./core.js";

/** What a bundler's loader makes of the file: its URL, its bytes or its module. `init` takes each. */
declare const source: WasmSource;
export default source;
