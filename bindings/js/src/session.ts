import { refuse, text } from "./arguments.js";
import { caller, type Request } from "./call.js";
import { core } from "./core.js";
import { json } from "./data.js";
import { Game, rawGameAt } from "./game.js";
import { type RawGame, RawSession } from "./generated/merels.js";
import type { Position } from "./position.js";
import { gameStorage, Slot } from "./slot.js";
import type { Move, Point, SavedSession, SessionEvent, Side, View } from "./types.js";

export type SessionListener = (events: SessionEvent[]) => void;

const call = caller<"Session">();
const storage = gameStorage(RawSession.load);

function rawSessionOf(from: string | Game, position?: string | Position | null): RawSession {
  if (from instanceof Game) return core().RawSession.of(Game.raw(from));
  const game = rawGameAt(from, position);
  const session = core().RawSession.of(game);
  game.free();
  return session;
}

/** The action has been taken, so to throw a listener's error would make it look refused. */
function tell(listener: SessionListener, events: SessionEvent[]): void {
  try {
    listener(events);
  } catch (error) {
    if (typeof reportError === "function") reportError(error);
    else console.error(error);
  }
}

/** A game that is played by touch. Each action gives its events, forced passes included. */
export class Session {
  readonly #slot: Slot<RawSession>;
  readonly #listeners = new Set<SessionListener>();
  /** Reports that are being delivered, or wait for those that are. */
  readonly #reports: SessionEvent[][] = [];
  #view: View | undefined;

  /** A session from the empty board or a position, or one that goes on from a copy of a game. */
  constructor(rules?: string, position?: string | Position | null);
  constructor(game: Game);
  /** @internal */
  constructor(raw: RawSession);
  constructor(from: string | Game | RawSession = "standard", position?: string | Position | null) {
    const raw = from instanceof RawSession ? from : rawSessionOf(from, position);
    this.#slot = new Slot(storage, raw);
    Object.freeze(this);
  }

  /** Takes what `toJSON` gave, or its text. */
  static fromJSON(saved: SavedSession | string): Session {
    return new Session(core().RawSession.load(json(saved, "saved")));
  }

  /** A copy of its game. */
  get game(): Game {
    return new Game(this.#slot.raw.game());
  }

  /** What to draw. It is the same object until something changes, so do not edit it. */
  view(): View {
    this.#view ??= call(this.#slot.raw, { kind: "view" });
    return this.#view;
  }

  /**
   * Calls `listener` after each action. The function that it returns ends that. What a listener
   * throws goes to `reportError`, or where there is none to `console.error`.
   */
  subscribe(listener: SessionListener): () => void {
    if (typeof listener !== "function") refuse("listener", "a function", listener);
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  #act(request: Request<"Session">, game?: RawGame): SessionEvent[] {
    return this.#report((call(this.#slot.raw, request, game) ?? []) as SessionEvent[]);
  }

  #report(events: SessionEvent[]): SessionEvent[] {
    if (events[0]?.kind !== "ignored") this.#view = undefined;
    if (this.#listeners.size === 0) return events;
    // A listener may act in its turn. The others must still hear of things in order.
    if (this.#reports.push(events) > 1) return events;
    try {
      for (const waiting of this.#reports) {
        for (const listener of [...this.#listeners]) tell(listener, waiting);
      }
    } finally {
      this.#reports.length = 0;
    }
    return events;
  }

  isLocked(side: Side): boolean {
    return call(this.#slot.raw, { kind: "is_locked", side });
  }

  /** A locked side ignores taps and drags, but takes whole moves. */
  setLocked(side: Side, locked: boolean): void {
    if (locked !== this.isLocked(side)) this.#act({ kind: "set_locked", side, locked });
  }

  /** A tap that does nothing gives an "ignored" event, and does not throw. */
  tap(point: Point): SessionEvent[] {
    return this.#act({ kind: "tap", point });
  }

  /** `from` is null for the hand. */
  drag(from: Point | null, to: Point): SessionEvent[] {
    if (from === undefined) refuse("from", "a point or null", from);
    return this.#act({ kind: "drag", from, to });
  }

  play(move: Move): SessionEvent[] {
    return this.#report(JSON.parse(this.#slot.raw.play(text(move, "move"))));
  }

  /** Plays a move from the network, unless it is out of turn, stale or repeated. */
  playAs(side: Side, number: number, move: Move): SessionEvent[] {
    return this.#act({ kind: "play_as", side, number, move });
  }

  /** Becomes a copy of `game`, with the events that lie between the two. */
  adopt(game: Game): SessionEvent[] {
    return this.#act({ kind: "adopt" }, Game.raw(game));
  }

  /** Takes back the half turn if there is one, and otherwise one move with the passes after it. */
  undo(): SessionEvent[] {
    return this.#act({ kind: "undo" });
  }

  /** Goes back to the last choice of `side`: its half turn, or else its last move. */
  undoToTurn(side: Side): SessionEvent[] {
    return this.#act({ kind: "undo_to_turn", side });
  }

  redo(): SessionEvent[] {
    return this.#act({ kind: "redo" });
  }

  /** Withdraws an ending that was declared off the board. */
  reopen(): SessionEvent[] {
    return this.#act({ kind: "reopen" });
  }

  resign(side: Side): SessionEvent[] {
    return this.#act({ kind: "resign", side });
  }

  timeOut(side: Side): SessionEvent[] {
    return this.#act({ kind: "time_out", side });
  }

  abandon(side: Side): SessionEvent[] {
    return this.#act({ kind: "abandon", side });
  }

  offerDraw(side: Side): SessionEvent[] {
    return this.#act({ kind: "offer_draw", side });
  }

  acceptDraw(side: Side): SessionEvent[] {
    return this.#act({ kind: "accept_draw", side });
  }

  declineDraw(side: Side): SessionEvent[] {
    return this.#act({ kind: "decline_draw", side });
  }

  /** Everything, a held piece or a pending capture included. */
  toJSON(): SavedSession {
    return JSON.parse(this.#slot.raw.save());
  }
}
