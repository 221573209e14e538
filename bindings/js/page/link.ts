// A link that holds a record, in the part that no server sees.

import { GameRecord } from "merels";
import { Dialog } from "./dialog.js";
import { byId, onClick } from "./dom.js";
import { say } from "./language.js";
import { MOST_BYTES } from "./transfer.js";

/** The digit is the format's version. After it comes PGN, deflated with its checksum, in base64url. */
const START = "#game1=";

async function linkTo(record: GameRecord): Promise<string> {
  const deflated = new Blob([record.toPGN()])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(START + text, location.href).href;
}

async function inflate(text: string): Promise<string> {
  const base64 = text.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  // A short link can inflate to gigabytes.
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) throw new RangeError(say("too_large"));
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

/** Takes the record, if any, out of the page's address, so that a reload does not open it again. */
export async function takeLinkedRecord(): Promise<GameRecord | null> {
  const { hash } = location;
  if (!hash.startsWith("#game")) return null;
  history.replaceState(null, "", location.pathname + location.search);
  if (!hash.startsWith(START)) throw new Error(say("bad_link"));
  const pgn = await inflate(hash.slice(START.length)).catch((error) => {
    throw error instanceof RangeError ? error : new Error(say("bad_link"));
  });
  return GameRecord.parse(pgn);
}

/** Gives the function that opens it. */
export function shareDialog(): (records: Record<"game" | "position", GameRecord>) => Promise<void> {
  const dialog = new Dialog("share");
  const names = ["game", "position"] as const;
  async function copy(field: HTMLInputElement): Promise<void> {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      byId("copied").textContent = say("copied");
    } catch {
      byId("copied").textContent = say("not_copied");
    }
  }
  for (const name of names) onClick({ [`copy-${name}`]: () => copy(dialog.field(name)) });
  return async (records) => {
    for (const name of names) dialog.field(name).value = await linkTo(records[name]);
    byId("copied").textContent = "";
    dialog.open();
  };
}
