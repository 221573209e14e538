import { count, refuse } from "./arguments.js";
import type { Request } from "./call.js";
import { checked } from "./data.js";
import { Game } from "./game.js";
import { GameRecord, unchecked } from "./records.js";
import { Replayed } from "./replayed.js";
import { Touchable, type TouchRequest } from "./touchable.js";
import type { Branch, Place, SessionEvent } from "./types.js";

/** What a move takes in the module, for each character of its saved form. */
const BYTES_PER_CHARACTER = 100;

/** Walks a copy of a game, or of a record's tree, from its start. Taps try other moves. */
export class Cursor extends Touchable {
  readonly #object: Replayed<"Cursor">;

  constructor(game: Game | GameRecord) {
    super();
    const isRecord = game instanceof GameRecord;
    if (!isRecord && !(game instanceof Game)) refuse("game", "a Game or a GameRecord", game);
    const saved = isRecord ? unchecked(game) : JSON.stringify(game);
    this.#object = new Replayed(
      isRecord ? { kind: "record_cursor", record: saved } : { kind: "cursor", game: saved },
      BYTES_PER_CHARACTER * saved.length,
    );
    Object.freeze(this);
  }

  /** @internal */
  protected call(request: TouchRequest): unknown {
    return this.#object.call(request);
  }

  #act(request: Request<"Cursor">): SessionEvent[] {
    return this.report(this.#object.call(request) as SessionEvent[]);
  }

  /** Where it stands, and what the record says there. */
  place(): Place {
    return this.#object.call({ kind: "place" });
  }

  /** Plays the next move of its line. There are no events at the end. */
  forward(): SessionEvent[] {
    return this.#act({ kind: "forward" });
  }

  /** Takes back the half turn if there is one, and otherwise a move. */
  back(): SessionEvent[] {
    return this.#act({ kind: "back" });
  }

  toStart(): SessionEvent[] {
    return this.#act({ kind: "to_start" });
  }

  /** Goes to the end of its line, or of the moves that it is trying. */
  toEnd(): SessionEvent[] {
    return this.#act({ kind: "to_end" });
  }

  /** Goes to the position after `number` moves of the main line, or of a path of variations. */
  goTo(number: number, path: Branch[] = []): SessionEvent[] {
    const request = { kind: "go_to", number: count(number, "number"), path } as const;
    return this.#act(checked(request, "goTo", { lists: ["path"] }));
  }

  /** Plays the first move of one of its place's variations. */
  enter(index: number): SessionEvent[] {
    return this.#act({ kind: "enter", index: count(index, "index") });
  }

  /** Returns to where it began to try moves, or else to where it entered its variation. */
  leave(): SessionEvent[] {
    return this.#act({ kind: "leave" });
  }

  /** Sets aside an ending off the board, so that moves can be tried after it. */
  reopen(): SessionEvent[] {
    return this.#act({ kind: "reopen" });
  }
}
