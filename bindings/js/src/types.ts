// Plain data. Its keys are those of the core's JSON, so that it can come from a server in any
// language.

import type { BOARDS, POINTS } from "./generated/facts.js";

export type Point = (typeof POINTS)[number];
export type BoardName = keyof typeof BOARDS;
export type Side = "white" | "black";
export type Phase = "placing" | "moving" | "flying";
export type Line = [Point, Point, Point];
export type BySide<T> = Record<Side, T>;
export type GameResult = "1-0" | "0-1" | "1/2-1/2" | "*";

/** A whole turn as text, such as "d6", "d6-d5" or "d6-d5xa1". */
export type Move = string;

export type Reason =
  | "two_pieces"
  | "board_full"
  | "blocked"
  | "quiet_limit"
  | "repetition"
  | "resignation"
  | "timeout"
  | "abandonment"
  | "agreement";

export interface Outcome {
  /** Null for a draw. */
  winner: Side | null;
  reason: Reason;
}

/** A piece on the board. Its id, from 0 to 23, stays with it through moves, undo and saving. */
export interface Piece {
  id: number;
  side: Side;
  point: Point;
}

export type Prompt =
  "place" | "pick_up" | "place_or_pick_up" | "destination" | "capture" | "wait" | "game_over";

/** All that a screen shows. */
export interface View {
  board: BoardName;
  pieces: Piece[];
  hands: BySide<number>;
  lost: BySide<number>;
  phases: BySide<Phase>;
  side_to_move: Side;
  /** The number of the next move, from 1. */
  move_number: number;
  prompt: Prompt;
  /** Lit points. */
  targets: Point[];
  /** Ringed pieces. */
  movable: Point[];
  /** Red rings. */
  capturable: Point[];
  /** Gold rings. */
  in_mill: Point[];
  held: Point | null;
  /** A move that awaits its capture. */
  partial_move: Move | null;
  last_move: Move | null;
  draw_offer: Side | null;
  turns_until_draw: number | null;
  outcome: Outcome | null;
}

/** Something that happened, for animation, sound and the network. */
export type SessionEvent =
  | { kind: "placed"; piece: number; side: Side; point: Point }
  | { kind: "picked_up"; piece: number; side: Side; point: Point }
  | { kind: "put_down"; piece: number; side: Side; point: Point }
  | { kind: "moved"; piece: number; side: Side; from: Point; to: Point }
  | { kind: "mill_closed"; side: Side; lines: Line[] }
  | { kind: "captured"; piece: number; side: Side; point: Point }
  | { kind: "turn_ended"; side: Side; move: Move; number: number }
  | { kind: "phase_changed"; side: Side; phase: Phase }
  | { kind: "undone"; piece: number; side: Side; move: Move; number: number; restored: Piece[] }
  | { kind: "draw_offered"; side: Side }
  | { kind: "draw_offer_ended"; side: Side }
  | { kind: "game_over"; outcome: Outcome }
  | { kind: "reopened" }
  | { kind: "ignored"; point: Point; code: string; message: string };

export interface SavedPosition {
  rules: string;
  position: string;
}

export interface SavedGame {
  version: number;
  rules: string;
  start: string;
  moves: Move[];
  undone: number;
  offers: { after: number; by: Side | null }[];
  ending: Outcome | null;
}

export interface SavedSession {
  version: number;
  game: SavedGame;
  held: Point | null;
  partial_move: Move | null;
  locked: BySide<boolean>;
}
