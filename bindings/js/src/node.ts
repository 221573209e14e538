// The entry for Node, whose fetch cannot read files.

import { readFile } from "node:fs/promises";
import { init as initFrom, type WasmSource } from "./core.js";

export * from "./index.js";

let bytes: Promise<WasmSource> | undefined;

export function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  if (source !== undefined) return initFrom(source);
  bytes ??= readFile(new URL("generated/merels_bg.wasm", import.meta.url));
  return initFrom(bytes);
}
