// The move list.

import type { GameRecord } from "merels";
import { byId, make } from "./dom.js";

const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

function comments(texts: string[]): HTMLElement[] {
  return texts.map((text) => make("span", { className: "comment" }, text));
}

export function showMoves({ start, mainLine }: GameRecord): void {
  const nodes = [...(start.sideToMove === "black" ? [null] : []), ...mainLine.moves];
  const rows = document.createDocumentFragment();
  const aside = (texts: string[]) =>
    texts.length > 0 && rows.append(make("li", {}, ...comments(texts)));
  aside(mainLine.comments_before);
  for (let turn = 0; turn < nodes.length; turn += 2) {
    const pair = nodes.slice(turn, turn + 2);
    const cells = pair.map((node) => {
      const text = node ? node.move + node.marks.map((mark) => MARKS[mark] ?? "").join("") : "…";
      return make(
        "span",
        {
          className: node?.move === "pass" ? "move muted" : "move",
          ariaCurrent: node === nodes.at(-1) ? "step" : null,
        },
        text,
      );
    });
    const said = comments(pair.flatMap((node) => node?.comments ?? []));
    rows.append(make("li", {}, make("span", {}, `${turn / 2 + 1}.`), ...cells, ...said));
  }
  aside(mainLine.comments_after);
  byId("moves").replaceChildren(rows);
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
}
