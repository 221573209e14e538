import { moves, refuse, text } from "./arguments.js";
import { caller } from "./call.js";
import { core } from "./core.js";
import { json } from "./data.js";
import { MerelsError } from "./error.js";
import { RawGame } from "./generated/merels.js";
import { Position } from "./position.js";
import { makeRules } from "./rules.js";
import { gameStorage, Slot } from "./slot.js";
import type { GameResult, Move, Outcome, SavedGame, Side } from "./types.js";

const call = caller<"Game">();
const storage = gameStorage(RawGame.load);

function startOf(rules: string | Position, position?: string | Position | null): Position {
  if (rules instanceof Position && position === undefined) return rules;
  if (!(position instanceof Position)) return new Position(text(rules, "rules"), position);
  if (makeRules(text(rules, "rules")) === position.rules) return position;
  const message = `the position is under the rules ${position.rules}, not ${rules}`;
  throw new MerelsError(message, "other_rules");
}

/** A game in no slot, which the caller must give one or free. @internal */
export function rawGameAt(rules: string | Position, position?: string | Position | null): RawGame {
  const start = startOf(rules, position);
  return core().RawGame.at(start.rules, start.text);
}

/** A game with its history, played by whole moves. */
export class Game {
  readonly #slot: Slot<RawGame>;

  /** A game from the empty board, or from a position or its text. */
  constructor(rules?: string, position?: string | Position | null);
  constructor(start: Position);
  /** @internal */
  constructor(raw: RawGame);
  constructor(
    rules: string | Position | RawGame = "standard",
    position?: string | Position | null,
  ) {
    const raw = rules instanceof RawGame ? rules : rawGameAt(rules, position);
    this.#slot = new Slot(storage, raw);
    // This also keeps frameworks from wrapping it in a proxy, which private fields cannot pass.
    Object.freeze(this);
  }

  /** @internal */
  static raw(game: Game): RawGame {
    return game instanceof Game ? game.#slot.raw : refuse("game", "a Game", game);
  }

  /** The game in one line of text, such as "tabletop; d6 f4". */
  static parse(line: string): Game {
    return new Game(core().RawGame.parse(text(line, "line")));
  }

  /** Takes what `toJSON` gave, or its text. The moves are played again, and checked. */
  static fromJSON(saved: SavedGame | string): Game {
    return new Game(core().RawGame.load(json(saved, "saved")));
  }

  get rules(): string {
    return this.#slot.raw.rules();
  }

  get start(): Position {
    return Position.checked(this.rules, this.#slot.raw.start());
  }

  get position(): Position {
    return Position.checked(this.rules, this.#slot.raw.position());
  }

  get sideToMove(): Side {
    return this.position.sideToMove;
  }

  get moves(): Move[] {
    return moves(this.#slot.raw.moves());
  }

  /** The moves that `redo` would play. */
  get undoneMoves(): Move[] {
    return moves(this.#slot.raw.undone_moves());
  }

  /** "*" while it goes on. */
  get result(): GameResult {
    return this.#slot.raw.result() as GameResult;
  }

  get outcome(): Outcome | null {
    return call(this.#slot.raw, { kind: "outcome" });
  }

  get isOver(): boolean {
    return this.result !== "*";
  }

  /** The side whose offer of a draw stands. */
  get drawOffer(): Side | null {
    return call(this.#slot.raw, { kind: "draw_offer" });
  }

  legalMoves(): Move[] {
    return moves(this.#slot.raw.legal_moves());
  }

  isLegal(move: Move): boolean {
    return this.#slot.raw.is_legal(text(move, "move"));
  }

  /** Plays a move as people type it, and gives its usual text. */
  play(move: Move): Move {
    return this.#slot.raw.play(text(move, "move"));
  }

  /** Makes the passes that are forced, which a game never does by itself, and says how many. */
  makeForcedPasses(): number {
    return call(this.#slot.raw, { kind: "make_forced_passes" });
  }

  /** Takes back a move, and gives it, or null if there is none. */
  undo(): Move | null {
    return call(this.#slot.raw, { kind: "undo" });
  }

  redo(): Move | null {
    return call(this.#slot.raw, { kind: "redo" });
  }

  /** Withdraws an ending that was declared off the board, and gives it. */
  reopen(): Outcome | null {
    return call(this.#slot.raw, { kind: "reopen" });
  }

  resign(side: Side): void {
    call(this.#slot.raw, { kind: "resign", side });
  }

  timeOut(side: Side): void {
    call(this.#slot.raw, { kind: "time_out", side });
  }

  abandon(side: Side): void {
    call(this.#slot.raw, { kind: "abandon", side });
  }

  offerDraw(side: Side): void {
    call(this.#slot.raw, { kind: "offer_draw", side });
  }

  acceptDraw(side: Side): void {
    call(this.#slot.raw, { kind: "accept_draw", side });
  }

  declineDraw(side: Side): void {
    call(this.#slot.raw, { kind: "decline_draw", side });
  }

  copy(): Game {
    return new Game(this.#slot.raw.copy());
  }

  /** The line of text that `parse` reads. */
  toString(): string {
    return this.#slot.raw.text();
  }

  toJSON(): SavedGame {
    return JSON.parse(this.#slot.raw.save());
  }
}
