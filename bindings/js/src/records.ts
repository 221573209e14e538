import { prose, text } from "./arguments.js";
import { library } from "./call.js";
import type { Entry, Stored } from "./calls.js";
import { core } from "./core.js";
import { fields, json, known } from "./data.js";
import { MerelsError } from "./error.js";
import { Game } from "./game.js";
import { Position } from "./position.js";
import type { GameResult, Move, Reason } from "./types.js";

/** A move with its marks (1 is "!", 2 is "?"), comments and alternatives. */
export interface RecordNode {
  move: Move;
  marks: number[];
  comments: string[];
  variations: Variation[];
}

/** A run of moves: the main line, or an alternative to a move. */
export interface Variation {
  moves: RecordNode[];
  comments_before: string[];
  comments_after: string[];
}

export interface ReadOptions {
  /** The rules of games that name none. */
  rules?: string;
  /** Is told of anything untidy that was read all the same. By default, `console.warn` is. */
  onWarning?: (message: string, line: number, record: GameRecord) => void;
}

/** The stored form, which leaves out what is empty. */
interface StoredLine extends Partial<Omit<Variation, "moves">> {
  moves: (Move | (Partial<Omit<RecordNode, "variations">> & StoredNode))[];
}

interface StoredNode {
  move: Move;
  variations?: StoredLine[];
}

interface StoredRecord extends StoredLine, Pick<GameRecord, "tags" | "result" | "ending"> {
  rules: string;
  start: string;
}

function toVariation({ moves, comments_before = [], comments_after = [] }: StoredLine): Variation {
  const nodes = moves.map((stored) => {
    const node = typeof stored === "string" ? { move: stored } : stored;
    return {
      marks: [],
      comments: [],
      ...node,
      variations: (node.variations ?? []).map(toVariation),
    };
  });
  return { moves: nodes, comments_before, comments_after };
}

/** A game with its tags, comments and variations. Edit it freely: writing checks it. */
export class GameRecord {
  start = new Position();
  mainLine: Variation = toVariation({ moves: [] });
  /** Names and values, but for the rules, start, result and ending, which have fields. */
  tags: [string, string][] = [];
  /** The declared result, which the board need not show. */
  result: GameResult = "*";
  /** Why the game ended off the board, if the record says. */
  ending: Reason | null = null;

  /** The record of a game, with tags such as `{ White: "Ada" }`. */
  static fromGame(game: Game, tags: Record<string, string> = {}): GameRecord {
    const record = toRecord(library({ kind: "record_of" }, Game.raw(game)));
    record.tags = fields(tags, "tags").map(([name, value]) => [name, text(value, `tags.${name}`)]);
    return record;
  }

  /** The one game in some PGN, PlayOK or JSON. */
  static parse(source: string, options: ReadOptions = {}): GameRecord {
    return taken(library({ kind: "read_record", ...reading(source, options) }), options);
  }

  /** Takes what `toJSON` gave, or its text. */
  static fromJSON(saved: object | string): GameRecord {
    return toRecord(rewritten(json(saved, "saved")));
  }

  /** The value of the first tag with this name, in any case. */
  tag(name: string): string | undefined {
    return this.tags.find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
  }

  /** The record of `game`, with these tags and all that is said of the moves that both share. */
  following(game: Game): GameRecord {
    return toRecord(library({ kind: "record_of", earlier: unchecked(this) }, Game.raw(game)));
  }

  /** The main line as a game. */
  toGame(): Game {
    return new Game(core().RawGame.of_record(unchecked(this)));
  }

  /** PGN. Several can be joined into one file. */
  toPGN(): string {
    return library({ kind: "write_record", record: unchecked(this), format: "pgn" });
  }

  toJSON(): object {
    return rewritten(unchecked(this));
  }
}

/** @internal */
export function unchecked({ start, mainLine, tags, result, ending }: GameRecord): string {
  const header = { version: 1, rules: start.rules, start: start.text };
  const line = Object.fromEntries(fields(mainLine, "mainLine"));
  return json({ ...header, tags, result, ending, ...line }, "record");
}

function rewritten(record: string): object {
  return JSON.parse(library({ kind: "write_record", record, format: "json" }));
}

function toRecord(stored: Stored): GameRecord {
  const { rules, start, tags, result, ending, ...line } = stored as StoredRecord;
  const parts = { start: Position.checked(rules, start), mainLine: toVariation(line) };
  return Object.assign(new GameRecord(), parts, { tags, result, ending });
}

type ManyOptions = ReadOptions & { onError?: (error: MerelsError) => void };

function warn(message: string, line: number): void {
  console.warn(`merels: line ${line}: ${message}`);
}

function reading(source: string, options: ManyOptions): { text: string; rules: string } {
  const { rules = "standard" } = known(options, "rules", "onWarning", "onError");
  return { text: prose(source, "source"), rules: text(rules, "rules") };
}

function taken({ record, line, warnings }: Entry, { onWarning }: ReadOptions): GameRecord {
  const read = toRecord(record);
  for (const message of warnings) (onWarning ?? warn)(message, line, read);
  return read;
}

/** The games in some PGN, PlayOK or JSON. A bad one throws, unless `onError` takes its error. */
export function readRecords(source: string, options: ManyOptions = {}): GameRecord[] {
  return library({ kind: "read_records", ...reading(source, options) }).flatMap((found) => {
    if ("record" in found) return [taken(found, options)];
    const error = new MerelsError(found.message, found.code, found.line ?? undefined);
    if (!options.onError) throw error;
    options.onError(error);
    return [];
  });
}
