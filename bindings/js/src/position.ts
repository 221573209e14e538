import { moves, refuse, text } from "./arguments.js";
import { library } from "./call.js";
import { core } from "./core.js";
import { json } from "./data.js";
import { makeRules } from "./rules.js";
import type {
  BoardName,
  BySide,
  Line,
  Move,
  Outcome,
  Patterns,
  Phase,
  Point,
  RemovalCause,
  SavedPosition,
  Side,
} from "./types.js";

interface Facts {
  board: BoardName;
  side_to_move: Side;
  pieces: BySide<Point[]>;
  hands: BySide<number>;
  phases: BySide<Phase>;
  mills: BySide<Line[]>;
  quiet_turns: number;
  turns_until_draw: number | null;
  outcome: Outcome | null;
  marks: Point[];
  removal_due: RemovalCause | null;
  removable: Point[];
  must_pass: boolean;
}

/** Marks text that the core has just written, and need not read again. */
const CHECKED = Symbol();

/** A valid arrangement between two turns. It is immutable, and has no history. */
export class Position {
  readonly rules: string;
  readonly text: string;
  #cached: Facts | undefined;

  /** The empty board, or the position in our text or Sanmill's FEN. */
  constructor(rules?: string, position?: string | null);
  /** @internal */
  constructor(rules: string, position: string, mark: symbol);
  constructor(rules = "standard", position?: string | null, mark?: symbol) {
    if (mark === CHECKED && position) {
      this.rules = rules;
      this.text = position;
    } else {
      this.rules = makeRules(rules);
      this.text =
        position === undefined || position === null
          ? core().position_start(rules, "white")
          : core().position_text(rules, text(position, "position"));
    }
    Object.freeze(this);
  }

  /** @internal */
  static checked(rules: string, position: string): Position {
    return new Position(rules, position, CHECKED);
  }

  /** The empty board, with `first` to move. */
  static withFirst(rules: string, first: Side): Position {
    return new Position(rules, core().position_start(text(rules, "rules"), text(first, "first")));
  }

  static fromJSON(saved: SavedPosition | string): Position {
    const [rules, position] = JSON.parse(core().position_load(json(saved, "saved")));
    return Position.checked(rules, position);
  }

  /** Takes what `toBytes` gave, in any language, under the same rules. */
  static fromBytes(rules: string, bytes: Uint8Array): Position {
    if (!(bytes instanceof Uint8Array)) refuse("bytes", "a Uint8Array", bytes);
    return new Position(rules, core().position_from_bytes(text(rules, "rules"), bytes));
  }

  get #facts(): Facts {
    this.#cached ??= JSON.parse(core().position_facts(this.rules, this.text), (_, value) =>
      Object.freeze(value),
    ) as Facts;
    return this.#cached;
  }

  get board(): BoardName {
    return this.#facts.board;
  }

  get sideToMove(): Side {
    return this.#facts.side_to_move;
  }

  get pieces(): Readonly<BySide<readonly Point[]>> {
    return this.#facts.pieces;
  }

  get hands(): Readonly<BySide<number>> {
    return this.#facts.hands;
  }

  get phases(): Readonly<BySide<Phase>> {
    return this.#facts.phases;
  }

  get mills(): Readonly<BySide<readonly Line[]>> {
    return this.#facts.mills;
  }

  /** How many turns have passed without a placement or a capture. */
  get quietTurns(): number {
    return this.#facts.quiet_turns;
  }

  get turnsUntilDraw(): number | null {
    return this.#facts.turns_until_draw;
  }

  /** How it has ended, as far as a position can tell: it cannot see a repetition. */
  get outcome(): Readonly<Outcome> | null {
    return this.#facts.outcome;
  }

  get isOver(): boolean {
    return this.outcome !== null;
  }

  /** A 64-bit hash that leaves out the quiet counter, and is the same in every language. */
  get key(): bigint {
    return core().position_key(this.rules, this.text);
  }

  /** The marked points, where nothing may go until placing ends. */
  get marks(): readonly Point[] {
    return this.#facts.marks;
  }

  /** Why the legal moves are removals, if they are. */
  get removalDue(): RemovalCause | null {
    return this.#facts.removal_due;
  }

  /** The pieces that the side to move may remove, which can be its own. */
  get removable(): readonly Point[] {
    return this.#facts.removable;
  }

  /** Whether the one legal move is a pass. */
  get mustPass(): boolean {
    return this.#facts.must_pass;
  }

  pieceAt(point: Point): Side | null {
    if (this.pieces.white.includes(point)) return "white";
    return this.pieces.black.includes(point) ? "black" : null;
  }

  #patterns(side: Side): Patterns {
    return library({ kind: "patterns", side, rules: this.rules, position: this.text });
  }

  /** The lines that have two pieces of `side`, and whose third point is empty. */
  twoInARow(side: Side): Line[] {
    return this.#patterns(side).two_in_a_row;
  }

  /** The empty points where a placement or shift by `side` would take a piece. */
  threats(side: Side): Point[] {
    return this.#patterns(side).threats;
  }

  /** The shifts by `side` that leave one mill and complete another, without their captures. */
  doubleMills(side: Side): Move[] {
    return this.#patterns(side).double_mills;
  }

  /** How many placements and shifts `side` would have, were it its turn. */
  mobility(side: Side): number {
    return this.#patterns(side).mobility;
  }

  legalMoves(): Move[] {
    return moves(core().position_moves(this.rules, this.text));
  }

  isLegal(move: Move): boolean {
    return core().position_is_legal(this.rules, this.text, text(move, "move"));
  }

  /** The position after a move. It throws if that is illegal. */
  after(move: Move): Position {
    const next = core().position_after(this.rules, this.text, text(move, "move"));
    return Position.checked(this.rules, next);
  }

  equals(other: Position): boolean {
    return other instanceof Position && other.rules === this.rules && other.text === this.text;
  }

  /** Sanmill's FEN. It throws for a position that has none. */
  toFEN(): string {
    return core().position_fen(this.rules, this.text);
  }

  /** Its compact form, which leaves out the rules. */
  toBytes(): Uint8Array {
    return core().position_bytes(this.rules, this.text);
  }

  toSVG(): string {
    return core().position_svg(this.rules, this.text);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): SavedPosition {
    return { rules: this.rules, position: this.text };
  }
}
