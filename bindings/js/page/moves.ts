// The move list, with its comments and variations.

import type { Branch, GameRecord, GameReview, Move, RecordNode, Variation } from "merels";
import { byId, make } from "./dom.js";
import { say } from "./language.js";

const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];
const SLIP_MARKS = { mistake: "?", blunder: "??" };

/** The position after `number` moves, along the variations of `path`. */
export interface Spot {
  number: number;
  path: Branch[];
}

const buttons = new Map<string, HTMLElement>();

function keyOf({ number, path }: Spot): string {
  return [number, ...path.flatMap((it) => [it.number, it.variation])].join();
}

export function nameMove(move: Move): string {
  return move === "pass" ? say("pass") : move;
}

/** Such as "3." for a move of White's, and "3…" for Black's. */
export function numberMove({ start }: GameRecord, number: number): string {
  const turn = number + Number(start.sideToMove === "black");
  return `${Math.ceil(turn / 2)}${turn % 2 ? "." : "…"}`;
}

function comments(texts: string[]): HTMLElement[] {
  return texts.map((text) => make("span", { className: "comment", dir: "auto" }, text));
}

export function showMoves(
  record: GameRecord,
  pick: (spot: Spot) => void,
  review?: GameReview,
): void {
  function button({ move, marks }: RecordNode, spot: Spot): HTMLElement {
    const slip = spot.path.length === 0 ? review?.moves[spot.number - 1]?.slip : null;
    const text = nameMove(move) + (slip ? SLIP_MARKS[slip] : marks.map((it) => MARKS[it]).join(""));
    const className = `${spot.path.length === 0 ? "move" : "aside"} ${slip ?? ""}`;
    // The arrow keys walk along a line, so Tab need only reach its first move.
    const tabIndex = spot.path.at(-1)?.number === spot.number ? 0 : -1;
    const made = make(
      "button",
      { type: "button", className, tabIndex, onclick: () => pick(spot) },
      text,
    );
    buttons.set(keyOf(spot), made);
    return made;
  }

  function notes(node: RecordNode, { number, path }: Spot): HTMLElement[] {
    const lines = node.variations.map((line, variation) =>
      showVariation(line, { number, path: [...path, { number, variation }] }),
    );
    return [...comments(node.comments), ...lines];
  }

  function showVariation(line: Variation, { number: first, path }: Spot): HTMLElement {
    const moves = line.moves.flatMap((node, at) => {
      const spot = { number: first + at, path };
      const number = numberMove(record, spot.number);
      const move = button(node, spot);
      if (at === 0 || number.endsWith(".")) move.prepend(`${number} `);
      return [move, ...notes(node, spot)];
    });
    const [before, after] = [line.comments_before, line.comments_after].map(comments);
    return make("div", { className: "variation" }, ...(before ?? []), ...moves, ...(after ?? []));
  }

  const rows = document.createDocumentFragment();
  const addNotes = (said: HTMLElement[]) =>
    said.length > 0 && rows.append(make("li", { className: "notes" }, ...said));
  /** The row that still has room for Black's move. */
  let open: HTMLElement | null = null;
  buttons.clear();
  addNotes(comments(record.mainLine.comments_before));
  for (const [at, node] of record.mainLine.moves.entries()) {
    const [spot, number] = [{ number: at + 1, path: [] }, numberMove(record, at + 1)];
    const isWhites = number.endsWith(".");
    const row: HTMLElement =
      open ?? rows.appendChild(make("li", {}, make("span", {}, `${number.slice(0, -1)}.`)));
    if (!open && !isWhites) row.append(make("span", { className: "gap" }, "…"));
    row.append(button(node, spot));
    const said = notes(node, spot);
    addNotes(said);
    open = isWhites && said.length === 0 ? row : null;
  }
  addNotes(comments(record.mainLine.comments_after));
  byId("moves").replaceChildren(rows);
  byId("moves").dataset.empty = say("no_moves");
}

/** Marks the move that leads to `spot`, and scrolls the list, but never the page, to show it. */
export function markMove(spot: Spot): void {
  const [list, current] = [byId("scroller"), buttons.get(keyOf(spot))];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (spot.number === 0) list.scrollTop = 0;
  if (!current) return;
  current.ariaCurrent = "step";
  const [frame, box] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  list.scrollTop += Math.min(box.top - frame.top, Math.max(box.bottom - frame.bottom, 0));
}
