// The playing area: lines, pieces, marks, and a button on each point.

import { BOARDS, COORDINATES } from "../generated/facts.js";
import type { BoardName, Move, Point, View } from "../types.js";
import { dismiss, make, makeSvg } from "./dom.js";
import { say, type Words } from "./words.js";

/** The points to highlight for a move's text. A board that only draws has no module to ask. */
function partsOf(move: Move | null): { from?: Point; to?: Point; captures: Point[] } {
  const [path = "", ...captures] = move && move !== "pass" ? move.split("x") : [];
  const [to, from] = path ? path.split("-").reverse() : [];
  return { from: from as Point, to: to as Point, captures: captures as Point[] };
}

/** What is pointed out, beyond the view. */
export interface Advice {
  hint: Move | null;
  threats: readonly Point[];
}

export class Field {
  readonly element = make("div", { class: "field" });
  readonly buttons = new Map<Point, HTMLButtonElement>();
  /** The pieces and the marks, which come and go alike. */
  readonly #tokens = new Map<string, HTMLElement>();
  readonly #strokes = makeSvg("g", {});
  #board: BoardName | undefined;
  /** The first column and row that the board uses, and how many. */
  #corner = 0;
  #cells = 7;

  draw(view: View, advice: Advice, words: Words): void {
    const isNew = view.board !== this.#board;
    if (isNew) this.#lay(view.board);
    this.#drawTokens(view, isNew);
    this.#drawPoints(view, advice, words);
    const [last, hinted] = [partsOf(view.partial_move ?? view.last_move), partsOf(advice.hint)];
    this.#strokes.replaceChildren(
      ...this.#stroke("trail", last.from, last.to),
      ...this.#stroke("hint", hinted.from, hinted.to),
    );
  }

  /** Where on the grid a place on the screen is. */
  locate({ clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = (offset: number) => (offset / width) * this.#cells + this.#corner - 0.5;
    return [scale(clientX - left), scale(clientY - top)];
  }

  /** The point nearest to a place on the grid, if one is near. */
  pointAt([x, y]: [number, number]): Point | undefined {
    const distance = (point: Point) =>
      Math.hypot(COORDINATES[point][0] - x, COORDINATES[point][1] - y);
    const near = [...this.buttons.keys()].filter((point) => distance(point) < 0.75);
    return near.sort((a, b) => distance(a) - distance(b))[0];
  }

  pieceAt(point: Point): HTMLElement | undefined {
    return [...this.#tokens.values()].find((token) => token.dataset.point === point);
  }

  put(element: HTMLElement, [x, y]: readonly [number, number]): void {
    element.style.translate = `${(x - this.#corner) * 100}% ${(y - this.#corner) * 100}%`;
  }

  #lay(board: BoardName): void {
    const { points, edges, bounds } = BOARDS[board];
    const [corner, far] = [bounds[0][0], bounds[1][0]];
    [this.#board, this.#corner, this.#cells] = [board, corner, far - corner + 1];
    this.element.style.setProperty("--cells", String(this.#cells));
    const lines = edges.map(([a, b]) => `M${COORDINATES[a]}L${COORDINATES[b]}`);
    const dots = points.map((point) => `M${COORDINATES[point]}h0`);
    const drawing = makeSvg(
      "svg",
      {
        viewBox: `${corner - 0.5} ${corner - 0.5} ${this.#cells} ${this.#cells}`,
        "aria-hidden": "true",
      },
      makeSvg("path", { class: "lines", d: lines.join("") }),
      makeSvg("path", { class: "dots", d: dots.join("") }),
      this.#strokes,
    );
    const names = (at: 0 | 1) => [...new Set(points.map((point) => point.charAt(at)))].sort();
    const ruler = (name: string, labels: string[]) =>
      make(
        "div",
        { class: name, "aria-hidden": "true" },
        ...labels.map((it) => make("span", {}, it)),
      );

    this.#tokens.clear();
    this.buttons.clear();
    for (const point of points) {
      const button = make("button", { type: "button", part: "point", "data-point": point });
      button.tabIndex = point === points[0] ? 0 : -1;
      this.put(button, COORDINATES[point]);
      this.buttons.set(point, button);
    }
    const rulers = [ruler("files", names(0)), ruler("ranks", names(1).reverse())];
    this.element.replaceChildren(drawing, ...rulers, ...this.buttons.values());
  }

  #drawTokens(view: View, isNew: boolean): void {
    const tokens = [
      ...view.pieces.map(({ side, id, point }) => ({
        key: side + id,
        look: `piece ${side}`,
        point,
      })),
      ...view.marks.map((point) => ({ key: point, look: "mark", point })),
    ];
    for (const [key, element] of this.#tokens) {
      if (tokens.some((token) => token.key === key)) continue;
      this.#tokens.delete(key);
      delete element.dataset.point;
      dismiss(element);
    }
    for (const { key, look, point } of tokens) {
      const element = this.#tokens.get(key) ?? make("div", { class: look });
      this.put(element, COORDINATES[point]);
      element.dataset.point = point;
      element.classList.toggle("held", point === view.held);
      element.classList.toggle("in-mill", view.in_mill.includes(point));
      if (this.#tokens.has(key)) continue;
      element.classList.toggle("arriving", !isNew);
      this.#tokens.set(key, element);
      this.element.append(element);
    }
  }

  #drawPoints(view: View, { hint, threats }: Advice, words: Words): void {
    const { from, to, captures } = partsOf(hint);
    const last = partsOf(view.partial_move ?? view.last_move).to;
    for (const [point, button] of this.buttons) {
      const states = {
        target: view.targets.includes(point),
        movable: view.movable.includes(point) && point !== view.held,
        held: point === view.held,
        capturable: view.capturable.includes(point),
        in_mill: view.in_mill.includes(point),
        hinted: [from, to, ...captures].includes(point),
        threat: threats.includes(point),
      };
      const holding = (Object.keys(states) as (keyof typeof states)[]).filter((it) => states[it]);
      const vacant = view.marks.includes(point) ? "marked" : "empty";
      const content = view.pieces.find((piece) => piece.point === point)?.side ?? vacant;
      const said = holding.map((state) => words[`is_${state}`]);
      button.setAttribute(
        "aria-label",
        [say(words[`point_${content}`], { point }), ...said].join(", "),
      );
      button.className = [content, ...holding, point === last ? "last" : ""].join(" ");
    }
  }

  #stroke(name: string, from?: Point, to?: Point): SVGElement[] {
    if (!from || !to) return [];
    return [makeSvg("path", { class: name, d: `M${COORDINATES[from]}L${COORDINATES[to]}` })];
  }
}
