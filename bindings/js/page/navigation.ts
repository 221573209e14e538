import type { Spot } from "./moves.js";
import type { Table } from "./table.js";

/** Where a screen can send the page. */
export interface Navigation {
  /** To the present game. */
  play(): void;
  /** Into it, by default at its end. */
  study(options?: { spot?: Spot; reviews?: boolean }): void;
  /** To another game, which is saved. */
  begin(table: Table): void;
}
