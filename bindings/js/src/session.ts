import { text } from "./arguments.js";
import { caller, type Request } from "./call.js";
import { core } from "./core.js";
import { checked, json } from "./data.js";
import { Game, rawGameAt } from "./game.js";
import { type RawGame, RawSession } from "./generated/merels.js";
import type { Position } from "./position.js";
import { gameStorage, Slot } from "./slot.js";
import { Touchable } from "./touchable.js";
import type { Action, Move, SavedSession, SessionEvent, Side } from "./types.js";

const call = caller<"Session">();
const storage = gameStorage(RawSession.load);

function rawSessionOf(from: string | Game, position?: string | Position | null): RawSession {
  if (from instanceof Game) return core().RawSession.of(Game.raw(from));
  const game = rawGameAt(from, position);
  const session = core().RawSession.of(game);
  game.free();
  return session;
}

/** A game that is played by touch. Each action gives its events, forced passes included. */
export class Session extends Touchable {
  readonly #slot: Slot<RawSession>;

  /** A session from the empty board or a position, or one that goes on from a copy of a game. */
  constructor(rules?: string, position?: string | Position | null);
  constructor(game: Game);
  /** @internal */
  constructor(raw: RawSession);
  constructor(from: string | Game | RawSession = "standard", position?: string | Position | null) {
    super();
    const raw = from instanceof RawSession ? from : rawSessionOf(from, position);
    this.#slot = new Slot(storage, raw);
    Object.freeze(this);
  }

  /** Takes what `toJSON` gave, or its text. */
  static fromJSON(saved: SavedSession | string): Session {
    return new Session(core().RawSession.load(json(saved, "saved")));
  }

  /** A copy of its game. */
  override get game(): Game {
    return new Game(this.#slot.raw.game());
  }

  /** @internal */
  protected call(request: Request<"Session">): unknown {
    return call(this.#slot.raw, request);
  }

  #act(request: Request<"Session">, game?: RawGame): SessionEvent[] {
    return this.report((call(this.#slot.raw, request, game) ?? []) as SessionEvent[]);
  }

  isLocked(side: Side): boolean {
    return call(this.#slot.raw, { kind: "is_locked", side });
  }

  /** A locked side ignores taps and drags, but takes whole moves. */
  setLocked(side: Side, locked: boolean): void {
    if (locked !== this.isLocked(side)) this.#act({ kind: "set_locked", side, locked });
  }

  override play(move: Move): SessionEvent[] {
    return this.report(JSON.parse(this.#slot.raw.play(text(move, "move"))));
  }

  /** Carries out what an `Opponent` has decided, unless the game has changed since. */
  act(action: Action | null): SessionEvent[] {
    return action === null ? [] : this.#act({ kind: "act", action: checked(action, "action", {}) });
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
