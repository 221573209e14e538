// Every game is saved under a key of its own, so that none replaces another.

import { GameRecord, type GameResult, type SavedSession, Session, type Side } from "merels";
import * as store from "./store.js";
import { type Choices, currentRecord, type Table } from "./table.js";

/** Version 1 kept its one game under this very key. */
const PREFIX = "merels.game";
const CURRENT = "merels.current";
const VERSION = 2;

/** The stored form, which can be listed without playing it through. */
export interface Saved {
  version: number;
  /** When it last changed, as `Date.now` gives it. */
  time: number;
  result: GameResult;
  choices: Choices;
  computer: Side | null;
  session: SavedSession;
  record: { tags: [string, string][] };
  kept: string | null;
}

/** Where each table is stored, and the text that this tab last saw there. */
const places = new WeakMap<Table, { key: string; text: string }>();

function tableOf({ choices, computer, session, record, kept }: Saved): Table {
  const parts = { session: Session.fromJSON(session), record: GameRecord.fromJSON(record) };
  return { choices, computer, kept, ...parts };
}

function fromVersion1(saved: Saved): Saved {
  const table = tableOf(saved);
  const { result } = currentRecord(table);
  const time = Date.parse(`${table.record.tag("Date")?.replaceAll(".", "-")}T12:00`) || 0;
  const isKept = result !== "*" || table.record.mainLine.moves.length > 0;
  return { ...saved, time, result, kept: isKept ? `${table.session.game}` : null };
}

function parse(text: string | null): Saved {
  const saved: Saved = JSON.parse(text ?? "");
  if (![1, VERSION].includes(saved.version)) throw new Error(`it is of version ${saved.version}`);
  if (![null, "white", "black"].includes(saved.computer) || !saved.choices.level)
    throw new Error("it has no players");
  return saved.version === 1 ? fromVersion1(saved) : saved;
}

export function movesOf({ session: { game } }: Saved): number {
  return game.moves.length - game.undone;
}

/** The latest first. One that cannot be read stays where it is, and is listed last. */
export function list(): { key: string; saved: Saved | null }[] {
  const found = store
    .keys()
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => {
      try {
        const saved = parse(store.read(key));
        return { key, saved: saved.record.tags && movesOf(saved) >= 0 ? saved : null };
      } catch {
        return { key, saved: null };
      }
    });
  return found.sort((a, b) => (b.saved?.time ?? -1) - (a.saved?.time ?? -1));
}

/** Opens a game as this tab's own. It throws if that cannot be read. */
export function load(key: string): Table {
  const text = store.read(key) ?? "";
  const table = tableOf(parse(text));
  places.set(table, { key, text });
  store.ofThisTab.set(CURRENT, key);
  return table;
}

/** The game that this tab had, or else the latest. */
export function resume(): Table | null {
  const own = store.ofThisTab.get(CURRENT);
  const key = own && store.read(own) !== null ? own : list()[0]?.key;
  return key ? load(key) : null;
}

export function keyOf(table: Table): string | undefined {
  return places.get(table)?.key;
}

/** Whether another tab has played on in it. */
export function isStale(table: Table): boolean {
  const place = places.get(table);
  return place !== undefined && (store.read(place.key) ?? place.text) !== place.text;
}

/** Says whether it will outlast the tab. */
export function save(table: Table): boolean {
  const [game, time, { result }] = [`${table.session.game}`, Date.now(), currentRecord(table)];
  const departs = table.kept !== null && table.kept !== game;
  const fresh = `${PREFIX}.${time}-${Math.random().toString(36).slice(2)}`;
  const key = departs || isStale(table) ? fresh : (keyOf(table) ?? fresh);
  if (departs || result !== "*") table.kept = result === "*" ? null : game;
  const text = JSON.stringify({ version: VERSION, time, result, ...table });
  places.set(table, { key, text });
  store.ofThisTab.set(CURRENT, key);
  return store.write(key, text);
}

/** Forgets a game in which nothing has happened. */
export function dropIfBlank(table: Table): void {
  const [key, { moves, undoneMoves }] = [keyOf(table), table.session.game];
  const isBlank = !table.kept && moves.length + undoneMoves.length === 0;
  if (key && isBlank && !isStale(table)) store.remove(key);
}
