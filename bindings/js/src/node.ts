// The entry for Node, whose fetch cannot read files.

import { readFile } from "node:fs/promises";
import { initWith, type WasmSource } from "./core.js";

export * from "./index.js";

const BUNDLERS = `Keep merels installed beside a server's bundle, and build that as an ES module. Or copy merels/merels.wasm, and pass its bytes to init.`;

async function readOwnFile(): Promise<WasmSource> {
  // A server's bundle takes the code, and leaves the file in node_modules.
  return readFile(new URL("./merels.wasm", import.meta.url)).catch(() =>
    readFile(new URL(import.meta.resolve("merels/merels.wasm"))),
  );
}

export function init(source?: WasmSource | Promise<WasmSource>): Promise<void> {
  return initWith(source, readOwnFile, BUNDLERS);
}
