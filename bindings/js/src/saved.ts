// The stored forms that `toJSON` gives.

import type { BySide, Move, Outcome, Point, Side } from "./types.js";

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
