import { count, refuse, text } from "./arguments.js";
import { core } from "./core.js";
import { json } from "./data.js";
import { Game, rawGameAt } from "./game.js";
import { RawSession } from "./generated/merels.js";
import type { Position } from "./position.js";
import { gameStorage, Slot } from "./slot.js";
import type { Move, Point, SavedSession, SessionEvent, Side, View } from "./types.js";

export type SessionListener = (events: SessionEvent[]) => void;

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

/** A game that is played by touch. Each action gives its events. */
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
    this.#view ??= JSON.parse(this.#slot.raw.view()) as View;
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

  #report(report: string): SessionEvent[] {
    const [events, message] = JSON.parse(report);
    if (message === null) this.#view = undefined;
    else events[0].message = message;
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
    return this.#slot.raw.is_locked(text(side, "side"));
  }

  /** A locked side ignores taps and drags, but takes whole moves. */
  setLocked(side: Side, locked: boolean): void {
    if (typeof locked !== "boolean") refuse("locked", "true or false", locked);
    if (locked !== this.isLocked(side)) this.#report(this.#slot.raw.set_locked(side, locked));
  }

  /** A tap that does nothing gives an "ignored" event, and does not throw. */
  tap(point: Point): SessionEvent[] {
    return this.#report(this.#slot.raw.tap(text(point, "point")));
  }

  /** `from` is null for the hand. */
  drag(from: Point | null, to: Point): SessionEvent[] {
    const origin = from === null ? null : text(from, "from");
    return this.#report(this.#slot.raw.drag(origin, text(to, "to")));
  }

  play(move: Move): SessionEvent[] {
    return this.#report(this.#slot.raw.play(text(move, "move")));
  }

  /** Plays a move from the network, unless it is out of turn, stale or repeated. */
  playAs(side: Side, number: number, move: Move): SessionEvent[] {
    const checked = [text(side, "side"), count(number, "number"), text(move, "move")] as const;
    return this.#report(this.#slot.raw.play_as(...checked));
  }

  /** Becomes a copy of `game`, with the events that lie between the two. */
  adopt(game: Game): SessionEvent[] {
    return this.#report(this.#slot.raw.adopt(Game.raw(game)));
  }

  /** Takes back the half turn if there is one, and otherwise one move. */
  undo(): SessionEvent[] {
    return this.#report(this.#slot.raw.undo());
  }

  redo(): SessionEvent[] {
    return this.#report(this.#slot.raw.redo());
  }

  /** Withdraws an ending that was declared off the board. */
  reopen(): SessionEvent[] {
    return this.#report(this.#slot.raw.reopen());
  }

  resign(side: Side): SessionEvent[] {
    return this.#report(this.#slot.raw.resign(text(side, "side")));
  }

  timeOut(side: Side): SessionEvent[] {
    return this.#report(this.#slot.raw.time_out(text(side, "side")));
  }

  abandon(side: Side): SessionEvent[] {
    return this.#report(this.#slot.raw.abandon(text(side, "side")));
  }

  offerDraw(side: Side): SessionEvent[] {
    return this.#report(this.#slot.raw.offer_draw(text(side, "side")));
  }

  acceptDraw(side: Side): SessionEvent[] {
    return this.#report(this.#slot.raw.accept_draw(text(side, "side")));
  }

  declineDraw(side: Side): SessionEvent[] {
    return this.#report(this.#slot.raw.decline_draw(text(side, "side")));
  }

  /** Everything, a held piece or a pending capture included. */
  toJSON(): SavedSession {
    return JSON.parse(this.#slot.raw.save());
  }
}
